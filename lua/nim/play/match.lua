-- One game between two players.
local Grader = require "nim.play.grader"
local checks = require "nim.play.checks"
local referee = require "nim.play.referee"

---A record knows its players by name, so a namesake in the second seat plays under another.
---@param first any
---@param second any
---@return nim.Player[]
local function seats_of(first, second)
  local seats = { checks.player(first, "player 1"), checks.player(second, "player 2") }
  if first.name == second.name then
    seats[2] = setmetatable({ name = second.name .. " (2)" }, { __index = second })
  end
  return seats
end

---Plays one game, and returns its record.
---@param first nim.Player
---@param second nim.Player
---@param start nim.Position
---@param options? nim.MatchOptions
---@return nim.Record
return function(first, second, start, options)
  local seats = seats_of(first, second)
  checks.position(start, "the start")
  local known = { grading = "number|boolean", max_moves = "number|string" }
  local checked = checks.options(options, known, "nim.match")
  local grader = checked.grading and Grader.new(checked.grading)
  return (referee.play(seats, start, checked.seed, checked, grader))
end
