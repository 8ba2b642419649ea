-- Beatty pairs: P-positions along two lines of irrational slope, as in Wythoff's game.
local beatty_wings = require "nim.guess.beatty_wings"
local sample = require "nim.guess.sample"
local tree = require "nim.formula.tree"
local wide = require "nim.wide"
local wings = require "nim.formula.nodes.wings"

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
  local nearest = wing.index(x, y)
  for step = -NEIGHBOURS, NEIGHBOURS do
    offer(nearest and nearest + step or last_below)
  end
end

---@param upper nim.Wing Where the first entry is the smaller.
---@param lower nim.Wing
---@return nim.Fit
local function formula_of(upper, lower)
  local formula = { tree = wings.both({ upper.tree, lower.tree }), parameters = upper.parameters }
  if not tree.equal(upper.tree, lower.tree) then
    formula.parameters = upper.parameters + lower.parameters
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
---@return nim.Fit?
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
