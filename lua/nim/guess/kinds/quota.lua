-- Pairs (n, quota) as in Fibonacci Nim. Write n greedily as a sum of the heaps that lose at the
-- opening; the position is P when the least summand cannot be taken.
local arithmetic = require "nim.formula.nodes.arithmetic"
local conditions = require "nim.formula.nodes.conditions"
local fitting = require "nim.guess.fitting"
local formulas = require "nim.formula"
local recurrence = require "nim.guess.kinds.recurrence"
local sample = require "nim.guess.sample"
local sequences = require "nim.formula.nodes.sequences"
local tree = require "nim.formula.tree"

-- The second entry may be the quota itself, or the last take, of which a multiple may be taken.
local LARGEST_FACTOR = 6

---@param openings nim.Fit Membership in a sequence.
---@param factor integer
---@return nim.Fit
local function formula_of(openings, factor)
  local heap, quota = table.unpack(arithmetic.variables(2))
  local summand = sequences.least_summand({ heap, openings.tree[2] })
  local most = arithmetic.sum({ factor }, { quota }, 0)
  local is_short = conditions.comparison({ most, summand, relation = "is below" })
  local formula = {
    tree = conditions.either({ conditions.equals(heap, 0), is_short }),
    parameters = openings.parameters + 2,
  }
  local least_summand = tree.compile(summand)
  function formula.targets(_, point)
    local targets, taken = {}, point[1] > 0 and least_summand(point)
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
---@return nim.Fit?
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
    local formula = openings and openings.tree.type == "member" and formula_of(openings, factor)
    if formula and fits(formulas.answer_of(formula.tree, data.arity)) then
      return formula
    end
  end
  return nil
end

return { name = "quota", losing = fit }
