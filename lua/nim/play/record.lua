-- The record of one game: its text, and its replay.
local arguments = require "nim.arguments"
local checks = require "nim.play.checks"

local record = {}

---@class nim.Record
---@field start nim.Position
---@field first string
---@field second string
---@field seed integer
---@field moves nim.Move[]
---@field blunders integer[] The numbers of the moves that worsened their mover's outcome.
---@field ungraded integer[] The numbers of the moves that the solver did not grade.
---@field winner? string Nil in a draw.
---@field forfeit? string Who forfeited.
---@field reason? string Why the game ended early.
---@field number? integer Its place in a tournament.
---@field round? integer

local function ending(game)
  if game.forfeit then
    return ("%s wins, as %s %s"):format(game.winner, game.forfeit, game.reason)
  elseif game.reason then
    return "a draw, as the game " .. game.reason
  end
  return game.winner and game.winner .. " wins" or "a draw"
end

local function text(game)
  local marks = {}
  for _, number in ipairs(game.blunders) do
    marks[number] = " (blunder)"
  end
  local lines = { ("%s against %s from %s"):format(game.first, game.second, game.start) }
  for number, move in ipairs(game.moves) do
    local mover = number % 2 == 1 and game.first or game.second
    local line = ("%d. %s: %s"):format(number, mover, move)
    lines[#lines + 1] = line .. (marks[number] or "")
  end
  lines[#lines + 1] = ending(game)
  return table.concat(lines, "\n")
end

local PRINTABLE = { __tostring = text }

---@param first string
---@param second string
---@param start nim.Position
---@param seed integer
---@return nim.Record
function record.new(first, second, start, seed)
  return setmetatable({
    start = start,
    first = first,
    second = second,
    seed = seed,
    moves = {},
    blunders = {},
    ungraded = {},
  }, PRINTABLE)
end

---The least that a record has. Its moves may be in any form that `play` takes.
---@alias nim.History { start: nim.Position, moves: nim.AnyMove[] }

---Plays the moves of a record again.
---@param game nim.Record|nim.History
---@return nim.Position last
---@return nim.Position[] positions The start, then the position after each move.
function record.replay(game)
  arguments.typed(game, "table", "the record of a game")
  local positions = { checks.position(game.start, "the start of a record") }
  for number, move in ipairs(arguments.typed(game.moves, "table", "the moves of a record")) do
    positions[number + 1] = positions[number]:play(move)
  end
  return positions[#positions], positions
end

return record
