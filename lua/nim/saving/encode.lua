-- nim.encode
local arguments = require "nim.arguments"
local checks = require "nim.play.checks"
local core = require "nim.core"
local fields = require "nim.saving.fields"
local game_list = require "nim.saving.game_list"
local moves = require "nim.move"
local nim = require "nim"
local quote = require("nim.safe_text").quote

---@class nim.Encoder
---@field data table
---@field private number_of table<nim.Definition, integer>
---@field private has_name table<string, boolean>
local Encoder = {}
Encoder.__index = Encoder

---@param kind string
---@param is_misere boolean
---@return nim.Encoder
function Encoder.new(kind, is_misere)
  local data = {
    format = fields.FORMAT,
    version = fields.VERSION,
    type = kind,
    misere = is_misere,
    games = {},
  }
  return setmetatable({ data = data, number_of = {}, has_name = {} }, Encoder)
end

---@private
---@param definition nim.Definition
---@return integer
function Encoder:game(definition)
  if not self.number_of[definition] then
    local entry = game_list.write(definition, function(factor)
      return self:game(factor)
    end)
    if entry.name and self.has_name[entry.name] then
      local format = "nim.encode: two different games are named %s; give each its own `name`"
      arguments.fail(format, quote(definition.name))
    elseif entry.name then
      self.has_name[entry.name] = true
    end
    table.insert(self.data.games, entry)
    self.number_of[definition] = #self.data.games
  end
  return self.number_of[definition]
end

---@param position nim.Position
---@return table[]
function Encoder:components(position)
  local list = {}
  for index = 1, #position do
    local definition, state = core.inspect(position, index)
    list[index] =
      { game = self:game(definition), state = fields.STATES[definition.shape].write(state) }
  end
  return list
end

---@param position nim.Position
---@return table
local function of_position(position)
  local encoder = Encoder.new("position", position:is_misere())
  encoder.data.components = encoder:components(position)
  return encoder.data
end

---@param move nim.Move
---@return table
local function of_move(move)
  local index, from, to, is_in_sum = core.unpack_move(move)
  local encoder = Encoder.new("move", from:is_misere())
  local data = encoder.data
  data.index, data.in_sum = index, is_in_sum
  data.from, data.to = encoder:components(from), encoder:components(to)
  return data
end

---@param game nim.Record|nim.History
---@return table
local function of_record(game)
  local position = checks.position(game.start, "the start of a record")
  local encoder = Encoder.new("record", position:is_misere())
  local data = encoder.data
  data.start, data.moves = encoder:components(position), {}
  for number, given in ipairs(arguments.typed(game.moves, "table", "the moves of a record")) do
    local move = moves.checked(position, given)
    data.moves[number] = { index = move.index, to = encoder:components(move.to) }
    position = position:play(move)
  end
  for _, entry in ipairs(fields.OF_RECORD) do
    local name, field = entry[1], fields.optional(entry[2])
    local is_written, written = pcall(field.write, game[name])
    if not (is_written and pcall(field.read, written, name)) then
      arguments.fail("nim.encode: the field '%s' is not as a record has it", name)
    end
    data[name] = written
  end
  return data
end

---A position, a move or the record of a game, as a plain table that survives JSON.
---@param value nim.Position|nim.Move|nim.Record|nim.History
---@return table
return function(value)
  local kind = nim.type(value) or type(value)
  local encode = kind == "position" and of_position
    or kind == "move" and of_move
    or kind == "table" and value.start ~= nil and of_record
    or arguments.fail(
      "nim.encode takes a position, a move, or a record with 'start' and 'moves'; got %s",
      kind
    )
  return core.within_budget(encode, value)
end
