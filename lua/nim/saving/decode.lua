-- nim.decode
local arguments = require "nim.arguments"
local core = require "nim.core"
local fields = require "nim.saving.fields"
local game_list = require "nim.saving.game_list"
local games = require "nim.game"
local moves = require "nim.move"
local nim = require "nim"
local record = require "nim.play.record"
local sum_of = require "nim.sum_of"

---@param read fun(data: any, path: string): any
---@return nim.SavedField
local function list_read_by(read)
  return fields.list_of({ read = read, write = error })
end

---A user's `normalise` is for the states that calls make, and a move may have left any other.
---@param definition nim.Definition
---@param is_misere boolean
---@param state any
---@return nim.Position
local function component_of(definition, is_misere, state)
  local normalise = definition.is_built_in and definition.options.normalise
  if normalise then
    local entries = { games.spread(normalise, state) }
    state = definition.shape == "tuple" and entries or entries[1]
  end
  return core.position(definition.handle, is_misere, { state })
end

---The field for a list of components.
---@param definitions nim.Definition[]
---@param is_misere boolean
---@return nim.SavedField
local function position_field(definitions, is_misere)
  local parts_field = list_read_by(function(data, path)
    local get = fields.open(data, path)
    local definition = definitions[get("game", fields.count)]
      or fields.refuse(path .. ".game", "the number of one of the games", get("game"))
    local state = get("state", fields.STATES[definition.shape])
    return fields.explained(path, component_of, definition, is_misere, state)
  end)
  local function read(data, path)
    local parts = parts_field.read(data, path)
    return parts[1] and fields.explained(path, sum_of, parts)
      or core.in_convention(nim.position(), is_misere)
  end
  return { read = read, write = error }
end

---@param position nim.Position
---@param index integer
---@param to nim.Position
---@return nim.Move
local function legal_move(position, index, to)
  moves.checked(position, { index = index, to = to })
  return core.new_move(position, index, to) -- The check may have put in an empty heap.
end

---@type table<string, fun(get: function, positions: nim.SavedField): any>
local READERS = {}

function READERS.position(get, positions)
  return get("components", positions)
end

function READERS.move(get, positions)
  local from, index = get("from", positions), get("index", fields.count)
  local is_in_sum = get("in_sum", fields.flag) or index > 1
  if #from ~= 1 then
    fields.refuse("data.from", "one component", #from)
  end
  local move = fields.explained("data.to", legal_move, from, 1, get("to", positions))
  return is_in_sum and core.move_in_sum(move, index) or move
end

function READERS.record(get, positions)
  local start = get("start", positions)
  local position = start
  local played = get(
    "moves",
    list_read_by(function(data, path)
      local of_move = fields.open(data, path)
      local index, to = of_move("index", fields.count), of_move("to", positions)
      local move = fields.explained(path, legal_move, position, index, to)
      position = position:play(move)
      return move
    end)
  )
  local has_players = get("first") ~= nil and get("second") ~= nil
  local game = has_players and record.new("", "", start, 1) or { start = start }
  for _, entry in ipairs(fields.OF_RECORD) do
    game[entry[1]] = get(entry[1], fields.optional(entry[2])) or game[entry[1]]
  end
  game.moves = played
  return game
end

---@param data any
---@param own table<string, nim.Game>
---@return any
local function decode(data, own)
  if type(data) == "string" then
    arguments.fail("nim.decode takes the table that nim.encode gave; read JSON text into one first")
  end
  local get = fields.open(data, "data")
  if get("format") ~= fields.FORMAT then
    fields.refuse("data.format", "'nim', as nim.encode writes it", get("format"))
  end
  local version = get("version", fields.count)
  if version > fields.VERSION then
    local format = "nim.decode: the data has version %d, and this release reads up to version %d"
    arguments.fail(format, version, fields.VERSION)
  end
  local read = READERS[get("type") or false]
    or fields.refuse("data.type", "'position', 'move' or 'record'", get("type"))
  local definitions = {}
  get(
    "games",
    list_read_by(function(entry, path)
      table.insert(definitions, game_list.read(entry, path, own, definitions))
      return true
    end)
  )
  return read(get, position_field(definitions, get("misere", fields.flag)))
end

---The position, move or record that nim.encode has made a table of. Its moves are checked.
---@param data table
---@param own table<string|integer, nim.Game>? Your own games: by name, or in a list.
---@return any
return function(data, own)
  return core.within_budget(decode, data, game_list.by_name(own))
end
