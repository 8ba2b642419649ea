-- The test of each clause of a claim at one point.
local arguments = require "nim.arguments"
local core = require "nim.core"
local errors = require "nim.errors"
local notation = require "nim.formula.notation"
local quote = require("nim.safe_text").quote
local test_reach = require "nim.check.reach"

local ANSWERS =
  { losing = "a boolean, true or false", outcome = '"N", "P" or "D"', grundy = "an integer" }

---One convention's part of a claim, at one point of the family.
---@class nim.Trial
---@field claim table
---@field is_partial boolean Whether its functions may give nil, where they do not apply.
---@field family nim.Family
---@field point integer[]
---@field position nim.Position In the claim's convention.
---@field is_in_claim boolean? Whether a function of the claim is running, or has failed.
---@field kept table What the tests keep from point to point.

---Each gives the fields of a counterexample, or whether it had anything to test.
---@type table<string, fun(trial: nim.Trial): table|boolean>
local clauses = {}

---@param trial nim.Trial
---@param clause string
---@return any
local function call(trial, clause)
  trial.is_in_claim = true
  local answer = trial.claim[clause](table.unpack(trial.point))
  trial.is_in_claim = false
  return answer
end

---@param trial nim.Trial
---@param clause "losing"|"outcome"|"grundy"
---@param answer any
---@return false has_tested
local function refuse_unless_silent(trial, clause, answer)
  if answer ~= nil or not trial.is_partial then
    errors.raise(
      "rule",
      "the claim's function '%s' must return %s, but at %s it returned %s",
      clause,
      ANSWERS[clause],
      notation.point(trial.point),
      answer == nil and "nil"
        or type(answer) == "string" and clause == "outcome" and quote(answer)
        or "a " .. type(answer)
    )
  end
  return false
end

---@param position nim.Position
---@param wanted integer
---@return nim.Move?
local function move_to_value(position, wanted)
  for move in position:moves() do
    -- In a loopy game, other moves may lead to positions that have no value.
    local _, value = errors.tolerate(core.grundy, position:play(move), true)
    if value == wanted then
      return move
    end
  end
  return nil
end

---@param position nim.Position
---@param claimed integer
---@return table|true
local function compare_value(position, claimed)
  local actual = core.grundy(position, true)
  if claimed == actual then
    return true
  end
  local example = { claimed = claimed, actual = actual }
  example.move = claimed < actual and move_to_value(position, claimed) or nil
  return example
end

function clauses.losing(trial)
  local actual, claimed = core.outcome(trial.position, true) == "P", call(trial, "losing")
  if type(claimed) ~= "boolean" then
    return refuse_unless_silent(trial, "losing", claimed)
  elseif claimed == actual then
    return true
  end
  local move = claimed and core.winning_move(trial.position, true) or nil
  return { claimed = claimed, actual = actual, move = move }
end

---@param position nim.Position
---@return nim.Move?
local function drawing_move(position)
  for move in position:moves() do
    if core.outcome(position:play(move), true) == "D" then
      return move
    end
  end
  return nil
end

function clauses.outcome(trial)
  local position = trial.position
  local actual, claimed = core.outcome(position, true), call(trial, "outcome")
  if claimed ~= "N" and claimed ~= "P" and claimed ~= "D" then
    return refuse_unless_silent(trial, "outcome", claimed)
  elseif claimed == actual then
    return true
  end
  local move = actual == "N" and core.winning_move(position, true)
    or actual == "D" and claimed == "P" and drawing_move(position)
  return { claimed = claimed, actual = actual, move = move or nil }
end

function clauses.grundy(trial)
  local claimed = call(trial, "grundy")
  if not math.type(claimed) then
    return refuse_unless_silent(trial, "grundy", claimed)
  elseif math.type(claimed) ~= "integer" or claimed < 0 then
    claimed = arguments.natural(claimed, "the claim's nim-value at " .. notation.point(trial.point))
  end
  return compare_value(trial.position, claimed)
end

-- A tame position has its normal value in misère play too, but a fickle one swaps 0 and 1.
function clauses.fickle(trial)
  local value = core.grundy(core.in_convention(trial.position, false), true)
  return compare_value(trial.position, value <= 1 and call(trial, "fickle") and value ~ 1 or value)
end

function clauses.period(trial)
  local period, heap = trial.claim.period, trial.point[1]
  local earlier = #trial.point == 1
    and heap - period.period >= period.preperiod
    and trial.family:position({ heap - period.period })
  if not earlier then
    return false
  end
  local value = core.grundy(core.in_convention(earlier, trial.position:is_misere()), true)
  return compare_value(trial.position, value + period.saltus)
end

function clauses.reach(trial)
  local claim, position, kept = trial.claim, trial.position, trial.kept
  local misere = position:is_misere()
  kept.theory = kept.theory or core.lua_theory({ reach = claim.reach, is_misere = misere }, 0)
  for index = 1, #position do
    local component = position[index]
    local options = core.inspect(component, 1).options
    local has_values = not (misere or options.result or options.summable == false)
    local by_values = has_values and (claim.grundy or not claim.losing) and true or false
    -- The components of a sum come again and again.
    local key = #position > 1 and component:key()
    local example = not kept[key] and test_reach(component, kept.theory, by_values)
    if example then
      return example
    elseif key then
      kept[key] = true
    end
  end
  return #position > 0
end

return clauses
