-- What the kinds for thin, rising sets share: the rarer outcome holds at the terms of a sequence.
local notation = require "nim.formula.notation"
local sample = require "nim.guess.sample"

---@class nim.Terms
---@field text string
---@field parameters integer
---@field last_upto fun(n: integer): integer? The last term that is at most `n`.

-- A thin set never holds this many neighbours.
local LONGEST_RUN = 1000

---@param terms nim.Terms
---@param rare boolean
---@param data nim.Sample
---@return nim.Formula
local function formula_of(terms, rare, data)
  local formula = { parameters = terms.parameters }
  formula.text = ("%s when n is one of %s"):format(
    rare and "P" or notation.not_losing(data),
    terms.text
  )
  function formula.answer(n)
    return (terms.last_upto(n) == n) == rare
  end
  function formula.previous(answer, n)
    if answer == rare then
      return terms.last_upto(n)
    end
    for below = n, math.max(n - LONGEST_RUN, data.from), -1 do
      if formula.answer(below) == answer then
        return below
      end
    end
    return nil
  end
  return formula
end

---Makes a kind from a function that explains the last terms of a rising sequence.
---@param name string
---@param explain fun(members: integer[]): nim.Terms?
---@return nim.Kind
return function(name, explain)
  local function fit(data)
    if data.arity > 1 then
      return nil
    end
    for _, rare in ipairs({ true, false }) do
      local members = {}
      for index, point in ipairs(sample.points_with(data, rare)) do
        members[index] = point[1]
      end
      local terms = #members <= #data.points * 2 / 3 and explain(members)
      if terms then
        return formula_of(terms, rare, data)
      end
    end
    return nil
  end
  return { name = name, losing = fit }
end
