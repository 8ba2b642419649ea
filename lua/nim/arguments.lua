-- Checks of users' arguments. Errors point at the user's line, not at the module's.
local core = require "nim.core"
local sorted_keys = require "nim.sorted_keys"

core.set_folder(debug.getinfo(1, "S").source:match("^(@.*[/\\])") or "")

local arguments = {}

---Refuses an argument, at the user's line.
---@param format string
---@param ... any
---@return any never So that `value or arguments.fail(...)` has the type of the value.
function arguments.fail(format, ...)
  return core.fail(format:format(...), "argument")
end

---An exact integer: an integer, a whole float below 2^53, or a string of digits.
---@type fun(value: any, what: string): integer
arguments.integer = core.integer

---An exact integer that is not negative.
---@type fun(value: any, what: string): integer
arguments.natural = core.natural

---An exact integer that is at least 1.
---@param value any
---@param what string
---@return integer
function arguments.positive(value, what)
  local number = core.integer(value, what)
  if number < 1 then
    arguments.fail("%s must be at least 1, got %d", what, number)
  end
  return number
end

---Checks a value's type.
---@generic T
---@param value T
---@param types string Lua type names with "|" between them, or "any".
---@param what string
---@return T
function arguments.typed(value, types, what)
  if types ~= "any" and not types:find(type(value), 1, true) then
    arguments.fail("%s must be a %s, got %s", what, types:gsub("|", " or a "), type(value))
  end
  return value
end

---Checks a table of options, and returns a copy that later changes cannot reach.
---@param given table? The user's table; nil counts as empty.
---@param known table<string, string> The types that each option may have, as for `typed`.
---@param owner string The function that takes the options.
---@return table
function arguments.options(given, known, owner)
  local copy = {}
  if given == nil then
    return copy
  end
  for name, value in pairs(arguments.typed(given, "table", "the options of " .. owner)) do
    if not known[name] then
      local names = table.concat(sorted_keys(known), ", ")
      arguments.fail("unknown option '%s' for %s; it takes %s", tostring(name), owner, names)
    end
    copy[name] = arguments.typed(value, known[name], ("option '%s' of %s"):format(name, owner))
  end
  return copy
end

return arguments
