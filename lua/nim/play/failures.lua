-- Sorts the errors of players and of grading into those that a game survives and the rest.
local core = require "nim.core"

local failures = {}

---Raises the failure again if it is the host's: an interrupt, or memory that the system refused.
---After a search that has filled the memory budget, makes room for the players.
---@param failure string
---@param kind nim.OwnErrorKind
---@param position nim.Position What was being worked on.
---@return boolean filled_memory
function failures.absorb(failure, kind, position)
  if kind == "interrupt" or kind == "system memory" then
    core.throw(failure, kind)
  elseif kind ~= "memory" then
    return false
  end
  for index = 1, #position do
    position:game(index):forget()
  end
  return true
end

return failures
