-- The standard functions that a compiled function may call, by their names.
local labels = require "nim.compile.labels"
local math = require "nim.ir.own_math"
local numbers = require "nim.compile.numbers"
local outside = require "nim.compile.outside"
local values = require "nim.compile.values"

---@alias nim.LibraryFunction fun(path: nim.Path, arguments: nim.Symbolics): nim.Symbolics

---What `ipairs` and `pairs` give to a `for`, which counts the places from 1.
---@class nim.Iteration: nim.ValueKind
---@field keys nim.Symbolic? An array of them. Without it, they are the places.
---@field items nim.Symbolic
---@field companion nim.Symbolic Stands for the other two results, which only a `for` may take.

---@type table<string, nim.LibraryFunction>
local library = {}

for _, part in ipairs({ "math", "table" }) do
  for name, action in pairs(require("nim.compile.library." .. part)) do
    library[name] = action
  end
end

local TYPE_NAMES =
  { integer = "number", float = "number", text = "string", to = "userdata", iteration = "function" }

function library.error(path)
  path:fail()
  path.guard = nil
  return {}
end

function library.assert(path, arguments)
  local holds = values.truth(path.graph, path:nth(arguments, 1))
  path:fail(path.graph:negate(holds))
  path:narrow(holds)
  return arguments
end

function library.type(path, arguments)
  local name = path:cases(arguments[1] or path:fail(), function(case)
    return outside.value(path, TYPE_NAMES[case.kind.sort] or case.kind.sort)
  end)
  return { name }
end

function library.tostring(path, arguments)
  local text = path:cases(arguments[1] or path:fail(), function(case)
    return values.is_number(case) and labels.text(path, tostring, { arguments[1] })
      or path:refuse("works on strings")
  end)
  return { text }
end

function library.tonumber(path, arguments)
  if #arguments > 1 then
    return { path:refuse("works on strings") }
  end
  local number = path:cases(arguments[1] or path:fail(), function(case)
    if values.is_string(case) then
      return path:refuse("works on strings")
    end
    return values.is_number(case) and path:value(case.node) or path.NIL
  end)
  return { number }
end

---For the message of an `assert`, which is made even where it is not needed.
library["string.format"] = function(path, arguments)
  local format = path:nth(arguments, 1)
  local text = #format == 1 and format[1].kind.sort == "string" and format[1].kind.value
  if not text or text:gsub("%%[ds%%]", ""):find("%", 1, true) then
    return { path:refuse("calls string.format with more than %%d and %%s") }
  end
  local place = 1
  for letter in text:gsub("%%%%", ""):gmatch("%%(.)") do
    place = place + 1
    path:cases(arguments[place] or path:fail(), function(case)
      if letter == "d" then
        numbers.integer(path, { case })
      elseif not (values.is_number(case) or values.is_string(case)) then
        path:fail()
      end
    end)
  end
  return { labels.text(path, string.format, arguments) }
end

function library.select(path, arguments)
  local which = path:nth(arguments, 1)
  if #which == 1 and which[1].kind.value == "#" then
    return { path:integer(#arguments - 1) }
  end
  local graph, first = path.graph, numbers.integer(path, which)
  local known = graph.known(first)
  if known and known < 0 and known > -#arguments then
    return { table.unpack(arguments, #arguments + known + 1) }
  end
  path:fail(graph:with("less", first, 1))
  if known then
    return { table.unpack(arguments, math.max(1, math.min(known, #arguments)) + 1) }
  end
  local rest =
    { count = graph:with("max", graph:make("sub", graph:constant(#arguments), first), 0) }
  for place = 1, #arguments - 1 do
    rest[place] = {}
    for start = 1, #arguments - place do
      rest[place] =
        path:choose(graph:with("equal", first, start), arguments[start + place], rest[place])
    end
  end
  return rest
end

---@param path nim.Path
---@param keys nim.Symbolic?
---@param items nim.Symbolic
---@return nim.Symbolics
local function iteration(path, keys, items)
  local kind = { sort = "iteration", born = path:new_cells(1), keys = keys, items = items }
  kind.companion = values.of_kind(path.graph, values.LOST)
  return { values.of_kind(path.graph, kind), kind.companion, kind.companion }
end

function library.ipairs(path, arguments)
  return arguments[1] and iteration(path, nil, arguments[1]) or library.error(path, arguments)
end

function library.pairs(path, arguments)
  local subject = path:possible(arguments[1] or path:fail())
  local kind = #subject == 1 and subject[1].kind or {}
  if kind.entries then
    return iteration(path, kind:entries(path, subject[1]))
  elseif kind.listed and kind:known_length(path) == kind.listed then
    local keys = {}
    for place = 1, kind.listed do
      keys[place] = place
    end
    return iteration(path, outside.value(path, keys), subject)
  end
  return { path:refuse("calls pairs on a table whose order is not known beforehand") }
end

return library
