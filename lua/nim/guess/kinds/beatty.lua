-- Beatty pairs: P-positions along two lines of irrational slope, as in Wythoff's game.
local beatty_wings = require "nim.guess.beatty_wings"
local sample = require "nim.guess.sample"
local wide = require "nim.wide"

-- How many pairs on each side of the one with the same difference are offered as targets.
local NEIGHBOURS = 1

---Adds the pairs of a wing below a point: in its row, in its column, and near its diagonal.
---@param targets table<string, integer[]>
---@param wing nim.Wing
---@param is_mirrored boolean Whether the wing's smaller heap is the second entry.
---@param point integer[]
local function add_targets(targets, wing, is_mirrored, point)
  local x, y = point[is_mirrored and 2 or 1], point[is_mirrored and 1 or 2]
  local function offer(k)
    local low, high = wing.pair(math.max(k, 0))
    if low and high and low <= x and high <= y then
      local drift = (y - high) - (x - low)
      local recipe = (low == x and "row") or (high == y and "column") or "drift " .. drift
      targets[recipe .. tostring(is_mirrored)] = is_mirrored and { high, low } or { low, high }
    end
  end
  local last_below = wide.last_where(0, x, function(k)
    local low, high = wing.pair(k)
    return high ~= nil and low <= x and high <= y
  end)
  offer(last_below)
  for step = -NEIGHBOURS, NEIGHBOURS do
    offer(wing.index(x, y) + step)
  end
end

---@param upper nim.Wing Where the first entry is the smaller.
---@param lower nim.Wing
---@return nim.Formula
local function formula_of(upper, lower)
  local formula = { parameters = upper.parameters }
  formula.text = "P at (x, y) and (y, x) for k = 0, 1, ..., where " .. upper.text
  if upper.text ~= lower.text then
    local format = "P at (x, y) for k = 0, 1, ..., where %s; and at (y, x), where %s"
    formula.text = format:format(upper.text, lower.text)
    formula.parameters = upper.parameters + lower.parameters
  end
  function formula.answer(a, b)
    local wing, x, y = a <= b and upper or lower, math.min(a, b), math.max(a, b)
    local low, high = wing.pair(wing.index(x, y))
    return low == x and high == y
  end
  function formula.targets(_, point)
    local targets = {}
    add_targets(targets, upper, false, point)
    add_targets(targets, lower, true, point)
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
  local above, below = {}, {}
  for _, point in ipairs(sample.points_with(data, true)) do
    if sample.height(point) <= data.upto then
      table.insert(
        point[1] <= point[2] and above or below,
        { math.min(point[1], point[2]), sample.height(point) }
      )
    end
  end
  local upper, lower = beatty_wings.fit(above), beatty_wings.fit(below)
  local either = upper or lower
  return either and formula_of(upper or either, lower or either)
end

return { name = "Beatty pairs", losing = fit }
