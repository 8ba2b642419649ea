-- Checks of the arguments that matches, tournaments and refutations share.
local arguments = require "nim.arguments"
local core = require "nim.core"
local nim = require "nim"

local checks = {}

---@class nim.Player
---@field name string
---@field move fun(position: nim.Position, rng: nim.Rng): any Returns a move or the next position.
---@field new_game? fun(start: nim.Position, rng: nim.Rng) Called before each game.

---@class nim.MatchOptions
---@field seed? integer 1 by default.
---@field allowance? number Seconds for each move, 5 by default.
---@field grading? number|false Seconds for grading each game; false for no grading.
---@field max_moves? integer A game that is this long is drawn.

local DEFAULT_ALLOWANCE = 5
local DEFAULT_GRADING = 2

---@param player any
---@param what string
---@return nim.Player
function checks.player(player, what)
  if type(player) ~= "table" then
    local hint = type(player) == "function" and "; call a built-in one: nim.players.random()" or ""
    arguments.fail("%s must be a table { name =, move = }, got %s%s", what, type(player), hint)
  end
  arguments.typed(player.name, "string", "the name of " .. what)
  arguments.typed(player.move, "function", "the field 'move' of " .. what)
  if player.new_game ~= nil then
    arguments.typed(player.new_game, "function", "the field 'new_game' of " .. what)
  end
  return player
end

---Checks each item of a list, holes included, and returns a copy.
---@generic T
---@param list table
---@param noun string
---@param check fun(item: any, what: string): T
---@return T[]
function checks.list(list, noun, check)
  local copy = {}
  for _ in pairs(list) do
    local index = #copy + 1
    copy[index] = check(list[index], noun .. " " .. index)
  end
  return copy
end

---@param list table
---@return nim.Player[]
function checks.players(list)
  local players = checks.list(list, "player", checks.player)
  local seen = {}
  for _, player in ipairs(players) do
    if seen[player.name] then
      arguments.fail("duplicate player name '%s'; give each its own `name`", player.name)
    end
    seen[player.name] = true
  end
  return players
end

---@param position any
---@param what string
---@return nim.Position
function checks.position(position, what)
  if nim.type(position) ~= "position" then
    arguments.fail("%s must be a position, got %s", what, nim.type(position) or type(position))
  end
  return position
end

---@param value any
---@param what string
---@return number
function checks.fraction(value, what)
  if not (value >= 0 and value <= 1) then
    arguments.fail("%s must be from 0 to 1, got %s", what, value)
  end
  return value
end

---@param value any
---@param what string
---@return number
function checks.seconds(value, what)
  if type(value) == "number" and value > 0 then
    return value
  end
  return arguments.fail("%s must be a positive number of seconds, got %s", what, tostring(value))
end

local function default_grading()
  local _, budget = core.get_settings()
  return budget < math.huge and budget or DEFAULT_GRADING
end

---Checks options, and fills in the defaults of those that all games have.
---@param given table?
---@param known table<string, string> The options besides `seed` and `allowance`.
---@param owner string
---@return table
function checks.options(given, known, owner)
  known.seed, known.allowance = "number|string", "number"
  local options = arguments.options(given, known, owner)
  options.seed = arguments.integer(options.seed or 1, "seed")
  options.allowance = checks.seconds(options.allowance or DEFAULT_ALLOWANCE, "allowance")
  options.max_moves = options.max_moves and arguments.positive(options.max_moves, "max_moves")
  if options.grading == nil or options.grading == true then
    options.grading = default_grading()
  end
  options.grading = options.grading and checks.seconds(options.grading, "grading")
  return options
end

return checks
