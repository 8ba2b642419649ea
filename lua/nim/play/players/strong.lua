-- Solves where it can in its time, and otherwise plays its best guess.
local Parts = require "nim.think.parts"
local Resister = require "nim.play.resister"
local Thought = require "nim.think.thought"
local checks = require "nim.play.checks"
local core = require "nim.core"
local failures = require "nim.play.failures"

-- Of its time. After the solver's first turn it guesses, and then the solver has any time left.
local END_OF_FIRST_TURN, GUESSING_TURN = 0.4, 0.05
local END_OF_SHORT_TURN = 0.15 -- Where the solver has no short cut, and games are slow to play out.
local END_OF_THINKING = 0.96 -- The rest is for a slice that is late.

-- It leaves the other half of an allowance for freeing memory, and for a busy machine.
local SHARE_OF_ALLOWANCE = 0.5

local IS_SURVIVED = { time = true, memory = true, unsolved = true, horizon = true }

---Runs a part of the thinking, and stops even a rule that is in the middle of a call.
---@param thought nim.Thought
---@param method function
---@param deadline number
---@param last_moment number
---@return boolean has_run
local function work_until(thought, method, deadline, last_moment)
  local has_run, _, failure, kind =
    core.attempt(last_moment - core.clock(), method, thought, deadline)
  if not (has_run or IS_SURVIVED[kind]) then
    core.throw(failure, kind)
  elseif not has_run then
    failures.absorb(failure, kind, thought.position)
  end
  return has_run
end

---@param position nim.Position
---@param seconds number
---@param rng nim.Rng
---@param resister nim.Resister
---@return nim.Move? move, boolean is_certain
local function choose(position, seconds, rng, resister)
  local began = core.clock()
  local last_moment = began + seconds
  local thought <close> = Thought.new(position, true, function()
    return rng(1, math.maxinteger)
  end)
  thought:move() -- So that there is one, however the rest goes.
  local finish = began + END_OF_THINKING * seconds
  local share = Parts.is_opaque(position) and END_OF_SHORT_TURN or END_OF_FIRST_TURN
  local may_solve = work_until(thought, thought.solve, began + share * seconds, last_moment)
  while
    thought:can_guess()
    and not (may_solve and thought:has_good_guess())
    and core.clock() < finish
  do
    work_until(
      thought,
      thought.guess,
      math.min(finish, core.clock() + GUESSING_TURN * seconds),
      last_moment
    )
  end
  if may_solve and not thought.outcome and core.clock() < finish then
    work_until(thought, thought.solve, finish, last_moment)
  end
  local outcome = thought.outcome
  local hardest = (outcome == "P" or outcome == "D")
    and resister:move(position, outcome, rng, last_moment - core.clock())
  return hardest or thought:move(), outcome ~= nil
end

---@type nim.Strategy
return {
  options = { seconds = "number" },
  make = function(options)
    local seconds, resister = checks.seconds(options.seconds or 1, "seconds"), Resister.new()
    return function(position, rng)
      local allowed = math.min(core.seconds_left(), (select(2, core.get_settings())))
      local own = math.min(seconds, SHARE_OF_ALLOWANCE * allowed, 1e9)
      return choose(position, own, rng or math.random, resister)
    end
  end,
}
