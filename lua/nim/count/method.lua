-- Chooses between solving, and the automaton of a theorem or of an assumed formula.
local core = require "nim.core"
local errors = require "nim.errors"
local settings = require "nim.settings"

-- Reading a rule takes up to a tenth of this.
local LEAST_SECONDS_TO_TRY = 2
local LEAST_SECONDS_IF_KNOWN = 0.002
local SHARE_OF_SOLVING = 0.06

---@param question nim.Question
---@param seconds number
---@return boolean
local function is_worth_trying(question, seconds)
  local definition = question.family.definition or {}
  if definition.snapshot and definition.snapshot.theorems then
    return seconds > LEAST_SECONDS_IF_KNOWN
  elseif question.formula then
    return seconds > LEAST_SECONDS_TO_TRY * SHARE_OF_SOLVING
  end
  -- A user's theory speaks for the game, right or wrong.
  local is_overruled = not definition.is_built_in and definition.theories and definition.theories[1]
  return seconds > LEAST_SECONDS_TO_TRY and not is_overruled
end

---An automaton is looked for in a share of the time that solving would take, or when that is
---refused.
---@generic T
---@param question nim.Question
---@param seconds number About the least that solving would take.
---@param solve fun(): T
---@param by_automaton fun(seconds: number): T It may give up, as the prover does.
---@return T
return function(question, seconds, solve, by_automaton)
  if not (question.formula or settings.compiles()) then
    return solve()
  end
  local catch = require("nim.prove.refusal").catch
  local found = is_worth_trying(question, seconds)
    and catch(by_automaton, SHARE_OF_SOLVING * seconds)
  if found then
    return found
  end
  local has_run, result, kind = errors.tolerate(solve)
  if has_run or kind ~= "unsolved" then
    return has_run and result or core.throw(result, kind)
  end
  local late, reason = catch(by_automaton, math.huge)
  if not (late or question.formula) and (question.family.definition or {}).is_built_in then
    reason = "the prover finds none for this ready game"
  end
  local opening = question.formula and "The assumption does not help" or "No theorem helps"
  return late or core.throw(("%s. %s: %s"):format(result, opening, reason), kind)
end
