-- The few small points at which a formula is wrong.
local notation = require "nim.formula.notation"
local sample = require "nim.guess.sample"

local exceptions = {}

-- Gaps between heights below this say little about later gaps.
local LEAST_HEIGHT = 4
local WIDEST_GAP = 16

-- More exceptions than this show a game that is slow to settle, which counts as a gap of 2.
local MANY = 30

-- Exceptions to a constant are scattered if there are more than a few, and far apart on average.
local FEW = 4
local SCATTERED_GAP = 5

---The indices of the points where a formula is wrong; nil as soon as one is not in `allowed`.
---@param formula nim.Formula
---@param data nim.Sample
---@param allowed nim.Sample
---@return integer[]?
function exceptions.find(formula, data, allowed)
  local wrong, answer = {}, formula.answer
  for index = #data.points, 1, -1 do
    local point = data.points[index]
    if answer(table.unpack(point)) ~= data.answers[index] then
      if sample.lookup(allowed.at, point) == nil or sample.height(point) > allowed.upto then
        return nil
      end
      wrong[#wrong + 1] = index
    end
  end
  table.sort(wrong)
  return wrong
end

---Whether the exceptions have come to an end. Those at 1, 6, 24, 120 and 720 have not by 5000, so
---the quiet stretch after the last must be twice the widest gap so far, both taken as ratios.
---Scattered exceptions to a constant never have: they are a list of results, and no formula.
---@param formula nim.Formula
---@param wrong integer[]
---@param data nim.Sample
---@return boolean
function exceptions.have_ended(formula, wrong, data)
  local heights = {}
  for index, place in ipairs(wrong) do
    heights[index] = sample.height(data.points[place]) - data.from
  end
  table.sort(heights)
  local last, widest = 0, #wrong > MANY and 2 or 1
  for _, height in ipairs(heights) do
    widest = math.max(widest, height / math.max(last, LEAST_HEIGHT))
    last = height
  end
  if formula.period == 1 and #wrong > FEW and last > SCATTERED_GAP * #wrong then
    return false
  end
  return data.upto - data.from >= 2 * math.min(widest, WIDEST_GAP) * last
end

---@param formula nim.Formula
---@param wrong integer[]
---@param data nim.Sample
---@return string
local function describe(formula, wrong, data)
  local values, losing, others = {}, {}, {}
  for _, index in ipairs(wrong) do
    local point, answer = data.points[index], data.answers[index]
    if data.about == "grundy" then
      values[#values + 1] = ("G(%s) = %d"):format(table.concat(point, ", "), answer)
    else
      table.insert(answer and losing or others, notation.point(point))
    end
  end
  if #losing > 0 and data.arity == 1 and formula.period == 1 then
    return "P only when n is " .. notation.list(losing, "or")
  elseif #losing > 0 then
    values[#values + 1] = "P at " .. notation.list(losing, "and")
  end
  if #others > 0 then
    values[#values + 1] = notation.not_losing(data) .. " at " .. notation.list(others, "and")
  end
  return formula.text .. "; but " .. notation.list(values)
end

---@param formula nim.Formula
---@param data nim.Sample
---@param last integer The last exception.
---@return fun(answer: nim.Answer, n: integer): integer|false|nil
local function previous_with_exceptions(formula, data, last)
  return function(answer, n)
    local found = formula.previous(answer, n)
    if n > last and (found == false or (found and found > last)) then
      return found
    end
    for below = math.min(n, last), data.from, -1 do
      if data.at[below] == answer then
        return below
      end
    end
    return nil
  end
end

---The formula, put right at its exceptions.
---@param formula nim.Formula
---@param wrong integer[]
---@param data nim.Sample
---@return nim.Formula
function exceptions.attach(formula, wrong, data)
  if #wrong == 0 then
    return formula
  end
  local last = data.from
  for _, index in ipairs(wrong) do
    last = math.max(last, sample.height(data.points[index]))
  end
  local corner = sample.where(data, function(point)
    return sample.height(point) <= last
  end)
  return setmetatable({
    text = describe(formula, wrong, data),
    parameters = formula.parameters + #wrong,
    preperiod = last + 1,
    previous = formula.previous and previous_with_exceptions(formula, corner, last),
    answer = function(...)
      if math.max(...) <= last then
        return sample.lookup(corner.at, { ... })
      end
      return formula.answer(...)
    end,
  }, { __index = formula })
end

return exceptions
