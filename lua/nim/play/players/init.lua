-- The built-in players. To add one, write a file that returns a nim.Strategy and name it here.
local arguments = require "nim.arguments"
local sorted_keys = require "nim.sorted_keys"

---@class nim.Strategy
---@field options? table<string, string> The types of its options, as for arguments.options.
---@field make fun(options: table): function, function? Gives a player's `move` and `new_game`.

-- Players of one kind differ in name when they differ in options.
local function default_name(kind, options)
  local settings = sorted_keys(options)
  for index, option in ipairs(settings) do
    settings[index] = option .. "=" .. options[option]
  end
  return #settings == 0 and kind or ("%s(%s)"):format(kind, table.concat(settings, " "))
end

---@param kind string
---@param given table?
---@return nim.Player
local function make(kind, given)
  local strategy = require("nim.play.players." .. kind)
  local known = { name = "string" }
  for option, types in pairs(strategy.options or {}) do
    known[option] = types
  end
  local options = arguments.options(given, known, "nim.players." .. kind)
  local move, new_game = strategy.make(options)
  return { name = options.name or default_name(kind, options), move = move, new_game = new_game }
end

---Makers of the built-in players.
---@class nim.Players
local players = {}

---Wins when it can, holds draws, and resists when it is lost.
---@param options { name: string? }?
---@return nim.Player
function players.perfect(options)
  return make("perfect", options)
end

---Solves where it can within its seconds, 1 by default, and otherwise plays its best guess. Its
---`move` also returns whether the move is certain.
---@param options { seconds: number?, name: string? }?
---@return nim.Player
function players.strong(options)
  return make("strong", options)
end

---Draws a move uniformly.
---@param options { name: string? }?
---@return nim.Player
function players.random(options)
  return make("random", options)
end

---Takes as much as it can.
---@param options { name: string? }?
---@return nim.Player
function players.greedy(options)
  return make("greedy", options)
end

---Perfect, but for a share of random moves: 0.1 by default.
---@param options { rate: number?, name: string? }?
---@return nim.Player
function players.fallible(options)
  return make("fallible", options)
end

---Makes the position symmetric, and copies the opponent.
---@param options { name: string? }?
---@return nim.Player
function players.mirror(options)
  return make("mirror", options)
end

---Looks some moves ahead: 2 by default.
---@param options { depth: integer?, name: string? }?
---@return nim.Player
function players.lookahead(options)
  return make("lookahead", options)
end

---Monte Carlo tree search, with 200 playouts for a move unless it is given playouts or seconds.
---@param options { playouts: integer?, seconds: number?, name: string? }?
---@return nim.Player
function players.mcts(options)
  return make("mcts", options)
end

---Learns by self-play. Its options are name, episodes, rate, exploration and seed.
---@param options table?
---@return nim.Player
function players.q_learning(options)
  return make("q_learning", options)
end

return players
