-- The state of a translation as it follows a function: how this place is reached, what each
-- variable holds here, and the statements so far.
local Graph = require "nim.ir.graph"
local guards = require "nim.compile.guards"
local math = require "nim.ir.own_math"
local sorted_keys = require "nim.sorted_keys"
local values = require "nim.compile.values"

---A register, a field of a table that the function makes, or the like. One that is absent is nil.
---@alias nim.Cells table<integer, nim.Symbolic>

---One way of arriving somewhere.
---@class nim.Edge
---@field guard nim.Guard
---@field cells nim.Cells
---@field steps integer? The fewest instructions in which Lua gets here from the head of its loop.

---The body of the function, or of a loop.
---@class nim.OpenBlock
---@field root nim.Guard
---@field body nim.ir.Statement[]
---@field open { guard: nim.Guard, body: table[] }[] The "if"s at its end, inwards.
---@field level integer

---What outlasts an attempt at a translation.
---@class nim.Attempts
---@field unrolled integer The most turns of a loop that are written out.
---@field steps_left number Of all the attempts together.
---@field items_left number That may still be copied from outside.
---@field storage table<nim.Instruction, string> For tables whose keys are not known beforehand.
---@field prototypes table<function, nim.Prototype|false>
---@field has_labels boolean? Of the one that has succeeded.
---@field verdict string? Why the last one stopped: "again", "too large", "put off" or "refused".
---@field place string?
---@field reason string?

---Gives the results of the calls that it knows, and nil for the others.
---@alias nim.Intercept fun(path: nim.Path, callee: nim.ValueKind, list: nim.Symbolics): table?

---@class nim.Path: nim.Edge
---@field graph nim.ir.Graph
---@field guard nim.Guard? Nil where no path arrives.
---@field steps integer
---@field block nim.OpenBlock
---@field attempts nim.Attempts
---@field frame nim.Frame?
---@field last_line integer? Of the function that returned last.
---@field cell_count integer
---@field owners table<integer, integer> For the cell of a field, when its table was born.
---@field kinds table<any, nim.ValueKind> Of the objects outside the function.
---@field NIL nim.Symbolic
---@field spend function
---@field call fun(path: nim.Path, callee: nim.Symbolic, arguments: nim.Symbolics): nim.Symbolics
---@field intercept nim.Intercept?
---@field has_labels boolean? The function has taken to.label.
---@field labels nim.KeptLabels? Unless they are left out.
local Path = {}
Path.__index = Path

-- In nodes, decisions and instructions: about a fifth of a second.
local MOST_STEPS = 60000

-- Where paths part, the cells are copied, and later compared.
local CELLS_PER_STEP = 16

local SCRATCH_CELL = 0

---@param attempts nim.Attempts
---@return nim.Path
function Path.new(attempts)
  local path = { attempts = attempts, cells = {}, cell_count = 1, owners = {}, kinds = {} }
  path.steps = 0
  setmetatable(path, Path)
  local steps = 0
  function path.spend(count)
    steps, attempts.steps_left = steps + (count or 1), attempts.steps_left - (count or 1)
    if steps > MOST_STEPS then
      path:stop("too large", "is too large once its loops and calls are written out")
    elseif attempts.steps_left < 0 then
      path:stop("put off", "takes long to read")
    end
  end
  path.graph = Graph.new(path.spend)
  path.guard = guards.root(path.graph)
  path.block = { root = path.guard, body = {}, open = {}, level = 0 }
  path.NIL = values.of_kind(path.graph, values.NIL)
  return path
end

---Ends the attempt.
---@param verdict string
---@param reason string? Continues "the rule ...".
function Path:stop(verdict, reason)
  local frame = self.frame
  local place = frame and ("%s:%d: "):format(frame.closure.source, frame.line) or ""
  self.attempts.verdict, self.attempts.place, self.attempts.reason = verdict, place, reason
  error(self.attempts)
end

---Counts an entry of a table that is being copied.
function Path:copy_item()
  self.attempts.items_left = self.attempts.items_left - 1
  if self.attempts.items_left < 0 then
    self:stop("put off")
  end
end

---@param count integer
---@return integer first
function Path:new_cells(count)
  self.cell_count = self.cell_count + count
  return self.cell_count - count
end

---Adds a statement for the paths that reach this place, or for those where a condition holds.
---@param statement table
---@param condition nim.ir.Node?
function Path:emit(statement, condition)
  local block, line = self.block, self.frame and self.frame.line or self.last_line or 0
  local guard = guards.narrow(self.graph, self.guard, condition or self.graph.TRUE)
  if not guard then
    return
  end
  local body, open = block.body, {}
  for depth, step in ipairs(guards.between(block.root, guard)) do
    local branch = block.open[depth]
    if not (branch and branch.guard == step) then
      branch, block.open = { guard = step, body = {} }, {}
      local opened = { kind = "if", condition = step.condition, body = branch.body, line = line }
      table.insert(body, opened)
    end
    open[depth], body = branch, branch.body
  end
  statement.line, block.open, body[#body + 1] = line, open, statement
  self.spend()
end

---Leaves to Lua the states that come here, or those where a condition holds.
---@param condition nim.ir.Node?
---@return nim.Symbolic nothing
function Path:fail(condition)
  self:emit({ kind = "fail" }, condition)
  return {}
end

---Gives up on the function, unless this is only the way to a call of `error`.
---@param format string
---@param ... any
---@return nim.Symbolic nothing
function Path:refuse(format, ...)
  local frame = self.frame
  while frame do
    for cell = frame.base, frame.base + frame.closure.prototype.registers - 1 do
      local case = self.cells[cell] and self.cells[cell][1]
      if case and case.kind.name == "error" then
        return self:fail()
      end
    end
    frame = frame.caller
  end
  self:stop("refused", format:format(...))
  return {}
end

---The cases of a value that are possible here.
---@param value nim.Symbolic
---@return nim.Symbolic
function Path:possible(value)
  if #value <= 1 or not self.guard then
    return value
  end
  local possible = {}
  for _, case in ipairs(value) do
    possible[#possible + 1] = self.graph.logic:both(self.guard.truth, case.when.truth) and case
      or nil
  end
  if #possible == 1 then
    return values.of_kind(self.graph, possible[1].kind, possible[1].node)
  end
  return #possible < #value and possible or value
end

---@param cell integer?
---@return nim.Symbolic
function Path:read(cell)
  local value = self:possible(self.cells[cell] or self.NIL)
  if values.find(value, values.LOST) then
    return self:refuse("keeps a table or a function that it made in an earlier turn of a loop")
  end
  return value
end

---@param node nim.ir.Node
---@return nim.Symbolic
function Path:value(node)
  return values.of_node(self.graph, node)
end

---@param integer integer
---@return nim.Symbolic
function Path:integer(integer)
  return self:value(self.graph:constant(integer))
end

---@param value nim.Symbolic
---@return integer? constant
function Path:known_integer(value)
  return #value == 1 and value[1].kind == values.INTEGER and self.graph.known(value[1].node) or nil
end

---@param condition nim.ir.Node
---@param a nim.Symbolic
---@param b nim.Symbolic
---@return nim.Symbolic
function Path:choose(condition, a, b)
  return values.choose(self.graph, condition, a, b)
end

---A copy of this place for the paths where a condition holds, if there may be any.
---@param condition nim.ir.Node
---@return nim.Edge?
function Path:branch(condition)
  local guard, cells = guards.narrow(self.graph, self.guard, condition), {}
  if not guard then
    return nil
  end
  local count = 0
  for cell, value in pairs(self.cells) do
    cells[cell], count = value, count + 1
  end
  self.spend(count // CELLS_PER_STEP)
  return { guard = guard, cells = cells, steps = self.steps }
end

---@param condition nim.ir.Node
function Path:narrow(condition)
  self.guard = guards.narrow(self.graph, self.guard, condition)
end

---Gives this place away, so that no path is left here.
---@return nim.Edge?
function Path:leave()
  local edge = self.guard and { guard = self.guard, cells = self.cells, steps = self.steps }
  self.guard = nil
  return edge
end

---The cells that differ, in rising order.
---@param a nim.Cells
---@param b nim.Cells
---@return integer[]
function Path.differences(a, b)
  local differing = {}
  for _, pair in ipairs({ { a, b }, { b, a } }) do
    for cell, value in pairs(pair[1]) do
      differing[cell] = value ~= pair[2][cell] or nil
    end
  end
  return sorted_keys(differing)
end

---Goes on from where some edges meet, and uses them up.
---@param edges nim.Edge[]
function Path:resume(edges)
  local last = edges[#edges] or {}
  self.guard, self.cells = last.guard, last.cells or {}
  self.steps = last.steps or self.steps
  for index = #edges - 1, 1, -1 do
    local edge, cells = edges[index], self.cells
    local guard, came_by_edge = guards.join(self.graph, edge.guard, self.guard)
    self.guard, self.steps = guard, math.min(self.steps, edge.steps or self.steps)
    for _, cell in ipairs(Path.differences(edge.cells, cells)) do
      cells[cell] = self:choose(came_by_edge, edge.cells[cell] or self.NIL, cells[cell] or self.NIL)
    end
  end
end

---Does something for each case of a value, and gives the results as one value.
---@param value nim.Symbolic
---@param action fun(case: nim.Case): nim.Symbolic?
---@return nim.Symbolic
function Path:cases(value, action)
  value = self:possible(value)
  if #value <= 1 then
    return value[1] and action(value[1]) or {}
  end
  local guard, starts, ends = self.guard, {}, {}
  for index, case in ipairs(value) do
    starts[index] = self:branch(case.when)
  end
  for index, case in ipairs(value) do
    if starts[index] then
      self:resume({ starts[index] })
      local result = action(case) or {}
      self.cells[SCRATCH_CELL] = result
      ends[#ends + 1] = self:leave()
    end
  end
  self:resume(ends)
  local result = self.cells[SCRATCH_CELL]
  self.guard, self.cells[SCRATCH_CELL] = guard, nil
  return result or {}
end

---The same for each pair of cases.
---@param a nim.Symbolic
---@param b nim.Symbolic
---@param action fun(a: nim.Case, b: nim.Case): nim.Symbolic?
---@return nim.Symbolic
function Path:pairs_of_cases(a, b, action)
  return self:cases(a, function(left)
    return self:cases(b, function(right)
      return action(left, right)
    end)
  end)
end

---Puts a value into variables, so that it is computed here and can be read after a loop has ended.
---@param value nim.Symbolic
---@param level integer Of the variables.
---@return nim.Symbolic
function Path:pin(value, level)
  local kinds = {}
  value = self:possible(value)
  for index, case in ipairs(value) do
    kinds[index] = case.kind
  end
  local holder = values.new_holder(self.graph, kinds, level)
  for _, assignment in ipairs(values.assignments(self.graph, holder, value)) do
    self:emit({ kind = "set", variable = assignment.variable, value = assignment.value })
  end
  return holder.value
end

---One of some arguments or results, which is nil if there are fewer.
---@param list nim.Symbolics
---@param place integer
---@return nim.Symbolic
function Path:nth(list, place)
  if not (list.count and list[place]) then
    return list[place] or self.NIL
  end
  local is_there = self.graph:at_most(self.graph:constant(place), list.count)
  return self:choose(is_there, list[place], self.NIL)
end

---The arguments or results that are `a` where the condition holds, and else `b`.
---@param condition nim.ir.Node
---@param a nim.Symbolics
---@param b nim.Symbolics
---@return nim.Symbolics
function Path:choose_list(condition, a, b)
  local graph, chosen = self.graph, {}
  for place = 1, math.max(#a, #b) do
    chosen[place] = self:choose(condition, a[place] or {}, b[place] or {})
  end
  if a.count or b.count or #a ~= #b then
    local count_a, count_b = a.count or graph:constant(#a), b.count or graph:constant(#b)
    chosen.count = graph:make("select", condition, count_a, count_b)
  end
  return chosen
end

---Does something under each of some conditions, which exclude each other and leave no path out,
---and gives the results as one list.
---@param conditions nim.ir.Node[]
---@param action fun(index: integer): nim.Symbolics
---@return nim.Symbolics
function Path:alternatives(conditions, action)
  local starts, ends, results = {}, {}, nil
  for index, condition in ipairs(conditions) do
    starts[index] = self:branch(condition)
  end
  for index, condition in ipairs(conditions) do
    self:resume({ starts[index] })
    local own = self.guard and action(index) or {}
    if self.guard then
      results = results and self:choose_list(condition, own, results) or own
      ends[#ends + 1] = self:leave()
    end
  end
  self:resume(ends)
  return results or {}
end

---The same for each number of items that a list may have.
---@param list nim.Symbolics
---@param action fun(items: nim.Symbolics): nim.Symbolics
---@return nim.Symbolics
function Path:for_each_count(list, action)
  if not list.count then
    return action(list)
  end
  local conditions = {}
  for count = 0, #list do
    conditions[count + 1] = self.graph:with("equal", list.count, count)
  end
  return self:alternatives(conditions, function(index)
    return action(table.move(list, 1, index - 1, 1, {}))
  end)
end

return Path
