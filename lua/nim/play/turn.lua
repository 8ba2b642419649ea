-- Calls a player within its allowance, and says why it forfeits if it does.
local checked_move = require("nim.move").checked
local core = require "nim.core"
local failures = require "nim.play.failures"
local quote = require("nim.safe_text").quote
local scout = require "nim.play.scout"
local text = require "nim.text"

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

---@param value any
---@return string
local function shown(value)
  if core.is_position(value) then
    return "the position " .. text.brief(value)
  elseif core.is_move(value) then
    return "the move " .. quote(tostring(value))
  elseif type(value) == "table" then
    local index, to = rawget(value, "index"), rawget(value, "to")
    local format = to ~= nil and "{ index = %s, to = %s }" or "a table with no field 'to'"
    return format:format(
      type(index) == "number" and index or "nil",
      core.is_position(to) and text.brief(to) or "a " .. type(to)
    )
  elseif type(value) == "string" then
    return "the text " .. quote(value)
  end
  local is_plain = value == nil or type(value) == "number" or type(value) == "boolean"
  return is_plain and tostring(value) or "a " .. type(value)
end

---@param position nim.Position
---@param returned any
---@param cause string
---@return string
local function account_of(position, returned, cause)
  local example = assert(position:moves()())
  local format = "it returned %s (%s); any legal move would have done, such as %s, "
    .. "or the position after it, %s"
  cause = cause:gsub("^.-:%d+: ", ""):gsub("^illegal move: ", "")
  return format:format(
    shown(returned),
    cause,
    quote(tostring(example)),
    text.brief(position:play(example))
  )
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
    local given = move
    returned, late, move, after = attempt(allowance, check_and_play, position, given)
    if late or not returned then
      local account = not late and scout.try(account_of, position, given, move) or move
      return nil, reason(position, allowance, late, "made an illegal move", account, after)
    end
  end
  return move, after
end

return turn
