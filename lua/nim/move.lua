-- Moves: their fields and text, and the checking of those written by hand.
local arguments = require "nim.arguments"
local core = require "nim.core"
local errors = require "nim.errors"
local games = require "nim.game"
local labels = require "nim.labels"
local text = require "nim.text"

---@class nim.Move
---@field index integer Which component moves.
---@field from nim.Position That component.
---@field to nim.Position What replaces it.
---@field label string? What the rule calls it, with `to.label`.
---@field taken integer? How many tokens it takes, where the game takes tokens.

---@class nim.WrittenMove
---@field index integer? Which component moves. By default 1.
---@field to nim.Position What replaces it.

---A move, one written by hand, its text, or the position that it leads to.
---@alias nim.AnyMove nim.Move|nim.WrittenMove|string|nim.Position

local moves = {}

-- In a game of tuples or strings, `take` looks through so many moves for its amount.
local TAKE_SEARCH_LIMIT = 1 << 20

---@param position nim.Position
---@param definition nim.Definition
---@return boolean
local function is_all_of(position, definition)
  for index = 1, #position do
    if core.inspect(position, index) ~= definition then
      return false
    end
  end
  return true
end

---@param move nim.Move
---@return integer?
local function taken_by(move)
  local _, from, result = core.unpack_move(move)
  local definition, state = core.inspect(from, 1)
  local taken = definition.options.taken
  if type(taken) == "function" then
    return games.spread(function(...)
      return taken(result, ...)
    end, state)
  elseif taken == false or definition.shape ~= "heap" or not is_all_of(result, definition) then
    return nil
  end
  for _, heap in ipairs(core.states(result)) do
    if heap > state then
      return nil
    end
    state = state - heap
  end
  return state
end

function core.move_metatable.__index(move, field)
  local index, from, result = core.unpack_move(move)
  if field == "index" then
    return index
  elseif field == "to" then
    return result
  elseif field == "from" then
    return from
  elseif field == "taken" then
    return taken_by(move)
  elseif field == "label" then
    return (labels.of(move))
  end
end

function core.move_metatable.__eq(left, right)
  return core.is_move(left)
    and core.is_move(right)
    and left.index == right.index
    and left.from == right.from
    and left.to == right.to
end

---@param move nim.Move
---@param definition nim.Definition
---@return string
local function result_text(move, definition)
  if not is_all_of(move.to, definition) then
    return text.components(move.to)
  end
  local states = core.states(move.to)
  local format = definition.shape == "tuple" and not definition.options.show and "(%s)" or "%s"
  for index, state in ipairs(states) do
    states[index] = format:format(text.state(definition, state))
  end
  return text.list(states)
end

---The text of a move that has no label of its own.
---@param move nim.Move
---@param place string Says which component moves, if that is needed.
---@return string
local function unlabelled_text(move, place)
  local index, definition = move.index, core.inspect(move.from, 1)
  if definition.options.describe then
    local described = definition.options.describe(move)
    return place .. arguments.typed(described, "string", "the result of describe")
  end
  local result, taken = result_text(move, definition), move.taken
  if definition.shape ~= "heap" then
    local verb = taken and ("take %s, leaving "):format(taken) or "move to "
    return place .. verb .. result
  elseif taken and taken > 0 then
    return ("take %d from heap %d, leaving %s"):format(taken, index, result)
  end
  return ("%s heap %d into %s"):format(taken and #move.to > 1 and "split" or "turn", index, result)
end

---What comes before the words of a move.
---@param move nim.Move
---@return string
function moves.place_text(move)
  local index, _, _, is_in_sum = core.unpack_move(move)
  return is_in_sum and ("in component %d, "):format(index) or ""
end

function core.move_metatable.__tostring(move)
  local place, label, is_shared = moves.place_text(move), labels.of(move)
  if label and is_shared then
    return ("%s%s: %s"):format(place, label, unlabelled_text(move, ""))
  end
  return label and place .. label or unlabelled_text(move, place)
end

---Whether a move prints in words of the user's.
---@param move nim.Move
---@return boolean
function moves.has_own_words(move)
  local options = core.inspect(move.from, 1).options
  return (options.describe or options.show or move.label) ~= nil
end

-- With a smaller entry, a rule is run sooner than it is read.
local HUGE_ENTRY = 1 << 16

---The rule's move that leaves a result, if it has one.
---@param position nim.Position
---@param index integer
---@param result nim.Position
---@return nim.Move?
function moves.named_by_rule(position, index, result)
  local _, state = core.inspect(position, index)
  local size = type(state) == "table" and math.max(0, table.unpack(state)) or state
  local named = nil
  if math.type(size) and size >= HUGE_ENTRY then
    named = require("nim.compile.legal").find(position, index, result)
  end
  if named == nil then
    return core.find_move(position, index, result)
  end
  return named and core.new_move(position, index, named) or nil
end

---@param position nim.Position
---@param index integer
---@param result nim.Position
---@return nim.Move?
local function find(position, index, result)
  local definition, state = core.inspect(position, index)
  local options = definition.options
  if not options.legal or (#result == 0 and definition.shape ~= "heap") then
    return moves.named_by_rule(position, index, result)
  end
  if #result == 0 then
    result = core.position(definition.handle, false, 0) -- The emptied heap keeps its place.
  end
  local is_legal = is_all_of(result, games.definition(options.leaves or definition.game))
    and games.spread(function(...)
      return options.legal(result, ...)
    end, state)
  return is_legal and core.new_move(position, index, result) or nil
end

---@param position nim.Position
---@param index integer
---@param result nim.Position
---@return any never
local function refuse(position, index, result)
  local format = "illegal move: component %d, %s, has no move to %s"
  return arguments.fail(format, index, text.brief(position[index]), text.brief(result))
end

---The solver's own form of a move, which must be legal in the position.
---@param position nim.Position
---@param move nim.AnyMove
---@return nim.Move
function moves.checked(position, move)
  if type(move) == "string" then
    return require "nim.typed"(position, move)
  elseif core.is_position(move) then
    return require "nim.difference"(position, move --[[@as nim.Position]])
  elseif core.is_move(move) then
    if not core.play(position, move) then
      local format = "illegal move: it is for %s as component %d, but the position is %s"
      arguments.fail(format, text.brief(move.from), move.index, text.brief(position))
    end
    return core.new_move(position, move.index, move.to)
  elseif type(move) ~= "table" or not core.is_position(move.to) then
    local format = "illegal move: expected a move, its text, the next position, "
      .. "or a table { index = i, to = position }, got %s"
    arguments.fail(
      format,
      type(move) == "table" and "a table whose `to` is no position" or type(move)
    )
  end
  if core.is_misere(move.to) and not core.is_misere(position) then
    arguments.fail("illegal move: a move in normal play cannot leave a misere position")
  end
  local index = arguments.integer(move.index or 1, "the index of the move")
  return find(position, index, move.to) or refuse(position, index, move.to)
end

---@param position nim.Position
---@param index integer
---@param count integer
---@return nim.Move?
local function search_for_take(position, index, count)
  local tried = 0
  for move in position[index]:moves() do
    tried = tried + 1
    if move.taken == count then
      return core.new_move(position, index, move.to)
    elseif tried == TAKE_SEARCH_LIMIT then
      errors.raise("unsolved", "take looks through only %d moves of such a game; use play", tried)
    end
  end
end

---The move that takes `count` from a component without splitting it.
---@param position nim.Position
---@param count integer
---@param index integer
---@return nim.Move
function moves.taking(position, count, index)
  local definition, state = core.inspect(position, index)
  local move
  if definition.options.take then
    local left = {
      games.spread(function(...)
        return definition.options.take(count, ...)
      end, state),
    }
    move = left[1]
      and find(position, index, core.position(definition.handle, false, table.unpack(left)))
  elseif type(definition.options.taken) == "function" and definition.shape ~= "heap" then
    move = search_for_take(position, index, count)
  elseif definition.shape ~= "heap" or definition.options.taken == false then
    arguments.fail("take is for games that take from a heap; in %s, use play", definition.name)
  elseif count <= state then
    move = find(position, index, core.position(definition.handle, false, state - count))
  end
  local format = "illegal move: cannot take %d from heap %d, which is %s"
  return move or arguments.fail(format, count, index, text.brief(position[index]))
end

return moves
