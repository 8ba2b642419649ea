-- The kinds of errors. An error is a string; the core keeps its kind beside it.
local core = require "nim.core"

local errors = {}

---The kinds of nim.try, and those that only the module's own code tells apart.
---@alias nim.OwnErrorKind nim.ErrorKind|"horizon"|"work"|"system memory"

-- With these, nothing is wrong with the question or the game.
local IS_LIMIT =
  { time = true, memory = true, ["system memory"] = true, work = true, interrupt = true }

---Raises an error of some kind at the user's line.
---@param kind nim.OwnErrorKind
---@param format string
---@param ... any
---@return any never So that `value or errors.raise(...)` has the type of the value.
function errors.raise(kind, format, ...)
  return core.fail(format:format(...), kind)
end

---Like `pcall` for one result, and it gives the kind. Budgets and Ctrl-C still stop everything.
---@param work function|nim.Game
---@param ... any
---@return boolean succeeded, any result, nim.OwnErrorKind? kind
function errors.tolerate(work, ...)
  local succeeded, result, kind = core.try(work, ...)
  if succeeded then
    return true, result
  elseif IS_LIMIT[kind] then
    core.throw(result, kind)
  end
  return false, result, kind
end

return errors
