-- How players look at a position that may have too many moves to list, without the solver.
local core = require "nim.core"
local definition = require("nim.game").definition
local failures = require "nim.play.failures"

local scout = {}

local TRY_SECONDS = 0.5

---Calls a function that a player can do without. Returns nil if it fails or takes long.
---@param seconds number It gets no more than a moment in any case.
---@param f function
---@param position nim.Position Its first argument.
---@param ... any
---@return any
function scout.try_within(seconds, f, position, ...)
  local returned, _, result, kind = core.attempt(math.min(seconds, TRY_SECONDS), f, position, ...)
  if returned then
    return result
  end
  failures.absorb(result, kind, position)
end

---The same with all of that moment.
---@param f function
---@param position nim.Position
---@param ... any
---@return any
function scout.try(f, position, ...)
  return scout.try_within(TRY_SECONDS, f, position, ...)
end

---@param position nim.Position
---@param limit integer
---@return nim.Move[] moves The first of them, up to `limit`.
---@return boolean complete
function scout.first(position, limit)
  local moves = {}
  for move in position:moves() do
    if #moves == limit then
      return moves, false
    end
    moves[#moves + 1] = move
  end
  return moves, true
end

---All the moves, or `limit` random ones if there are more.
---@param position nim.Position
---@param limit integer
---@param rng nim.Rng
---@return nim.Move[] moves
---@return boolean complete
function scout.sample(position, limit, rng)
  local moves, complete = scout.first(position, limit)
  if not complete then
    for index = 1, limit do
      moves[index] = position:random_move(rng)
    end
  end
  return moves, complete
end

-- A draw that always picks one end of its range finds that end without a list.
local function add_ends(position, moves, limit, pick)
  for index = 1, math.min(#position, limit) do
    local component = position[index]
    -- The end of a lottery may be a blank.
    local move = core.has_lottery(component) and scout.try(component.random_move, component, pick)
      or core.random_move(component, pick)
    moves[#moves + 1] = move and core.new_move(position, index, move.to)
  end
end

---All the moves. If there are more than `limit`: that many, and the moves at both ends of up to
---`limit` components' lists, where the largest takes are.
---@param position nim.Position
---@param limit integer
---@return nim.Move[] moves
---@return boolean complete
function scout.with_extremes(position, limit)
  local moves, complete = scout.first(position, limit)
  if not complete then
    scout.try(add_ends, position, moves, limit, math.min)
    scout.try(add_ends, position, moves, limit, math.max)
  end
  return moves, complete
end

---The outcome of a position that has no moves.
---@param position nim.Position
---@return string
function scout.ending(position)
  if #position == 1 and definition(position:game()).options.result then
    return position:outcome()
  end
  return position:is_misere() and "N" or "P"
end

return scout
