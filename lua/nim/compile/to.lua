-- The `to` of a function that is being translated. It reads its arguments as csrc/bind/rules/to.c
-- and csrc/bind/objects/states.c do, and fails where they would raise an error.
local labels = require "nim.compile.labels"
local numbers = require "nim.compile.numbers"
local tables = require "nim.compile.tables"
local values = require "nim.compile.values"

---@class nim.ToKind: nim.ValueKind
---@field shape "heap"|"tuple"
---@field state nim.ir.Node[]
---@field forms table<string, nim.ValueKind>
local To = {}
To.__index = To

---Does something for each number of items that a list may have.
---@param path nim.Path
---@param list nim.Symbolics
---@param action fun(items: nim.Symbolic[])
local function for_each_count(path, list, action)
  if not list.count then
    return action(list)
  end
  local guard = path.guard
  for count = 0, #list do
    path:narrow(path.graph:with("equal", list.count, count))
    if path.guard then
      action(table.move(list, 1, count, 1, {}))
    end
    path.guard = guard
  end
end

---Unlike Lua, `to` refuses a float so large that it may have lost digits.
---@param path nim.Path
---@param value nim.Symbolic
---@return nim.ir.Node
local function exact_integer(path, value)
  local graph, integer = path.graph, numbers.integer(path, value)
  local float = values.find(value, values.FLOAT)
  if float then
    path:fail(graph:both(float.when, graph:make("huge", integer)))
  end
  return integer
end

---@param path nim.Path
---@param items nim.Symbolic[]
---@return nim.ir.Node[]
local function integers(path, items)
  local nodes = {}
  for place, item in ipairs(items) do
    nodes[place] = exact_integer(path, item)
  end
  return nodes
end

---@param path nim.Path
---@param case nim.Case A table.
---@param action fun(items: nim.Symbolic[])
local function with_items(path, case, action)
  if not case.kind:is_array() then
    path:fail()
    return
  end
  local subject = values.of_kind(path.graph, case.kind, case.node)
  local items = tables.unpack(path, subject, path.graph:constant(1), tables.length(path, subject))
  for_each_count(path, items, action)
end

---Does something where a value is a table or a position, and again where it is not.
---@param path nim.Path
---@param value nim.Symbolic
---@param action fun(is_object: boolean)
local function by_sort(path, value, action)
  local graph, guard, is_object = path.graph, path.guard, path.graph.FALSE
  for _, case in ipairs(path:possible(value)) do
    if case.kind.sort == "table" or case.kind.sort == "userdata" then
      is_object = graph:either(is_object, case.when)
    end
  end
  for place, condition in ipairs({ is_object, graph:negate(is_object) }) do
    path:narrow(condition)
    if path.guard then
      action(place == 1)
    end
    path.guard = guard
  end
end

---@generic T
---@param list T[]
---@param more T[]
---@return T[]
local function joined(list, more)
  return table.move(more, 1, #more, #list + 1, table.move(list, 1, #list, 1, {}))
end

---@param path nim.Path
---@param case nim.Case
local function refuse_state(path, case)
  if case.kind.sort == "userdata" then
    path:refuse("moves to a position")
  else
    path:fail()
  end
end

---Reads the arguments from a place on, and goes on with all the parts.
---@param path nim.Path
---@param arguments nim.Symbolic[]
---@param place integer
---@param may_be_lists boolean Whether an argument may be a list of states.
---@param parts nim.ir.Node[][]
---@param finish fun(parts: nim.ir.Node[][])
function To:read(path, arguments, place, may_be_lists, parts, finish)
  if place > #arguments then
    return finish(parts)
  end
  local function go_on(longer)
    self:read(path, arguments, place + 1, may_be_lists, longer, finish)
  end
  local argument = path:possible(arguments[place])
  local has_table = false
  for _, case in ipairs(argument) do
    has_table = has_table or case.kind.sort == "table" or case.kind.sort == "userdata"
  end
  if self.shape == "heap" and not has_table then
    return go_on(joined(parts, { { exact_integer(path, argument) } }))
  end
  path:cases(argument, function(case)
    if self.shape == "heap" and values.is_number(case) then
      return go_on(joined(parts, { { exact_integer(path, { case }) } }))
    elseif case.kind.sort ~= "table" or self.shape == "heap" and not may_be_lists then
      return refuse_state(path, case)
    end
    with_items(path, case, function(items)
      by_sort(path, items[1] or {}, function(is_nested)
        if may_be_lists and (self.shape == "heap" or is_nested) then
          self:read(path, items, 1, false, parts, go_on)
        else
          go_on(joined(parts, { integers(path, items) }))
        end
      end)
    end)
  end)
end

---Goes on with each list of states that some arguments may stand for.
---@param path nim.Path
---@param list nim.Symbolics
---@param name fun(parts: nim.ir.Node[][])
function To:each_reading(path, list, name)
  for_each_count(path, list, function(arguments)
    by_sort(path, arguments[1] or {}, function(is_object)
      if self.shape == "tuple" and arguments[1] and not is_object then
        name({ integers(path, arguments) })
      else
        self:read(path, arguments, 1, true, {}, name)
      end
    end)
  end)
end

---@param path nim.Path
---@param list nim.Symbolics
function To:call(path, list)
  local label = labels.take(path)
  self:each_reading(path, list, function(parts)
    path:emit({ kind = "move", parts = parts, label = label })
  end)
end

---@type table<string, fun(to: nim.ToKind, path: nim.Path, operands: nim.ir.Node[], label: any)>
local forms = {}

---@param name string
---@param count integer Of its operands.
local function define_heap_form(name, count)
  forms[name] = function(to, path, operands, label)
    local is_valid = to.shape == "heap" and #operands >= count
    path:emit(
      is_valid and { kind = name, operands = table.move(operands, 1, count, 1, {}), label = label }
        or { kind = "fail" }
    )
  end
end

define_heap_form("range", 2)
define_heap_form("splits", 1)
define_heap_form("unequal_splits", 1)

function forms.line(to, path, operands, label)
  local is_valid = to.shape == "tuple" and #operands == #to.state
  path:emit(is_valid and { kind = "line", operands = operands, label = label } or { kind = "fail" })
end

function forms.replace(to, path, operands, label)
  local graph, index, state = path.graph, operands[1], to.state
  if to.shape ~= "tuple" or not index then
    path:fail()
    return
  end
  path:fail(
    graph:either(graph:with("less", index, 1), graph:make("less", graph:constant(#state), index))
  )
  for place = 1, #state do
    local entries = joined({ table.unpack(state, 1, place - 1) }, { table.unpack(operands, 2) })
    entries = joined(entries, { table.unpack(state, place + 1) })
    path:emit(
      { kind = "move", parts = { entries }, label = label },
      graph:with("equal", index, place)
    )
  end
end

---@param path nim.Path
---@param _ nim.Case
---@param name any
---@return nim.Symbolic
function To:field(path, _, name)
  if name == "label" then
    return labels.function_value(path)
  elseif not forms[name] then
    return path.NIL
  end
  self.forms[name] = self.forms[name]
    or {
      sort = "function",
      call = function(_, _, list)
        local label = labels.take(path)
        for_each_count(path, list, function(arguments)
          forms[name](self, path, integers(path, arguments), label)
        end)
      end,
    }
  return values.of_kind(path.graph, self.forms[name])
end

---@param shape "heap"|"tuple"
---@param state nim.ir.Node[]
---@return nim.ToKind
return function(shape, state)
  return setmetatable({ sort = "to", shape = shape, state = state, forms = {} }, To)
end
