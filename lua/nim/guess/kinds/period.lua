-- Periods: on each class of n mod p, the answer is constant or rises evenly.
local notation = require "nim.formula.notation"
local overflow = require "nim.formula.overflow"
local sample = require "nim.guess.sample"
local wide = require "nim.wide"

-- Periods up to here are tried one by one, which copes with skipped points and uneven slopes.
local SHORT_PERIOD = 120
local MOST_RULES_SHOWN = 6

---At `n = period * k + r`, the answer is `first + slope * k`. Outcomes have slope 0.
---@alias nim.PeriodClasses table<integer, { first: any, slope: integer }>

---@param classes nim.PeriodClasses
---@param period integer
---@param n integer
---@return nim.Answer?
local function answer_at(classes, period, n)
  local class = classes[n % period]
  if not class or class.slope == 0 then
    return class and class.first
  end
  return wide.sum_of_products(1, class.first, class.slope, n // period) or overflow()
end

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
---@param data nim.Sample
---@return string text, integer parameters
local function describe_outcomes(classes, period, data)
  local residues = { [true] = {}, [false] = {} }
  for residue = 0, period - 1 do
    if classes[residue] then
      table.insert(residues[classes[residue].first], residue)
    end
  end
  local losing, others = residues[true], residues[false]
  if #losing == 0 or #others == 0 then
    return (#others == 0 and "P" or notation.not_losing(data)) .. " for every n", 1
  end
  local fewer = #losing <= #others and losing or others
  local word = fewer == losing and "when" or "unless"
  return ("P %s n mod %d is %s"):format(word, period, notation.list(fewer, "or")), #fewer + 1
end

---@param classes nim.PeriodClasses
---@param period integer
---@return string text, integer parameters
local function describe_values(classes, period)
  local shift, slope = classes[0] and classes[0].first, classes[0] and classes[0].slope
  local firsts, rules = {}, {}
  local is_even, is_remainder = true, period > 1
  for residue = 0, period - 1 do
    local class = classes[residue]
    is_even = is_even and class and class.slope == slope
    is_remainder = is_remainder and is_even and class.first == (residue + shift) % period
    if class then
      local heap = notation.sum(period, "k", residue, "")
      local value = notation.sum(class.slope, "k", class.first, "")
      firsts[#firsts + 1], rules[#rules + 1] = class.first, ("G(%s) = %s"):format(heap, value)
    end
  end
  if period == 1 then
    return "G(n) = " .. notation.sum(slope, "n", shift, ""), 1
  elseif is_remainder and slope == 0 then
    return ("G(n) = %s mod %d"):format(notation.grouped(notation.sum(1, "n", shift, "")), period), 2
  elseif not is_even or (slope > 0 and period <= MOST_RULES_SHOWN) then
    return notation.list(rules), (is_even and 1 or 2) * #rules + 1
  elseif slope > 0 then
    local format = "G(%dk + r) = %s + c, where for r = 0, 1, ... c is %s"
    return format:format(period, notation.sum(slope, "k"), notation.list(firsts)), period + 1
  end
  local format = "G(n) has period %d: for n mod %d = 0, 1, ... it is %s"
  return format:format(period, period, notation.list(firsts)), period + 1
end

---@param classes nim.PeriodClasses
---@param period integer
---@param data nim.Sample
---@return nim.Formula
local function formula_of(classes, period, data)
  local describe = data.about == "grundy" and describe_values or describe_outcomes
  local text, parameters = describe(classes, period, data)
  local formula = { text = text, parameters = parameters, period = period }
  function formula.answer(n)
    return answer_at(classes, period, n)
  end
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
---@return nim.Formula?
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
