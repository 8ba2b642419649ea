-- Runs a long operation on automata so that a chore can be suspended in the middle of it.
local chores = require "nim.chores"
local core = require "nim.core"

---@param make fun(operation: userdata?): any It gives nothing while there is more to do.
---@return any automaton
return function(make)
  local operation = chores.is_running() and core.new_operation() or nil
  local automaton = make(operation)
  while not automaton do
    automaton = make(operation)
  end
  return automaton
end
