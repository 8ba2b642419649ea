-- The games in saved data. The module's own are made again, and a user's are found by name.
local arguments = require "nim.arguments"
local fields = require "nim.saving.fields"
local games = require "nim.game"
local nim = require "nim"
local quote = require("nim.safe_text").quote

local game_list = {}

---The only functions that data can have called, and what each takes.
---@type table<string, nim.SavedField>
local MAKERS = {
  bounded = fields.integer,
  moore = fields.integer,
  take_away = fields.integer,
  octal = fields.bytes,
  subtraction = fields.list_of(fields.integer),
  all_but = fields.list_of(fields.integer),
  placement = fields.list_of(fields.bytes),
}

---@param definition nim.Definition
---@param number_of fun(definition: nim.Definition): integer Lists a game that this one is made of.
---@return table
function game_list.write(definition, number_of)
  local recipe, name = definition.recipe, definition.name
  if definition.is_built_in and nim.games[name] == definition.game then
    return { ready = name }
  elseif definition.factors then
    local rows, columns = table.unpack(definition.factors)
    return { tartan = { number_of(games.definition(rows)), number_of(games.definition(columns)) } }
  elseif recipe then
    return { maker = recipe.maker, argument = MAKERS[recipe.maker].write(recipe.argument) }
  end
  return { name = fields.bytes.write(name), shape = definition.shape }
end

---@param given table?
---@return table<string, nim.Game>
function game_list.by_name(given)
  local by_name = {}
  local listed = games.is_game(given) and { given } or given or {}
  for key, game in pairs(arguments.typed(listed, "table", "the games of nim.decode")) do
    if not games.is_game(game) then
      arguments.fail("the games of nim.decode must be games, but %s is a %s", key, type(game))
    end
    by_name[type(key) == "string" and key or game.name] = game
  end
  return by_name
end

---@param get function
---@param path string
---@param own table<string, nim.Game>
---@return nim.Game
local function find_own(get, path, own)
  local name, shape = get("name", fields.bytes), get("shape", fields.bytes)
  local format =
    "nim.decode: the data has the game %s; pass it in, as in nim.decode(data, { [%q] = game })"
  local game = own[name] or arguments.fail(format, quote(name), name:sub(1, 70))
  if game.shape ~= shape then
    format = "nim.decode: %s is a game of the shape %s, but the game given as %s has the shape '%s'"
    arguments.fail(format, path, quote(shape), quote(name), game.shape)
  end
  return game
end

---@param numbers integer[]
---@param path string
---@param earlier nim.Definition[]
---@return nim.Game
local function make_tartan(numbers, path, earlier)
  if #numbers ~= 2 or math.max(numbers[1], numbers[2]) > #earlier then
    fields.refuse(path, "the numbers of two earlier games", numbers)
  end
  return fields.explained(path, nim.tartan, earlier[numbers[1]].game, earlier[numbers[2]].game)
end

---@param data any
---@param path string
---@param own table<string, nim.Game>
---@param earlier nim.Definition[]
---@return nim.Definition
function game_list.read(data, path, own, earlier)
  local get = fields.open(data, path)
  local ready, maker = get("ready"), get("maker")
  local game
  if ready ~= nil then
    game = type(ready) == "string" and nim.games[ready]
      or fields.refuse(path .. ".ready", "the name of a ready game", ready)
  elseif maker ~= nil then
    local field = MAKERS[maker] or fields.refuse(path .. ".maker", "a maker of games", maker)
    game = fields.explained(path, nim[maker], get("argument", field))
  elseif get("tartan") ~= nil then
    game = make_tartan(get("tartan", fields.list_of(fields.count)), path .. ".tartan", earlier)
  else
    game = find_own(get, path, own)
  end
  return games.definition(game)
end

return game_list
