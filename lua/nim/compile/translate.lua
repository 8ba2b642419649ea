-- From one of a game's Lua functions to the IR, for states of one length.
local Path = require "nim.compile.path"
local errors = require "nim.errors"
local flow = require "nim.compile.flow"
local math = require "nim.ir.own_math"
local new_to = require "nim.compile.to"
local outside = require "nim.compile.outside"
local prune = require "nim.ir.prune"
local values = require "nim.compile.values"

---"labels" is the rule, with its labels kept.
---@alias nim.Clause "rule"|"simplify"|"result"|"horizon"|"labels"

---How a function that is not one of a game's is read. It is called with the entries alone.
---@class nim.OtherClause
---@field name string For messages.
---@field read_result fun(path: nim.Path, result: nim.Symbolic)
---@field intercept nim.Intercept?

-- Where a function comes out too large, the next of these is tried.
local TURNS_WRITTEN_OUT = { 64, 8, 1 }

local OUTCOMES = { P = 0, N = 1, D = 2 }

---What the core makes of the first result of each clause.
---@type table<nim.Clause, fun(path: nim.Path, result: nim.Symbolic)>
local read_result = {}

function read_result.rule(path, result)
  path:cases(result, function(case)
    if case.kind.sort == "table" then
      path:fail() -- It is a mistake unless the rule has also named a move.
    end
  end)
end

function read_result.simplify() end

function read_result.result(path, result)
  path:cases(result, function(case)
    local outcome = case.kind.sort == "string" and OUTCOMES[case.kind.value]
    path:emit(
      outcome and { kind = "answer", value = path.graph:constant(outcome) } or { kind = "fail" }
    )
  end)
end

function read_result.horizon(path, result)
  path:emit({ kind = "answer", value = path.graph:constant(1) }, values.truth(path.graph, result))
end

---@param attempts nim.Attempts
---@param subject function
---@param clause nim.Clause|nim.OtherClause
---@param shape "heap"|"tuple"
---@param length integer
---@return nim.ir.Function
local function attempt(attempts, subject, clause, shape, length)
  local path, state, arguments = Path.new(attempts), {}, {}
  path.call, path.intercept = flow.call, type(clause) == "table" and clause.intercept or nil
  path.labels = clause == "labels" and { cell = path:new_cells(1), recipes = {} } or nil
  clause = path.labels and "rule" or clause
  for number = 1, length do
    state[number] = path.graph:entry(number)
    arguments[number] = path:value(state[number])
  end
  if clause == "rule" or clause == "simplify" then
    table.insert(arguments, 1, values.of_kind(path.graph, new_to(shape, state)))
  end
  local results = path:call(outside.value(path, subject), arguments)
  if path.guard then
    local read = read_result[clause] or clause.read_result
    read(path, path:nth(results, 1))
  end
  -- Until here constants wrap as Lua has them do. In an analysis, that would be a mistake.
  path.graph.has_wrapped = false
  path.graph.spend = function() end
  path.graph.logic.spend = path.graph.spend
  local made = prune({ graph = path.graph, shape = shape, length = length, body = path.block.body })
  made.labels, attempts.has_labels = path.labels, path.has_labels
  return made
end

---@param subject function
---@param clause nim.Clause|nim.OtherClause
---@param shape string "heap" or "tuple".
---@param length integer
---@param most_items number? Of tables outside the function, which it may copy.
---@param keeps_loops boolean? Only loops of a few turns are written out.
---@param most_steps number?
---@return nim.ir.Function? translation
---@return string? reason With the place. Without either, it needs more items or steps.
---@return boolean? has_labels
return function(subject, clause, shape, length, most_items, keeps_loops, most_steps)
  local attempts = { storage = {}, prototypes = {}, steps_left = most_steps or math.huge }
  local size = keeps_loops and 2 or 1
  local name = type(clause) == "table" and clause.name or clause
  repeat
    attempts.unrolled, attempts.items_left = TURNS_WRITTEN_OUT[size], most_items or math.huge
    local succeeded, result = errors.tolerate(attempt, attempts, subject, clause, shape, length)
    if succeeded then
      return result, nil, attempts.has_labels
    elseif result ~= attempts then
      return nil, ("the %s could not be read: %s"):format(name, result)
    elseif attempts.verdict == "put off" then
      return nil
    end
    size = size + (attempts.verdict == "too large" and 1 or 0)
  until attempts.verdict == "refused" or size > #TURNS_WRITTEN_OUT
  return nil, ("%sthe %s %s"):format(attempts.place, name, attempts.reason)
end
