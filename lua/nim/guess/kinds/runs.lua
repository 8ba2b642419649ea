-- Ever longer runs of one outcome, as in games that multiply or divide. The heaps at which the
-- outcome changes follow a recurrence.
local notation = require "nim.formula.notation"
local recurrence = require "nim.guess.kinds.recurrence"
local sample = require "nim.guess.sample"
local wide = require "nim.wide"

---A sample that is true where the outcome differs from that of the heap before.
---@param data nim.Sample
---@return nim.Sample
local function changes_of(data)
  local changes = sample.new(data, { from = data.from + 1 })
  for n = data.from + 1, data.upto do
    sample.add(changes, { n }, data.at[n] ~= data.at[n - 1])
  end
  return changes
end

---@param changing nim.Formula
---@return integer[] starts Of all runs but the first, falling.
local function starts_of(changing)
  local starts = { changing.previous(true, math.maxinteger) }
  while starts[#starts] do
    local earlier = changing.previous(true, starts[#starts] - 1)
    if not earlier then
      break
    end
    starts[#starts + 1] = earlier
  end
  return starts
end

---@param data nim.Sample
---@return nim.Formula?
local function fit(data)
  if data.arity > 1 or #data.points <= data.upto - data.from then
    return nil
  end
  local changing = recurrence.losing(changes_of(data))
  local terms = changing and changing.text:match("^P when n is one of (.*)")
  if not (changing and terms) then
    return nil
  end
  local starts, first = starts_of(changing), data.answers[1]
  local function later_runs(n)
    return wide.last_where(0, #starts, function(index)
      return starts[index] > n
    end)
  end
  local formula = { parameters = changing.parameters + 1, is_about_changes = true }
  local opening = first and "P" or notation.not_losing(data)
  formula.text = ("%s at %d, and the outcome changes at %s"):format(opening, data.from, terms)
  function formula.answer(n)
    return ((#starts - later_runs(n)) % 2 == 0) == first
  end
  function formula.previous(answer, n)
    if formula.answer(n) == answer then
      return n >= data.from and n or nil
    end
    local start = starts[later_runs(n) + 1]
    return start and start - 1
  end
  return formula
end

return { name = "runs", losing = fit }
