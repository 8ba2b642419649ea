-- Calls a player within its allowance, and says why it forfeits if it does.
local checked_move = require("nim.move").checked
local core = require "nim.core"
local failures = require "nim.play.failures"

local turn = {}

local attempt = core.attempt

local function reason(position, allowance, late, fault, failure, kind)
  if late then
    return ("passed its allowance of %g seconds"):format(allowance)
  end
  failures.absorb(failure, kind, position)
  return fault .. ": " .. failure
end

local function check_and_play(position, move)
  move = checked_move(position, move)
  return move, position:play(move)
end

---Tells a player that a game begins.
---@param player nim.Player
---@param start nim.Position
---@param rng nim.Rng
---@param allowance number
---@return string? reason Why it forfeits.
function turn.begin(player, start, rng, allowance)
  if player.new_game then
    local returned, late, failure, kind = attempt(allowance, player.new_game, start, rng)
    if late or not returned then
      return reason(start, allowance, late, "raised an error", failure, kind)
    end
  end
end

---Returns the player's move and the position that it leaves, or nil and why the player forfeits.
---@param player nim.Player
---@param position nim.Position
---@param rng nim.Rng
---@param allowance number
---@return nim.Move? move
---@return any after
function turn.take(player, position, rng, allowance)
  local returned, late, move, kind = attempt(allowance, player.move, position, rng)
  if late or not returned then
    return nil, reason(position, allowance, late, "raised an error", move, kind)
  end
  local after = core.is_move(move) and core.play(position, move)
  if not after then
    -- Whether a move written by hand is legal may take a search, so that has an allowance too.
    returned, late, move, after = attempt(allowance, check_and_play, position, move)
    if late or not returned then
      return nil, reason(position, allowance, late, "made an illegal move", move, after)
    end
  end
  return move, after
end

return turn
