-- A point at which a claim fails, and the reason in words.
local notation = require "nim.formula.notation"

---@class nim.Counterexample
---@field args integer[]
---@field position nim.Position
---@field clause "losing"|"outcome"|"grundy"|"reach"|"fickle"|"period" The part that fails.
---@field claimed boolean|integer|string What it gives. For `reach`, whether it names the move.
---@field actual boolean|integer|string What it should give.
---@field outcome "N"|"P"|"D"
---@field value integer? For `reach`, the nim-value that it was asked to reach.
---@field move nim.Move? The move that refutes the claim, where one does.

local NO_MOVE = {
  N = "no move is left, and the player to move has won",
  P = "no move leads to a P-position",
  D = "best play ends in a draw, or never ends",
}

---@param example nim.Counterexample
---@return string
local function of_outcome(example)
  local claimed = example.clause == "outcome" and example.claimed or example.claimed and "P" or "N"
  local reason = NO_MOVE[example.outcome]
  if example.move then
    local kind = example.outcome == "D" and "drawing" or "winning"
    reason = ("the %s move is %s"):format(kind, example.move)
  elseif example.outcome == "P" and claimed == "D" then
    reason = "no move leads to a P-position or to a draw"
  end
  return ("is %s, but the claim says %s: %s"):format(example.outcome, claimed, reason)
end

---@param example nim.Counterexample
---@return string
local function of_value(example)
  local reason = ("no move leads to the value %d"):format(example.actual)
  if example.move then
    reason = ("the value %d is one move away: %s"):format(example.claimed, example.move)
  elseif example.claimed < example.actual then
    reason = "no move is left"
  end
  local claim = example.clause == "grundy" and "claim" or "claim's " .. example.clause
  local format = "has the nim-value %d, but the %s says %d: %s"
  return format:format(example.actual, claim, example.claimed, reason)
end

---@param example nim.Counterexample
---@return string
local function of_reach(example)
  if example.claimed then
    local format = "has no move to %s, but the claim's reach names one for the value %d"
    return format:format(example.move.to, example.value)
  end
  local format = "has a move to the value %d that the claim's reach does not name: %s"
  return format:format(example.value, example.move)
end

local REASONS = { losing = of_outcome, outcome = of_outcome, reach = of_reach }

local Counterexample = { __name = "nim.Counterexample" }

---@param example nim.Counterexample
---@return string
function Counterexample.__tostring(example)
  local reason = (REASONS[example.clause] or of_value)(example)
  return ("at %s, the position %s %s"):format(
    notation.point(example.args),
    example.position,
    reason
  )
end

---@param fields table
---@return nim.Counterexample
return function(fields)
  return setmetatable(fields, Counterexample)
end
