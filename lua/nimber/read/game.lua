-- The game that --game names.
local failure = require "nimber.failure"
local game_makers = require "nimber.read.game_makers"
local nearest = require "nimber.read.nearest"
local nim = require "nim"
local script = require "nimber.read.script"

local ADVICE = "'nimber games' lists them"

---@param value any
---@return boolean
local function is_game(value)
  return nim.type(value) == "game"
end

---@param text string
---@return nim.Game
local function find(text)
  if nim.games[text] then
    return nim.games[text] -- Listing the names would load every game.
  elseif script.is_path(text) and not text:find "^tartan:" then
    return script.run(text, "a game", is_game)
  elseif text:find "^[%d.{]" or text:find "^%w[!?=]*%." then
    return nim.octal(text)
  end
  local name, argument = text:match "^([^:]*):(.*)$"
  if name then
    return game_makers[nearest(name, game_makers, "family", ADVICE)].make(argument)
  end
  local names = {}
  for _, source in ipairs { nim.games, game_makers } do
    for known in pairs(source) do
      names[known] = source
    end
  end
  name = nearest(text, names, "game", ADVICE)
  if names[name] == game_makers then
    failure.raise("the family '%s' needs an argument, as in %s", name, game_makers[name].example)
  end
  return nim.games[name]
end

---@param named string|nim.Game A name, a code, a family with its argument, or a Lua file's path.
---@param misere boolean?
---@return nim.Game
return function(named, misere)
  local game = type(named) == "string" and find(named) or named --[[@as nim.Game]]
  return misere and not game.is_misere and game:misere() or game
end
