-- Follows a function's code from top to bottom, along all its paths at once, and into each call.
local Frame = require "nim.compile.frame"
local bytecode = require "nim.compile.bytecode"
local for_loops = require "nim.compile.for_loops"
local instructions = require "nim.compile.instructions"
local labels = require "nim.compile.labels"
local library = require "nim.compile.library"
local math = require "nim.ir.own_math"
local rolled_loop = require "nim.compile.rolled_loop"

local flow = {}

-- The instruction that a return leads to.
local RETURNED = math.maxinteger

-- A function that calls itself is written out this deep. States that need more are left to Lua.
local DEEPEST_RECURSION = 40

local IS_TEST = {}
for op in ("EQ LT LE EQK EQI LTI LEI GTI GEI TEST TESTSET"):gmatch("%S+") do
  IS_TEST[op] = true
end

local MAY_LOAD_FUNCTION = { GETFIELD = true, GETTABLE = true, GETUPVAL = true, MOVE = true }

local RESULT_COUNTS = { RETURN0 = 0, RETURN1 = 1 }

---The last instruction up to `last` that jumps back to `head`.
---@param prototype nim.Prototype
---@param head integer
---@param last integer
---@return integer?
local function end_of_loop(prototype, head, last)
  if not prototype.jumps_back then
    prototype.jumps_back = {}
    for pc = 0, prototype.size - 1 do
      local instruction = prototype.code[pc]
      local target = pc + 1 + instruction.ax - bytecode.JUMP_EXCESS
      if instruction.op == "JMP" and target <= pc then
        prototype.jumps_back[target] = prototype.jumps_back[target] or {}
        table.insert(prototype.jumps_back[target], pc)
      end
    end
  end
  local found = nil
  for _, pc in ipairs(prototype.jumps_back[head] or {}) do
    found = pc <= last and pc or found
  end
  return found
end

---@param exits nim.Exits
---@param target integer
---@param edges nim.Edge[]
local function add(exits, target, edges)
  if edges[1] then
    exits[target] = table.move(edges, 1, #edges, #(exits[target] or {}) + 1, exits[target] or {})
  end
end

---@param exits nim.Exits
---@param target integer
---@return nim.Edge[]
local function take(exits, target)
  local edges = exits[target] or {}
  exits[target] = nil
  return edges
end

local follow

---@param path nim.Path
---@param frame nim.Frame
---@param pc integer Of the instruction that prepares it.
---@return nim.Exits, integer finish
local function follow_for(path, frame, pc)
  local code = frame.closure.prototype.code
  local instruction = code[pc]
  local closing, is_numeric = pc + 1 + instruction.bx, instruction.op == "FORPREP"
  local loop = {
    frame = frame,
    control = instruction.a,
    finish = closing + (is_numeric and 1 or 2),
    exits = {},
  }
  function loop.run_body()
    path.steps = path.steps + 1 -- For the instruction that ends a turn.
    local exits = follow(path, frame, pc + 1, closing - 1, false)
    frame.line = instruction.line
    return take(exits, closing), exits
  end
  if is_numeric then
    for_loops.numeric(path, loop)
  else
    for_loops.generic(path, loop, code[closing].c)
  end
  return loop.exits, loop.finish
end

---@param path nim.Path
---@param frame nim.Frame
---@param pc integer
---@param exits nim.Exits
local function follow_instruction(path, frame, pc, exits)
  local instruction = frame.instruction
  if instruction.op == "RETURN" or RESULT_COUNTS[instruction.op] then
    path.steps = path.steps + 1
    frame:keep_results(
      frame:get_all(instruction.a, RESULT_COUNTS[instruction.op] or instruction.b - 1)
    )
    return add(exits, RETURNED, { path:leave() })
  elseif not instructions[instruction.op] then
    path:stop("refused", instruction.op == "TBC" and "has a variable to close" or "is too long")
  end
  frame.pc = pc
  -- A test takes the jump that follows it in the same step.
  local is_part_of_test = instruction.op == "JMP"
    and pc > 0
    and IS_TEST[frame.closure.prototype.code[pc - 1].op]
  path.steps = path.steps + ((is_part_of_test or instruction.op:find("^MMBIN")) and 0 or 1)
  local target, condition = instructions[instruction.op](path, frame, instruction)
  if path.has_labels and MAY_LOAD_FUNCTION[instruction.op] then
    target = labels.skip_call(path, frame, instruction.a)
  end
  if condition and condition ~= path.graph.TRUE then
    add(exits, target --[[@as integer]], { path:branch(condition) })
    path:narrow(path.graph:negate(condition))
  elseif target then
    add(exits, target, { path:leave() })
  end
end

---Follows the paths that are here through some instructions.
---@param path nim.Path
---@param frame nim.Frame
---@param first integer
---@param last integer
---@param is_turn boolean Whether they are a loop's own, so that a jump to the first leaves them.
---@return nim.Exits
function follow(path, frame, first, last, is_turn)
  local prototype, exits, pc = frame.closure.prototype, {}, first
  while pc <= last do
    if exits[pc] then
      add(exits, pc, { path:leave() })
      path:resume(take(exits, pc))
    end
    local head, inner_exits = pc, nil
    frame.instruction, pc = prototype.code[head], head + 1
    frame.line = frame.instruction.line
    local loop_end = path.guard
      and not (is_turn and head == first)
      and end_of_loop(prototype, head, last)
    if loop_end then
      local function turn()
        local turn_exits = follow(path, frame, head, loop_end, true)
        return take(turn_exits, head), turn_exits
      end
      inner_exits, pc =
        rolled_loop(path, { turn = turn, first_free = frame:first_free(head) }), loop_end + 1
    elseif
      path.guard and (frame.instruction.op == "FORPREP" or frame.instruction.op == "TFORPREP")
    then
      inner_exits, pc = follow_for(path, frame, head)
    elseif path.guard then
      path.spend()
      follow_instruction(path, frame, head, exits)
    end
    for target, edges in pairs(inner_exits or {}) do
      add(exits, target, edges)
    end
  end
  add(exits, last + 1, { path:leave() })
  for target in pairs(exits) do
    if target > first and target <= last then
      path:stop("refused", "jumps into a loop")
    end
  end
  return exits
end

---@param path nim.Path
---@param subject function
---@return nim.Closure?
local function closure_of(path, subject)
  local prototypes, info = path.attempts.prototypes, debug.getinfo(subject, "Su")
  if prototypes[subject] == nil then
    prototypes[subject] = bytecode.of(subject) or false
  end
  local upvalues = {}
  for index = 1, info.nups do
    upvalues[index - 1] = { owner = subject, index = index }
  end
  local prototype = prototypes[subject]
  return prototype
      and { sort = "function", prototype = prototype, upvalues = upvalues, source = info.short_src }
    or nil
end

---@param path nim.Path
---@param closure nim.Closure
---@param arguments nim.Symbolics
---@return nim.Symbolics
local function call_closure(path, closure, arguments)
  local depth, caller = 0, path.frame
  while caller do
    depth, caller =
      depth + (caller.closure.prototype == closure.prototype and 1 or 0), caller.caller
  end
  if depth == DEEPEST_RECURSION then
    return { path:fail() }
  end
  local frame = Frame.new(path, closure, arguments)
  path.frame = frame
  local exits = follow(path, frame, 0, closure.prototype.size - 1, false)
  path:resume(take(exits, RETURNED))
  if next(exits) then
    path:stop("refused", "jumps into a loop")
  end
  local results = frame:take_results()
  -- Else the results of every depth would be computed, however early the recursion ends.
  for place, result in ipairs(depth > 0 and results or {}) do
    local is_constant = #result == 1 and (not result[1].node or result[1].node.op == "constant")
    results[place] = is_constant and result or path:pin(result, path.block.level)
  end
  path.frame, path.last_line = frame.caller, frame.line
  return results
end

---@param path nim.Path
---@param kind nim.ValueKind
---@param arguments nim.Symbolics
---@return nim.Symbolics
local function call_kind(path, kind, arguments)
  local results = path.intercept and path.intercept(path, kind, arguments)
  if results then
    return results
  elseif kind.call then
    kind:call(path, arguments)
    return {}
  elseif library[kind.name] then
    return path:for_each_count(arguments, function(counted)
      return library[kind.name](path, counted)
    end)
  end
  local closure = kind.prototype and kind
    or type(kind.value) == "function" and closure_of(path, kind.value)
  if closure then
    return call_closure(path, closure --[[@as nim.Closure]], arguments)
  end
  local what = kind.sort == "function" and "a function in C" or "a game, or another object"
  return { path:refuse("calls %s", kind.name or what) }
end

---@param path nim.Path
---@param callee nim.Symbolic
---@param arguments nim.Symbolics
---@return nim.Symbolics
function flow.call(path, callee, arguments)
  local kinds, conditions = {}, {}
  for _, case in ipairs(path:possible(callee)) do
    if case.kind.sort == "nil" or case.kind.type and case.kind.sort ~= "table" then
      path:fail(case.when)
    else
      kinds[#kinds + 1], conditions[#kinds + 1] = case.kind, case.when
    end
  end
  if #kinds <= 1 then
    return kinds[1] and call_kind(path, kinds[1], arguments) or library.error(path, arguments)
  end
  return path:alternatives(conditions, function(index)
    return call_kind(path, kinds[index], arguments)
  end)
end

return flow
