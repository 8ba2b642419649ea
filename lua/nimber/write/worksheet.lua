-- For each position of a table, its options with their values, and the mex.
local failure = require "nimber.failure"
local family = require "nim.family"
local mex = require "nim.mex"
local output = require "nimber.write.output"
local points = require "nim.points"
local worth = require "nim.worth"

local MOST_MOVES = 10000

---@param position nim.Position
local function write_working(position)
  local working = mex.work_out(position, MOST_MOVES)
    or failure.raise("%s has more than %d moves, too many for a worksheet", position, MOST_MOVES)
  output.show(("%s has the value %s"):format(position, worth.text(working.value)))
  for _, line in ipairs(mex.lines(working)) do
    output.show(line)
  end
end

---@param game nim.Game
---@param bounds nim.CheckedBounds
return function(game, bounds)
  local positions, is_first = family.new(game, "nimber values"), true
  for point in points.in_order(bounds) do
    local position = positions:position(point)
    if position then
      output.write(is_first and "" or "\n")
      write_working(position)
      is_first = false
    end
  end
end
