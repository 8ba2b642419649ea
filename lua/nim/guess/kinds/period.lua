-- Periods: on each class of n mod p, the answer is constant or rises evenly.
local arithmetic = require "nim.formula.nodes.arithmetic"
local sample = require "nim.guess.sample"
local tables = require "nim.formula.nodes.tables"

-- Periods up to here are tried one by one, which copes with skipped points and uneven slopes.
local SHORT_PERIOD = 120
local MOST_RULES_SHOWN = 6

local answer_at = tables.class_answer

---The classes that the last third of the sample shows, if it has this period.
---@param data nim.Sample
---@param period integer
---@return nim.PeriodClasses?
local function classes_of(data, period)
  local range = data.upto - data.from + 1
  local span = math.max(range // 3, 3 * period)
  local classes, last = {}, {}
  for index = #data.points, 1, -1 do
    local n, answer = data.points[index][1], data.answers[index]
    local residue = n % period
    if n <= data.upto - span then
      break
    elseif not classes[residue] then
      classes[residue], last[residue] = { first = answer, slope = 0 }, n
    elseif last[residue] and data.about == "grundy" then
      local rise, steps = classes[residue].first - answer, (last[residue] - n) // period
      local slope = rise // steps
      -- Any two points lie on a line, so a slope needs a third.
      if slope < 0 or rise % steps ~= 0 or (slope > 0 and 3 * period > range) then
        return nil
      end
      classes[residue] = { first = answer - slope * (n // period), slope = slope }
      last[residue] = nil
    elseif answer_at(classes, period, n) ~= answer then
      return nil
    end
  end
  return classes
end

---@param classes nim.PeriodClasses
---@param period integer
---@return nim.Node, integer parameters
local function outcomes_tree(classes, period)
  if period == 1 then
    return arithmetic.constant({ value = classes[0].first }), 1
  end
  local counts = { [true] = 0, [false] = 0 }
  for _, class in pairs(classes) do
    counts[class.first] = counts[class.first] + 1
  end
  local style = counts[true] <= counts[false] and "when" or "unless"
  return tables.periodic({ period = period, classes = classes, style = style }),
    math.min(counts[true], counts[false]) + 1
end

---@param classes nim.PeriodClasses
---@param period integer
---@return nim.Node, integer parameters
local function values_tree(classes, period)
  local shift, slope = classes[0] and classes[0].first, classes[0] and classes[0].slope
  local count, is_even, is_remainder = 0, true, slope == 0
  for residue = 0, period - 1 do
    local class = classes[residue]
    count, is_even = count + (class and 1 or 0), is_even and class and class.slope == slope
    is_remainder = is_remainder and is_even and class.first == (residue + shift) % period
  end
  local n = arithmetic.variables(1)
  if period == 1 then
    return arithmetic.sum({ slope }, n, shift), 1
  elseif is_remainder then
    return arithmetic.mod({ arithmetic.sum({ 1 }, n, shift), modulus = period }), 2
  end
  local style = (not is_even or (slope > 0 and period <= MOST_RULES_SHOWN)) and "rules" or "list"
  return tables.periodic({ period = period, classes = classes, style = style }),
    (is_even and 1 or 2) * count + 1
end

---@param classes nim.PeriodClasses
---@param period integer
---@param data nim.Sample
---@return nim.Fit
local function formula_of(classes, period, data)
  local root, parameters = (data.about == "grundy" and values_tree or outcomes_tree)(
    classes,
    period
  )
  local formula = { tree = root, parameters = parameters, period = period }
  function formula.previous(answer, n)
    local best = -1
    for residue, class in pairs(classes) do
      local k = (n - residue) // period
      if class.slope > 0 then
        k = math.min(k, (answer - class.first) // class.slope)
      end
      if k >= 0 and answer_at(classes, period, period * k + residue) == answer then
        best = math.max(best, period * k + residue)
      end
    end
    return best >= data.from and best or nil
  end
  return formula
end

---@param data nim.Sample
---@return integer?
local function long_period(data)
  if #data.points <= data.upto - data.from then
    return nil
  end
  local _, period = sample.period_of(data.answers)
  return period
end

---@param data nim.Sample
---@return nim.Fit?
local function fit(data)
  if data.arity > 1 then
    return nil
  end
  local periods = { long_period(data) or 1 }
  for period = 1, math.min(SHORT_PERIOD, (data.upto - data.from + 1) // 2) do
    periods[#periods + 1] = period
  end
  for _, period in ipairs(periods) do
    local classes = classes_of(data, period)
    if classes and next(classes) then
      return formula_of(classes, period, data)
    end
  end
  return nil
end

return { name = "period", losing = fit, grundy = fit }
