-- What each instruction of Lua 5.4 does to a path. One that jumps returns where to, and under what
-- condition. Loops and returns are in flow.lua.
local bytecode = require "nim.compile.bytecode"
local labels = require "nim.compile.labels"
local numbers = require "nim.compile.numbers"
local outside = require "nim.compile.outside"
local own_tables = require "nim.compile.own_tables"
local tables = require "nim.compile.tables"
local values = require "nim.compile.values"

---@alias nim.Step fun(path: nim.Path, frame: nim.Frame, i: nim.Instruction): integer?, nim.ir.Node?

---@type table<string, nim.Step>
local run = {}

local LIST_BATCH = 256

---Defines an instruction that puts a value in register A.
---@param op string
---@param compute fun(path: nim.Path, frame: nim.Frame, i: nim.Instruction): nim.Symbolic
local function define(op, compute)
  run[op] = function(path, frame, i)
    frame:set(i.a, compute(path, frame, i))
  end
end

---@param path nim.Path
---@param frame nim.Frame
---@param i nim.Instruction
---@return nim.Symbolic
local function constant_c(path, frame, i)
  return outside.value(path, frame.closure.prototype.constants[i.c])
end

---@param path nim.Path
---@param frame nim.Frame
---@param i nim.Instruction
---@return nim.Symbolic
local function constant_b(path, frame, i)
  return outside.value(path, frame.closure.prototype.constants[i.b])
end

---@param path nim.Path
---@param frame nim.Frame
---@param i nim.Instruction
---@return nim.Symbolic
local function register_or_constant_c(path, frame, i)
  return i.k and constant_c(path, frame, i) or frame:get(i.c)
end

-- Metamethods are never compiled, and the others belong to the instruction before them.
for _, op in ipairs({ "MMBIN", "MMBINI", "MMBINK", "EXTRAARG", "VARARGPREP" }) do
  run[op] = function() end
end

-- Loading.

function run.MOVE(path, frame, i)
  frame:set(i.a, path.cells[frame.base + i.b] or path.NIL)
end

define("LOADI", function(path, _, i)
  return path:integer(i.bx - bytecode.LONG_EXCESS)
end)

define("LOADF", function(path, _, i)
  return outside.value(path, i.bx - bytecode.LONG_EXCESS + 0.0)
end)

define("LOADK", function(path, frame, i)
  return outside.value(path, frame.closure.prototype.constants[i.bx])
end)

for op, truth in pairs({ LOADFALSE = false, LOADTRUE = true }) do
  define(op, function(path)
    return outside.value(path, truth)
  end)
end

function run.LFALSESKIP(path, frame, i)
  run.LOADFALSE(path, frame, i)
  return frame.pc + 2
end

function run.LOADNIL(path, frame, i)
  for register = i.a, i.a + i.b do
    frame:set(register, path.NIL)
  end
end

function run.VARARG(_, frame, i)
  frame:set_all(i.a, frame.extra, i.c - 1)
end

-- Upvalues and closures.

define("GETUPVAL", function(_, frame, i)
  return frame:upvalue(i.b)
end)

function run.SETUPVAL(_, frame, i)
  frame:set_upvalue(i.b, frame:get(i.a))
end

define("CLOSURE", function(path, frame, i)
  return values.of_kind(path.graph, frame:new_closure(i.bx))
end)

function run.CLOSE(_, frame, i)
  frame:close(i.a)
end

function run.CALL(path, frame, i)
  local results = path:call(frame:get(i.a), frame:get_all(i.a + 1, i.b - 1))
  frame:set_all(i.a, results, i.c - 1)
end

-- A RETURN of all results follows it.
function run.TAILCALL(path, frame, i)
  frame:set_all(i.a, path:call(frame:get(i.a), frame:get_all(i.a + 1, i.b - 1)), -1)
end

-- Tables.

define("GETTABUP", function(path, frame, i)
  return tables.get(path, frame:upvalue(i.b), constant_c(path, frame, i))
end)

define("GETTABLE", function(path, frame, i)
  return tables.get(path, frame:get(i.b), frame:get(i.c))
end)

define("GETI", function(path, frame, i)
  return tables.get(path, frame:get(i.b), path:integer(i.c))
end)

define("GETFIELD", function(path, frame, i)
  return tables.get(path, frame:get(i.b), constant_c(path, frame, i))
end)

define("SELF", function(path, frame, i)
  local subject, key = frame:get(i.b), register_or_constant_c(path, frame, i)
  frame:set(i.a + 1, subject)
  return tables.get(path, subject, key)
end)

---@param op string
---@param read_place fun(path: nim.Path, frame: nim.Frame, i: nim.Instruction): nim.Symbolic, any
local function define_store(op, read_place)
  run[op] = function(path, frame, i)
    local subject, key = read_place(path, frame, i)
    tables.set(path, subject, key, register_or_constant_c(path, frame, i))
  end
end

define_store("SETTABUP", function(path, frame, i)
  return frame:upvalue(i.a), constant_b(path, frame, i)
end)

define_store("SETTABLE", function(_, frame, i)
  return frame:get(i.a), frame:get(i.b)
end)

define_store("SETI", function(path, frame, i)
  return frame:get(i.a), path:integer(i.b)
end)

define_store("SETFIELD", function(path, frame, i)
  return frame:get(i.a), constant_b(path, frame, i)
end)

define("NEWTABLE", function(path)
  return values.of_kind(path.graph, own_tables.new(path))
end)

function run.SETLIST(path, frame, i)
  local before = i.c + (i.k and frame.closure.prototype.code[frame.pc + 1].ax * LIST_BATCH or 0)
  frame:get(i.a)[1].kind:append_all(path, frame:get_all(i.a + 1, i.b > 0 and i.b or -1), before)
end

define("LEN", function(path, frame, i)
  return path:value(tables.length(path, frame:get(i.b)))
end)

---@param ... string|number
---@return string
local function concatenate(...)
  return table.concat({ ... })
end

define("CONCAT", function(path, frame, i)
  for register = i.a, i.a + i.b - 1 do
    path:cases(frame:get(register), function(case)
      if not (values.is_number(case) or values.is_string(case)) then
        path:fail()
      end
    end)
  end
  return labels.text(path, concatenate, frame:get_all(i.a, i.b))
end)

-- Arithmetic.

---@param path nim.Path
---@param op string
---@param a nim.Symbolic
---@param b nim.Symbolic
---@return nim.Symbolic
local function combine(path, op, a, b)
  return path:pairs_of_cases(a, b, function(left, right)
    return numbers.combine(path, op, left, right)
  end)
end

local ARITHMETIC = {
  ADD = "add",
  SUB = "sub",
  MUL = "mul",
  MOD = "mod",
  POW = "pow",
  DIV = "fdiv",
  IDIV = "div",
  BAND = "band",
  BOR = "bor",
  BXOR = "bxor",
  SHL = "shl",
  SHR = "shr",
}

for name, op in pairs(ARITHMETIC) do
  define(name, function(path, frame, i)
    return combine(path, op, frame:get(i.b), frame:get(i.c))
  end)
  define(name .. "K", function(path, frame, i)
    return combine(path, op, frame:get(i.b), constant_c(path, frame, i))
  end)
end

define("ADDI", function(path, frame, i)
  return combine(path, "add", frame:get(i.b), path:integer(i.c - bytecode.SHORT_EXCESS))
end)

-- Lua writes `x << 3` as `x >> -3`.
define("SHRI", function(path, frame, i)
  local bits = i.c - bytecode.SHORT_EXCESS
  return combine(path, bits < 0 and "shl" or "shr", frame:get(i.b), path:integer(math.abs(bits)))
end)

define("SHLI", function(path, frame, i)
  return combine(path, "shl", path:integer(i.c - bytecode.SHORT_EXCESS), frame:get(i.b))
end)

define("UNM", function(path, frame, i)
  return path:cases(frame:get(i.b), function(case)
    return numbers.negate(path, case)
  end)
end)

define("BNOT", function(path, frame, i)
  return combine(path, "bxor", frame:get(i.b), path:integer(-1))
end)

define("NOT", function(path, frame, i)
  return path:value(path.graph:negate(values.truth(path.graph, frame:get(i.b))))
end)

-- Jumps. A test skips the jump that follows it, unless its result is `k`.

function run.JMP(_, frame, i)
  return frame.pc + 1 + i.ax - bytecode.JUMP_EXCESS
end

---@param op string
---@param test fun(path: nim.Path, frame: nim.Frame, i: nim.Instruction): nim.Symbolic
local function define_test(op, test)
  run[op] = function(path, frame, i)
    local holds = values.truth(path.graph, test(path, frame, i))
    return frame.pc + 2, i.k and path.graph:negate(holds) or holds
  end
end

local IS_FUNCTION = { ["function"] = true, iteration = true }

---Whether two kinds that are not the same might still be, or be called, equal.
---@param a nim.ValueKind
---@param b nim.ValueKind
---@return boolean
local function may_be_alike(a, b)
  if a.sort == "table" and b.sort == "table" then
    return (a.tables or b.tables or a.is_copied or b.is_copied) ~= nil
  elseif a == values.TEXT or b == values.TEXT then
    return a.sort == "string" or b.sort == "string"
  end
  return a.sort == b.sort and a.sort == "userdata" or IS_FUNCTION[a.sort] and IS_FUNCTION[b.sort]
end

---@param path nim.Path
---@param left nim.Symbolic
---@param right nim.Symbolic
---@return nim.Symbolic
local function are_equal(path, left, right)
  local graph = path.graph
  return path:pairs_of_cases(left, right, function(a, b)
    if values.is_number(a) and values.is_number(b) then
      return path:value((select(2, numbers.compare(path, a, b))))
    elseif a.kind == values.BOOLEAN and b.kind == values.BOOLEAN then
      return path:value(graph:make("select", a.node, b.node, graph:negate(b.node)))
    elseif a.kind == b.kind and a.kind ~= values.TEXT and a.node == b.node then
      return path:value(graph.TRUE)
    elseif a.kind == b.kind or may_be_alike(a.kind, b.kind) then
      return path:refuse("compares computed strings, tables or functions")
    end
    return path:value(graph.FALSE)
  end)
end

---@param path nim.Path
---@param left nim.Symbolic
---@param right nim.Symbolic
---@param or_equal boolean
---@return nim.Symbolic
local function is_less(path, left, right, or_equal)
  return path:pairs_of_cases(left, right, function(a, b)
    return numbers.less(path, a, b, or_equal)
  end)
end

define_test("EQ", function(path, frame, i)
  return are_equal(path, frame:get(i.a), frame:get(i.b))
end)

define_test("EQK", function(path, frame, i)
  return are_equal(path, frame:get(i.a), constant_b(path, frame, i))
end)

define_test("EQI", function(path, frame, i)
  return are_equal(path, frame:get(i.a), path:integer(i.b - bytecode.SHORT_EXCESS))
end)

for ending, or_equal in pairs({ T = false, E = true }) do
  define_test("L" .. ending, function(path, frame, i)
    return is_less(path, frame:get(i.a), frame:get(i.b), or_equal)
  end)
  define_test("L" .. ending .. "I", function(path, frame, i)
    return is_less(path, frame:get(i.a), path:integer(i.b - bytecode.SHORT_EXCESS), or_equal)
  end)
  define_test("G" .. ending .. "I", function(path, frame, i)
    return is_less(path, path:integer(i.b - bytecode.SHORT_EXCESS), frame:get(i.a), or_equal)
  end)
end

define_test("TEST", function(_, frame, i)
  return frame:get(i.a)
end)

function run.TESTSET(path, frame, i)
  local value = frame:get(i.b)
  local holds = values.truth(path.graph, value)
  local skips = i.k and path.graph:negate(holds) or holds
  frame:set(i.a, path:choose(skips, path.cells[frame.base + i.a] or path.NIL, value))
  return frame.pc + 2, skips
end

return run
