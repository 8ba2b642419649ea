-- Whether a game's rule names a move, where it may have too many to go through.
local Legality = require "nim.ir.legality"
local compiler = require "nim.compile"
local core = require "nim.core"
local definitions = require "nim.definition"
local drop_impossible = require "nim.ir.drop_impossible"
local labels = require "nim.compile.labels"
local translate = require "nim.compile.translate"

local legal = {}

---@param position nim.Position
---@param index integer
---@return nim.ir.Legality?, nim.Definition, integer[] state
local function legality_of(position, index)
  local definition, state = core.inspect(position, index)
  state = type(state) == "table" and state or { state }
  local may_compile = definitions.has_numbers(definition) and #state <= core.LONGEST_COMPILED_STATE
  local translation = may_compile and compiler.translation(definition, #state, 1)
    or { functions = {} }
  local rule = translation.functions.rule
  translation.legality = translation.legality or rule and Legality.new(rule)
  return translation.legality, definition, state
end

---The states that a move leaves, but for empty heaps that count for nothing; nil if one is of
---another game, which a compiled rule never names.
---@param definition nim.Definition
---@param result nim.Position
---@return integer[][]? wanted, boolean drops_empty
local function wanted_in(definition, result)
  local wanted, nothing = {}, core.position(definition.handle, core.is_misere(result))
  for place = 1, #result do
    local owner, part = core.inspect(result, place)
    if part ~= 0 or result[place] ~= nothing then
      if owner ~= definition then
        return nil, false
      end
      wanted[#wanted + 1] = type(part) == "table" and part or { part }
    end
  end
  local is_heap = definition.shape == "heap"
  return wanted, is_heap and core.position(definition.handle, core.is_misere(result), 0) == nothing
end

---What the move leaves, as the rule names it; false if it is illegal; nil if the rule must be run
---to find out.
---@param position nim.Position
---@param index integer
---@param result nim.Position
---@return nim.Position|false|nil
function legal.find(position, index, result)
  local legality, definition, state = legality_of(position, index)
  if not legality then
    return nil
  end
  local wanted, drops_empty = wanted_in(definition, result)
  if not wanted and legal.is_decided(position, index) then
    return false
  elseif not wanted then
    return nil
  end
  local parts = legality:find(state, wanted, drops_empty)
  if not parts or #parts <= #result then
    return parts and result
  end
  local heaps = {}
  for place, part in ipairs(parts) do
    heaps[place] = part[1]
  end
  return core.position(definition.handle, false, heaps)
end

---The label of a move, from the rule's loops alone.
---@param move nim.Move
---@return table? arguments Of to.label.
---@return boolean? is_bulk
function legal.label(move)
  local is_compiled, definition, state = legality_of(move.from, 1)
  local translation = is_compiled and compiler.translation(definition, #state, 1)
  if translation and translation.labelled == nil then
    local rule = translate(definition.rule, "labels", definition.shape, #state)
    translation.labelled = rule and Legality.new(drop_impossible(rule)) or false
  end
  local legality = translation and translation.labelled
  local wanted, drops_empty = wanted_in(definition, move.to)
  if not (legality and wanted) then
    return nil
  end
  local _, naming, known = legality:find(state, wanted, drops_empty)
  return naming and known and labels.arguments(legality.subject, naming, known),
    naming and naming.statement.kind ~= "move"
end

---Whether `find` can tell for a component.
---@param position nim.Position
---@param index integer
---@return boolean
function legal.is_decided(position, index)
  local legality, _, state = legality_of(position, index)
  return legality ~= nil and legality:find(state, {}, false) ~= nil
end

return legal
