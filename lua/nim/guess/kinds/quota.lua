-- Pairs (n, quota) as in Fibonacci Nim. Write n greedily as a sum of the heaps that lose at the
-- opening; the position is P when the least summand cannot be taken.
local fitting = require "nim.guess.fitting"
local notation = require "nim.formula.notation"
local recurrence = require "nim.guess.kinds.recurrence"
local sample = require "nim.guess.sample"

-- The second entry may be the quota itself, or the last take, of which a multiple may be taken.
local LARGEST_FACTOR = 6

---@param openings nim.Formula
---@param n integer Positive.
---@return integer?
local function least_summand(openings, n)
  while true do
    local summand = openings.previous(true, n)
    if not summand or summand == 0 or summand == n then
      return summand ~= 0 and summand or nil
    end
    n = n - summand
  end
end

---@param openings nim.Formula
---@param factor integer
---@return nim.Formula
local function formula_of(openings, factor)
  local format =
    "P when a = 0, or %s is below the least summand of a, written greedily as a sum of %s"
  local formula = { parameters = openings.parameters + 2 }
  formula.text =
    format:format(notation.sum(factor, "b"), (openings.text:gsub("^P when n is one of ", "")))
  -- A sample asks about one heap many times over.
  local known = { [0] = math.maxinteger }
  function formula.answer(heap, quota)
    local summand = known[heap] or least_summand(openings, heap)
    known[heap] = heap < 1 << 12 and summand or nil
    return heap == 0 or (summand and quota <= (summand - 1) // factor)
  end
  function formula.targets(_, point)
    local targets, taken = {}, point[1] > 0 and least_summand(openings, point[1])
    for times = 1, taken and LARGEST_FACTOR or 0 do
      local left = point[1] - taken
      targets["quota " .. times] = { left, times * taken }
      targets["capped quota " .. times] = { left, taken > left // times and left or times * taken }
    end
    return targets
  end
  return formula
end

---@param data nim.Sample
---@return nim.Formula?
local function fit(data)
  if data.arity ~= 2 then
    return nil
  end
  local fits = sample.tester(sample.without_corner(data))
  for factor = 1, LARGEST_FACTOR do
    -- A heap is a summand if it loses when nearly all of it may be taken.
    local answers = {}
    for heap = math.max(1, data.from), data.upto do
      answers[heap] = sample.lookup(data.at, { heap, math.max(1, (heap - 1) // factor) })
    end
    for heap = 1, factor do
      answers[heap] = true
    end
    local openings = fitting.simplest({ recurrence }, sample.sequence(data, answers))
    local formula = openings and openings.text:find("^P when") and formula_of(openings, factor)
    if formula and fits(formula.answer) then
      return formula
    end
  end
  return nil
end

return { name = "quota", losing = fit }
