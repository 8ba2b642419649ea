-- nim.think: a question that is answered in steps.
local Thought = require "nim.think.thought"
local arguments = require "nim.arguments"
local checks = require "nim.play.checks"
local core = require "nim.core"

---@class nim.ThinkOptions
---@field guess? number The share of the time that goes into a best guess: 0.1 by default.
---@field prove? boolean False never looks for a theorem, which can make a step longer.
---@field seed? integer For the guess.

local OPTIONS = { guess = "number", prove = "boolean", seed = "number|string" }
local USUAL_SHARE = 0.1

-- Guessing disturbs the solver's tables, which a quick question would not make up for. So it begins
-- only once its share has come to this.
local SECONDS_FORGONE = 0.02
local LONGEST_TURN = 0.01

-- With more, a cycle of Lua's collector would make a step late.
local MOST_MOVES_HELD = 10000

---@class nim.Job
local Job = {}

local JOB = { __index = Job, __name = "nim.Job", __metatable = "nim.Job" }

---@class nim.JobState
---@field thought nim.Thought
---@field share number
---@field solving number Seconds so far.
---@field guessing number
---@field is_stepping boolean?

---@type table<nim.Job, nim.JobState>
local state_of = setmetatable({}, { __mode = "k" })

---@param job any
---@return nim.JobState
local function checked(job)
  return state_of[job]
    or arguments.fail(
      "expected a job, got %s; methods are called with a colon, as in job:step(0.004)",
      type(job)
    )
end

---@param state nim.JobState
---@param seconds number
local function take_turns(state, seconds)
  local thought, now = state.thought, core.clock()
  local deadline = now + seconds
  repeat
    local began = now
    local owed = state.share * (state.solving + state.guessing) - state.guessing - SECONDS_FORGONE
    if owed > 0 and thought:can_guess() then
      thought:guess(math.min(deadline, now + owed), MOST_MOVES_HELD)
      now = core.clock()
      state.guessing = state.guessing + now - began
    else
      thought:solve(math.min(deadline, now + LONGEST_TURN))
      now = core.clock()
      state.solving = state.solving + now - began
    end
  until thought.outcome or now >= deadline
end

---Works for so many seconds, or until it is finished. Any step gets a little further.
---@param seconds number
---@return boolean is_finished
function Job:step(seconds)
  local state = checked(self)
  if type(seconds) ~= "number" or seconds < 0 or seconds ~= seconds then
    arguments.fail("job:step takes a number of seconds, from 0 up; got %s", tostring(seconds))
  elseif state.is_stepping then
    arguments.fail("a job is stepped from the rule that it runs")
  elseif not state.thought.outcome then
    state.is_stepping = true
    local has_run, failure, kind = core.try(core.within_budget, take_turns, state, seconds)
    state.is_stepping = false
    if not has_run then
      core.throw(failure, kind)
    end
  end
  return state.thought.outcome ~= nil
end

---The best move so far, which is always legal; nil only where no move is left. Once the job is
---finished it wins, or holds the draw, if any move does.
---@return nim.Move?
function Job:move()
  return checked(self).thought:move()
end

---The outcome, or nil until the job is finished.
---@return "N"|"P"|"D"|nil
function Job:outcome()
  return checked(self).thought.outcome
end

function JOB.__tostring(job)
  local thought = state_of[job].thought
  return ("job on %s: %s"):format(thought.position, thought.outcome or "not finished")
end

---A job that solves a position in steps, and has a move ready all the while.
---@param position nim.Position
---@param given nim.ThinkOptions?
---@return nim.Job
return function(position, given)
  checks.position(position, "the first argument of nim.think")
  local options = arguments.options(given, OPTIONS, "nim.think")
  local share = options.guess or USUAL_SHARE
  if not (share >= 0 and share < 1) then
    arguments.fail("option 'guess' of nim.think must be from 0 to below 1, got %s", share)
  end
  local seed = arguments.integer(options.seed or 1, "option 'seed' of nim.think")
  local job = setmetatable({}, JOB)
  state_of[job] = {
    thought = Thought.new(position, options.prove ~= false, function()
      return seed
    end),
    share = share,
    solving = 0,
    guessing = 0,
  }
  return job
end
