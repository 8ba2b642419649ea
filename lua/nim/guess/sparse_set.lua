-- What the kinds for thin, rising sets share: the rarer outcome holds at the terms of a sequence.
local arithmetic = require "nim.formula.nodes.arithmetic"
local conditions = require "nim.formula.nodes.conditions"
local formulas = require "nim.formula"
local sample = require "nim.guess.sample"
local sequences = require "nim.formula.nodes.sequences"

-- A thin set never holds this many neighbours.
local LONGEST_RUN = 1000

---@param terms nim.Fit Its tree is a sequence.
---@param rare boolean
---@param data nim.Sample
---@return nim.Fit
local function formula_of(terms, rare, data)
  local member = sequences.member({ arithmetic.variable({ index = 1 }), terms.tree })
  local root = rare and member or conditions.negation({ member })
  local last_upto = formulas.answer_of(terms.tree, 1)
  local formula = { tree = root, parameters = terms.parameters }
  function formula.previous(answer, n)
    if answer == rare then
      return last_upto(n)
    end
    for below = n, math.max(n - LONGEST_RUN, data.from), -1 do
      if last_upto(below) ~= below then
        return below
      end
    end
    return nil
  end
  return formula
end

---Makes a kind from a function that explains the last terms of a rising sequence.
---@param name string
---@param explain fun(members: integer[]): nim.Fit?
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
