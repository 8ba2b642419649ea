-- The few small points at which a formula is wrong.
local compound = require "nim.formula.nodes.compound"
local formulas = require "nim.formula"
local sample = require "nim.guess.sample"
local tree = require "nim.formula.tree"

local exceptions = {}

---The indices of the points where a formula is wrong; nil as soon as one is not in `allowed`.
---@param formula nim.Fit
---@param data nim.Sample
---@param allowed nim.Sample
---@return integer[]?
function exceptions.find(formula, data, allowed)
  local wrong, evaluate = {}, tree.compile(formula.tree)
  for index = #data.points, 1, -1 do
    local point = data.points[index]
    if evaluate(point) ~= data.answers[index] then
      if sample.lookup(allowed.at, point) == nil or sample.height(point) > allowed.upto then
        return nil
      end
      wrong[#wrong + 1] = index
    end
  end
  table.sort(wrong)
  return wrong
end

---@param formula nim.Fit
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
---@param formula nim.Fit
---@param wrong integer[]
---@param data nim.Sample
---@return nim.Fit
function exceptions.attach(formula, wrong, data)
  if #wrong == 0 then
    return formula
  end
  local last, points = data.from, {}
  for index, place in ipairs(wrong) do
    points[index] = data.points[place]
    last = math.max(last, sample.height(points[index]))
  end
  local corner = sample.where(data, function(point)
    return sample.height(point) <= last
  end)
  return formulas.amended(formula, {
    tree = compound.exceptions({ formula.tree, last = last, at = corner.at, points = points }),
    parameters = formula.parameters + #wrong,
    preperiod = last + 1,
    previous = formula.previous and previous_with_exceptions(formula, corner, last),
  })
end

return exceptions
