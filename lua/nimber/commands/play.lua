local Session = require "nimber.play.session"
local failure = require "nimber.failure"
local flags = require "nimber.flags"
local numbers = require "nimber.read.numbers"
local output = require "nimber.write.output"
local read_player = require "nimber.read.player"
local read_position = require "nimber.read.position"

local USUAL_STARTS =
  { heap = { "3", "4", "5" }, tuple = { "7", "10" }, string = { "9" }, graph = { "grid:3,4" } }

local command = {
  summary = "Play a game against the computer, or against another person.",
  examples = {
    "nimber play 3 4 5",
    "nimber play --game row 9 --against mcts:playouts=50 --second",
    "nimber play --game wythoff 7 10 --against human",
  },
}

---@param parser table
function command.declare(parser)
  parser:argument("position", "The start, as for 'nimber solve'."):args "*"
  flags.declare_game(parser)
  local against = "One of nim.players with any options (lookahead:depth=3), a Lua file that "
    .. "returns a player, or human. (default: strong)"
  flags.option(parser, "--against PLAYER", against)
  parser:flag("--second", "Let the opponent move first.")
  flags.option(parser, "--seed N", "Makes the opponent's choices repeat.", numbers.integer)
end

---@param game nim.Game
---@param words string[]
---@return nim.Position
local function read_start(game, words)
  if #words > 0 then
    return read_position.from_arguments(game, words)
  end
  local is_usual, start = failure.try(read_position.from_arguments, game, USUAL_STARTS[game.shape])
  return is_usual and start or error("give the position to start from", 0)
end

---@param options table
function command.run(options)
  local game = flags.game(options)
  local start, player = read_start(game, options.position), read_player(options.against or "strong")
  if options.seed then
    math.randomseed(options.seed)
  end
  local seats = { { name = "player 1" }, { name = "player 2" } }
  if player then
    seats = { { name = "you" } }
    table.insert(
      seats,
      options.second and 1 or 2,
      { name = tostring(player.name or "opponent"), player = player }
    )
    if player.new_game then
      player.new_game(start, math.random)
    end
  end
  output.show(tostring(game) .. (game.description and ": " .. game.description or ""))
  if game.is_misere then
    output.line "Whoever makes the last move loses."
  end
  Session.new(start, seats):run()
end

return command
