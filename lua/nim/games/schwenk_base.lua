-- Schwenk's base is the openings that lose in a take-away game. Each member is the one before, H,
-- plus a step: the least member whose multiple by the factor reaches H. So the base is runs of
-- equal steps. Where a run ends depends on all the runs before it, so they are walked in turn.
local errors = require "nim.errors"
local wide = require "nim.wide"

-- Either limit keeps a walk within about 30 million runs, or a few seconds.
local FACTOR_FOR_ANY_HEAP = 2000000
local MOST_RUNS = 30000000
local MOST_RUNS_BETWEEN_MARKS = 1024

---A member, with all that is needed to go on from it.
---@class nim.SchwenkMember
---@field value integer
---@field step nim.SchwenkMember The step that led to it.

local ONE = { value = 1 }
ONE.step = ONE

---@param member nim.SchwenkMember
---@param factor integer
---@return nim.SchwenkMember
local function successor(member, factor)
  local step = member.step
  if (member.value - 1) // factor >= step.value then
    step = successor(step, factor)
  end
  return { value = member.value + step.value, step = step }
end

---Walks on from the end of a run, until it meets `n` or has passed so many runs. It is `successor`
---for whole runs, with the member and its step kept out of tables for speed.
---@param from nim.SchwenkMember
---@param factor integer
---@param n integer
---@param runs integer
---@return integer? largest The largest member that is at most `n`, if it was reached.
---@return nim.SchwenkMember? last Otherwise, the end of the last run.
local function walk(from, factor, n, runs)
  local value, step, gain = from.value, from.step.value, from.step.step
  for _ = 1, runs do
    if (step - 1) // factor >= gain.value then
      gain = successor(gain, factor)
    end
    step = step + gain.value
    local length, room = factor - (value - 1) // step, (n - value) // step
    if room < length then
      return value + room * step
    end
    value = value + length * step
  end
  return nil, { value = value, step = { value = step, step = gain } }
end

---@param factor integer
---@return fun(n: integer): integer largest_member The largest that is at most `n`, for `n >= 1`.
return function(factor)
  -- The ends of some runs. A small factor has few runs, so it can afford to mark them all.
  local marks = { { value = factor + 1, step = ONE } }
  local spacing = math.min(factor // 16 + 1, MOST_RUNS_BETWEEN_MARKS)

  return function(n)
    if n <= factor then
      return n
    elseif factor > FACTOR_FOR_ANY_HEAP and (n - 1) // factor >= MOST_RUNS then
      local format = "the theory of take_away(%d) is too large for heaps above %d; "
        .. "only a factor of up to %d is solved at any size"
      errors.raise("unsolved", format, factor, MOST_RUNS * factor, FACTOR_FOR_ANY_HEAP)
    end
    local mark = wide.last_where(1, #marks, function(index)
      return marks[index].value <= n
    end)
    while true do
      local largest, last = walk(marks[mark], factor, n, spacing)
      if largest then
        return largest
      end
      mark = mark + 1
      marks[mark] = last
    end
  end
end
