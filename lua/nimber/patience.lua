-- Work that is worth trying, but not worth waiting for.
local nim = require "nim"
local terminal = require "nimber.terminal"

local patience = {}

-- The seconds that each position still gets once a run's patience is spent.
local LAST_PATIENCE = 0.02

---The result of a call, or nil and the kind of its error. Ctrl-C goes through.
---@generic T
---@param seconds number
---@param work fun(...): T
---@param ... any
---@return T?, string?
function patience.try(seconds, work, ...)
  local settings = nim.configure {}
  nim.configure { seconds = math.min(settings.seconds, seconds) }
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
---@return number
local function size_of(position)
  local largest = 0.0
  for _, state in ipairs(position:states()) do
    local size = 1.0
    for _, entry in ipairs(type(state) == "table" and state or { state }) do
      size = size * (1.0 + (type(entry) == "string" and #entry or math.abs(entry)))
    end
    largest = math.max(largest, size)
  end
  return largest
end

---A function that gives the nim-values within reach. A theorem may give the outcome where the
---nim-value needs a hopeless search, or is not defined.
---@param seconds number The time that a run may waste on values which it then drops.
---@return fun(position: nim.Position, outcome: string): integer?
function patience.for_grundy(seconds)
  local hopeless = math.huge
  return function(position, outcome)
    local is_zero = outcome == "P" and not position:is_misere()
    if seconds <= 0 and not is_zero and size_of(position) >= hopeless then
      return nil
    end
    local started = terminal.clock()
    local value, kind = patience.try(math.max(seconds, LAST_PATIENCE), position.grundy, position)
    if not value then
      seconds = seconds - (terminal.clock() - started)
    end
    if kind == "time" or kind == "memory" then
      hopeless = math.min(hopeless, size_of(position) / 2)
    end
    return value
  end
end

return patience
