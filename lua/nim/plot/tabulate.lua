-- The nim-values of a family on one number or on two. The command's tables use this too.
local arguments = require "nim.arguments"
local core = require "nim.core"
local games = require "nim.game"
local nim = require "nim"

local tabulate = {}

local MOST_POSITIONS = 1 << 26
local MOST_FAR_HEAPS = 1 << 20
local REPORT_EVERY = 256

---@param source nim.FamilySource
---@return nim.Shape?
local function shape_of(source)
  return nim.type(source) == "game" and source.shape or nil
end

---@param bounds nim.CheckedBounds
local function check_size(bounds)
  local count = (bounds.upto - bounds.from + 1.0) ^ bounds.arity
  if count > MOST_POSITIONS then
    arguments.fail("%.3g positions are too many to solve one by one; lower 'upto'", count)
  end
end

---Gives nil at a point that the family skips.
---@param source nim.FamilySource
---@return fun(...: integer): integer?
local function one_by_one(source)
  local family = require("nim.family").new(source, "nim.plot")
  return function(...)
    local position = family:position({ ... })
    return position and position:grundy()
  end
end

---@param source nim.FamilySource
---@param bounds nim.CheckedBounds
---@param checkpoint string?
---@return nim.Values|table<integer, integer>
function tabulate.sequence(source, bounds, checkpoint)
  -- A few heaps far out may have a formula or a period, where a table from 0 would never fit.
  local is_far = bounds.from > bounds.upto // 2 and bounds.upto - bounds.from < MOST_FAR_HEAPS
  if shape_of(source) == "heap" and (checkpoint or not is_far) then
    return source:values(bounds.upto, { checkpoint = checkpoint })
  end
  check_size(bounds)
  local values, value_at, began = {}, one_by_one(source), core.clock()
  for size = bounds.from, bounds.upto do
    values[size] = value_at(size)
    if size % REPORT_EVERY == 0 then
      core.report("values", size - bounds.from, bounds.upto - bounds.from, core.clock() - began)
    end
  end
  return values
end

---@param source nim.FamilySource
---@param bounds nim.CheckedBounds
---@return fun(a: integer, b: integer): integer?
function tabulate.pairs(source, bounds)
  if shape_of(source) == "tuple" and bounds.from == 0 then
    local grid = source:grid(bounds.upto, bounds.upto)
    return function(a, b)
      return grid:get(a, b)
    end
  end
  check_size(bounds)
  return one_by_one(source)
end

---Where a table has failed since some values may be infinite: those, one by one.
---@param game nim.Game
---@param bounds nim.CheckedBounds
---@return (fun(...: integer): nim.Worth?)?
function tabulate.with_infinite(game, bounds)
  if game.is_misere or not core.may_draw(games.definition(game).handle) then
    return nil
  end
  check_size(bounds)
  local family = require("nim.family").new(game, "nim.plot")
  return function(...)
    local position = family:position({ ... })
    return position and require("nim.worth").of(position)
  end
end

---The same as `pairs`, if a ready game has a formula for the values. Reading a grid of them is
---several times as fast as asking for each outcome.
---@param source nim.FamilySource
---@param bounds nim.CheckedBounds
---@return (fun(a: integer, b: integer): integer?)?
function tabulate.pairs_by_formula(source, bounds)
  local definition = shape_of(source) == "tuple" and games.definition(source --[[@as nim.Game]])
  local theory = definition and definition.is_built_in and definition.options.theory
  local suits = theory and theory.grundy and not source.is_misere and bounds.from == 0
  return suits and (bounds.upto + 1.0) ^ 2 <= MOST_POSITIONS and tabulate.pairs(source, bounds)
    or nil
end

return tabulate
