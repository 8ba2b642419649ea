-- Nim-sums of the gaps between rising entries, as when coins slide along a strip.
local arithmetic = require "nim.formula.nodes.arithmetic"
local compound = require "nim.formula.nodes.compound"
local conditions = require "nim.formula.nodes.conditions"
local nim_sum = require "nim.guess.kinds.nim_sum"
local sample = require "nim.guess.sample"

---@param point integer[]
---@param least integer[] What each gap is counted from.
---@return integer[]?
local function gaps_of(point, least)
  local gaps = {}
  for index, entry in ipairs(point) do
    gaps[index] = entry - (point[index - 1] or 0) - least[index]
    if gaps[index] < 0 then
      return nil
    end
  end
  return gaps
end

---@param data nim.Sample
---@return nim.Fit?
local function fit(data)
  if data.arity == 1 then
    return nil
  end
  local entries, least, gap_trees = arithmetic.variables(data.arity), {}, {}
  for index, entry in ipairs(data.points[1]) do
    least[index] = math.max(0, entry - (data.points[1][index - 1] or 0))
    gap_trees[index] = arithmetic.sum(
      { 1, -1 },
      { entries[index], entries[index - 1] },
      -least[index]
    )
  end
  local of_gaps = sample.new(data, { from = 0 })
  for index, point in ipairs(data.points) do
    local gaps = gaps_of(point, least)
    if not gaps then
      return nil
    end
    sample.add(of_gaps, gaps, data.answers[index])
  end
  local inner = nim_sum[data.about](of_gaps, gap_trees)
  if not inner then
    return nil
  end
  local zero, narrowest = arithmetic.constant({ value = 0 }), arithmetic.min(gap_trees)
  local has_gaps = conditions.comparison({ zero, narrowest, relation = "is at most" })
  local formula = {
    tree = compound.restriction({ inner.tree, has_gaps, is_implied = true }),
    parameters = inner.parameters + 1,
  }
  function formula.targets(answer, point)
    local gaps, targets = gaps_of(point, least), {}
    for recipe, narrower in pairs(gaps and inner.targets(answer, gaps) or {}) do
      for index, gap in ipairs(gaps or {}) do
        narrower[index] = point[index] - gap + narrower[index]
      end
      targets[recipe] = narrower
    end
    return targets
  end
  return formula
end

return { name = "gaps", losing = fit, grundy = fit }
