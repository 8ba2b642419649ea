-- Work that is worth trying, but not worth waiting for.
local nim = require "nim"
local terminal = require "nimber.terminal"

local patience = {}

-- One value out of reach foretells more of them, so it leaves a run only these seconds.
local PATIENCE_AFTER_A_MISS = 0.2

-- The seconds that each position still gets once a run's patience is spent.
local LAST_PATIENCE = 0.02

-- A tuple with this many states below it is solved by a formula at once, or not in time.
local HUGE_TUPLE = 3e7
local HUGE_TUPLE_SECONDS, HUGE_TUPLE_BYTES = 0.1, 32 << 20

---The result of a call under other settings, or nil and the kind of its error. Ctrl-C goes through.
---@generic T
---@param changes nim.Settings
---@param work fun(...): T
---@param ... any
---@return T?, string?
local function try_with(changes, work, ...)
  local settings = nim.configure(changes)
  local finished, result, kind = nim.try(work, ...)
  nim.configure(settings)
  if finished then
    return result, nil
  elseif terminal.was_interrupted() then
    error(result, 0)
  end
  return nil, kind
end

---Roughly how many states lie below the largest part of a position.
---@param position nim.Position
---@return number size
---@return boolean has_huge_tuple
local function size_of(position)
  local largest, has_huge_tuple = 0.0, false
  for _, state in ipairs(position:states()) do
    local size = 1.0
    for _, entry in ipairs(type(state) == "table" and state or { state }) do
      size = size * (1.0 + (math.type(entry) and math.abs(entry) or #entry))
    end
    largest = math.max(largest, size)
    has_huge_tuple = has_huge_tuple or type(state) == "table" and #state > 1 and size > HUGE_TUPLE
  end
  return largest, has_huge_tuple
end

---@param seconds number
---@param has_huge_tuple boolean
---@return nim.Settings
local function budgets_for(seconds, has_huge_tuple)
  local settings = nim.configure {}
  local budgets = { seconds = math.min(settings.seconds, math.max(seconds, LAST_PATIENCE)) }
  if has_huge_tuple then
    budgets.seconds = math.min(budgets.seconds, HUGE_TUPLE_SECONDS)
    budgets.memory = math.min(settings.memory, nim.memory() + HUGE_TUPLE_BYTES)
  end
  return budgets
end

---A function that gives the nim-values within reach. A theorem may give the outcome where the
---nim-value needs a hopeless search, or is not defined.
---@param seconds number The time that a run may waste on values which it then drops.
---@return fun(position: nim.Position, outcome: string): integer?
function patience.for_grundy(seconds)
  local hopeless = math.huge
  return function(position, outcome)
    local is_zero = outcome == "P" and not position:is_misere()
    local size, has_huge_tuple = size_of(position)
    if (seconds <= 0 or has_huge_tuple) and not is_zero and size >= hopeless then
      return nil
    end
    local started = terminal.clock()
    local value, kind = try_with(budgets_for(seconds, has_huge_tuple), position.grundy, position)
    if not value then
      seconds = seconds - (terminal.clock() - started)
    end
    if kind == "time" or kind == "memory" then
      hopeless = math.min(hopeless, size / 2)
      seconds = math.min(seconds, PATIENCE_AFTER_A_MISS)
    end
    return value
  end
end

return patience
