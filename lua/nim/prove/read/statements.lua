-- Reads a function of the IR as conditions: where each statement is reached, and with what values.
local Expressions = require "nim.prove.read.expressions"
local conditions = require "nim.prove.logic.conditions"
local loops = require "nim.prove.read.loops"
local scopes = require "nim.prove.read.scopes"
local terms = require "nim.prove.logic.terms"
local variables = require "nim.prove.logic.variables"

---States that no theorem can cover: those that reach a scope with a condition true there.
---@class nim.Failure
---@field scope nim.Scope
---@field condition nim.Condition
---@field reason string

---@class nim.Hazard: nim.Risk
---@field scope nim.Scope

---@alias nim.StatementReader fun(into: nim.FunctionReading, scope: nim.Scope, it: nim.ir.Statement)

---@class nim.FunctionReading
---@field expressions nim.Expressions
---@field graph nim.ir.Graph
---@field failures nim.Failure[]
---@field hazards nim.Hazard[]
---@field settings table<nim.ir.Node, { scope: nim.Scope, value: any }[]> Of each variable.
---@field place integer Of the statement in hand.
---@field loop_depth integer? Of the innermost loop, if there is one.
---@field visit nim.StatementReader
local Reading = {}
Reading.__index = Reading

---@param scope nim.Scope
---@param condition nim.Condition
---@param deed string Continues "the rule ...".
function Reading:add_failure(scope, condition, deed)
  if condition ~= conditions.FALSE then
    local failure = { scope = scope, condition = condition, reason = self.expressions:blame(deed) }
    table.insert(self.failures, failure)
  end
end

---An entry less a constant cannot wrap.
---@param risk nim.Risk
---@return boolean
local function is_plainly_safe(risk)
  local key, factor = next(risk.term.factors)
  local is_entry = math.type(key) ~= nil and key < variables.VALUE and factor == 1
  return is_entry
    and next(risk.term.factors, key) == nil
    and risk.low <= risk.term.constant
    and risk.term.constant <= 0
    and risk.high == math.maxinteger
end

---@param scope nim.Scope
---@param risk nim.Risk
function Reading:add_hazard(scope, risk)
  if not is_plainly_safe(risk) then
    table.insert(
      self.hazards,
      { scope = scope, term = risk.term, low = risk.low, high = risk.high }
    )
  end
end

---The meaning of a node that a statement needs. It notes what could go out of range there.
---@param scope nim.Scope
---@param node nim.ir.Node
---@param is_looked_at boolean? Whether its own value must be in range too.
---@return any meaning
function Reading:evaluate(scope, node, is_looked_at)
  local meaning, risks = self.expressions:read(node), {}
  self.expressions:add_risks(node, is_looked_at or false, risks, {})
  for _, risk in ipairs(risks) do
    self:add_hazard(scope, risk)
  end
  return meaning
end

---@type table<string, nim.StatementReader>
local readers = {}

---@param reading nim.FunctionReading
---@param scope nim.Scope
---@param block nim.ir.Statement[]
local function read_block(reading, scope, block)
  for _, statement in ipairs(block) do
    reading.expressions.line, reading.place = statement.line, reading.place + 1
    local read = readers[statement.kind] or reading.visit
    read(reading, scope, statement)
  end
end

readers["if"] = function(reading, scope, statement)
  local condition = reading:evaluate(scope, statement.condition)
  read_block(reading, { outer = scope, level = scope.level, condition = condition }, statement.body)
end

function readers.fail(reading, scope)
  local is_rule = reading.expressions.subject == "the rule"
  local deed = is_rule and "raises an error" or "raises an error, or gives the wrong kind of value"
  reading:add_failure(scope, conditions.TRUE, deed)
end

function readers.store(reading)
  reading.expressions:refuse("builds a list whose length varies")
end

readers.load, readers.sort = readers.store, readers.store

-- The last setting counts. One in a loop is on a way out of it, so it is run in one turn at most.
function readers.set(reading, scope, statement)
  local variable, value = statement.variable, reading:evaluate(scope, statement.value)
  local is_float, settings = variable.type == "float", reading.settings[variable] or {}
  if is_float and (value.bottom ~= 1 or value.is_beyond) then
    reading.expressions:refuse("keeps a fraction from a loop")
  end
  reading.settings[variable] = settings
  table.insert(settings, { scope = scope, value = is_float and value.top or value })
  local function cases(use)
    local holds = conditions.FALSE
    for _, setting in ipairs(settings) do
      local is_set = scopes.ever(setting.scope, conditions.TRUE, variable.level)
      local by_this = scopes.ever(setting.scope, use(setting.value), variable.level)
      holds = conditions.any({ by_this, conditions.all({ holds, conditions.negated(is_set) }) })
    end
    return holds
  end
  reading.expressions.definers[variable] = function()
    if variable.type == "boolean" then
      return cases(function(condition)
        return condition
      end)
    end
    return is_float and { top = terms.unknown(cases), bottom = 1 } or terms.unknown(cases)
  end
end

function readers.loop(reading, scope, loop)
  local turns = loops.read(reading.expressions, reading.graph, loop, function(node, is_looked_at)
    return reading:evaluate(scope, node, is_looked_at)
  end)
  local body = { outer = scope, level = scope.level + 1, turns = turns, place = reading.place }
  reading.loop_depth = math.max(reading.loop_depth or 0, body.level)
  read_block(reading, body, loop.body)
  reading.expressions.line = loop.line
  local goes_on = reading:evaluate(body, loop.goes_on)
  body.condition = loops.is_run(turns, goes_on)
  if turns.is_endless then
    local stops = conditions.all({ turns.is_turn, conditions.negated(goes_on) })
    local never_stops = conditions.negated(conditions.exists({ turns.variable }, stops))
    reading:add_failure(scope, never_stops, "has a loop that does not end")
  end
  if turns.counted then
    reading:add_hazard(
      body,
      { term = turns.counted, low = math.mininteger, high = math.maxinteger }
    )
  end
end

---Reads a function. `visit` gets the statements that name moves or give answers.
---@param subject nim.ir.Function
---@param origin function That it was translated from.
---@param name string Such as "the rule".
---@param visit nim.StatementReader
---@return nim.FunctionReading
return function(subject, origin, name, visit)
  local expressions = Expressions.new(debug.getinfo(origin, "S").short_src, name)
  local reading = { expressions = expressions, graph = subject.graph, visit = visit, place = 0 }
  reading.failures, reading.hazards, reading.settings = {}, {}, {}
  read_block(setmetatable(reading, Reading), { level = 0 }, subject.body)
  return reading
end
