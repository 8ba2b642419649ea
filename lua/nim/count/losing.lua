-- nim.losing: the P-positions within bounds, one at a time.
local Family = require "nim.family"
local core = require "nim.core"
local points = require "nim.points"

local losing = {}

local REPORT_INTERVAL = 1024

---A function that gives the next P-position's point each time.
---@param family nim.Family
---@param bounds nim.CheckedBounds
---@param task string What a progress function is told.
---@return fun(): integer[]?
function losing.points(family, bounds, task)
  points.require_at_most(bounds, points.MOST)
  local next_point, done, total = points.in_order(bounds), 0, math.floor(points.count(bounds) + 0.5)
  -- A point is passed only once it is solved, so none is lost to an error.
  local point = next_point()
  return function()
    while point do
      local position = family:position(point)
      local found = position and core.loses(position) and { table.unpack(point) }
      if (done + 1) % REPORT_INTERVAL == 0 then
        core.report(task, done, total)
      end
      point, done = next_point(), done + 1
      if found then
        return found
      end
    end
    return nil
  end
end

---@param source nim.FamilySource
---@param given nim.Bounds
---@return fun(): integer?, ...
function losing.iterator(source, given)
  local family = Family.new(source, "nim.losing")
  local bounds = family:complete_bounds(Family.read_bounds(given, "nim.losing"), "nim.losing")
  local next_losing = losing.points(family, bounds, "losing")
  return function()
    local point = core.within_budget(next_losing)
    if point then
      return table.unpack(point)
    end
    return nil
  end
end

return losing
