-- For each statement that names moves, the condition that it names a given one, with no loop left
-- in it. A loop's turn is solved from a target that changes steadily with it.
local evaluate = require "nim.ir.evaluate"
local induction = require "nim.ir.induction"
local math = require "nim.ir.own_math"
local walk = require "nim.ir.walk"

local relation = {}

---@class nim.ir.Naming
---@field statement nim.ir.Statement
---@field around nim.ir.Statement[]
---@field targets nim.ir.Node[][] Variables for the entries of each part that the move leaves.
---@field condition nim.ir.Node? In them and the state. Nil if some loop could not be solved.
---@field replaced table<nim.ir.Node, nim.ir.Node> The variables of the loops, in those too.
---@field assumes nim.ir.Node[] The condition is right only if none of these wraps.

---@alias nim.ir.Equation { named: nim.ir.Node, target: nim.ir.Node }

---@param graph nim.ir.Graph
---@param nodes nim.ir.Node[]
---@return nim.ir.Node
function relation.sum(graph, nodes)
  local sum = graph:constant(0)
  for _, node in ipairs(nodes) do
    sum = graph:make("add", sum, node)
  end
  return sum
end

---That the targets are the state less a positive multiple of a vector, with no entry negative.
---@param graph nim.ir.Graph
---@param naming nim.ir.Naming
---@param targets nim.ir.Node[]
---@return nim.ir.Node?
local function on_line(graph, naming, targets)
  local vector, multiple, most = naming.statement.operands, nil, nil
  for axis, step in ipairs(vector) do
    if (graph.known(step) or 0) > 0 then
      local room = graph:make("div", graph:entry(axis), step)
      multiple = multiple
        or graph:make("div", graph:make("sub", graph:entry(axis), targets[axis]), step)
      most = most and graph:make("min", most, room) or room
    end
  end
  if not (multiple and most) then
    return nil
  end
  -- A larger multiple could wrap round to the targets.
  local holds =
    graph:both(graph:at_most(graph:constant(1), multiple), graph:at_most(multiple, most))
  for axis, step in ipairs(vector) do
    local entry = graph:make("sub", graph:entry(axis), graph:make("mul", multiple, step))
    holds = graph:both(holds, graph:make("equal", entry, targets[axis]))
    holds = graph:both(holds, graph:at_most(graph:constant(0), targets[axis]))
    if (graph.known(step) or -1) < 0 then
      local stride = graph:make("mul", most, step)
      table.insert(naming.assumes, stride)
      table.insert(naming.assumes, graph:make("sub", graph:entry(axis), stride))
    end
  end
  return holds
end

---Makes the targets. Gives what they must equal, and what else must hold of them.
---@param graph nim.ir.Graph
---@param naming nim.ir.Naming
---@return nim.ir.Equation[], nim.ir.Node?
local function describe(graph, naming)
  local statement, operands, one = naming.statement, naming.statement.operands, graph:constant(1)
  local kind, equations, all_named, all_targets = statement.kind, {}, {}, {}
  local shape = statement.parts
    or kind == "line" and { operands }
    or kind == "range" and { { one } }
  for number, part in ipairs(shape or { { one }, { one } }) do
    naming.targets[number] = {}
    for axis, named in ipairs(part) do
      local target = graph:variable("integer", 0)
      naming.targets[number][axis], all_targets[#all_targets + 1] = target, target
      equations[#equations + 1], all_named[#all_named + 1] =
        { named = named, target = target }, named
    end
  end
  local x, y, total = all_targets[1], all_targets[2], relation.sum(graph, all_targets)
  if kind == "move" then
    equations[#equations + 1] = y and { named = relation.sum(graph, all_named), target = total }
      or nil
    return equations, graph.TRUE
  elseif kind == "range" then
    return {}, graph:both(graph:at_most(operands[1], x), graph:at_most(x, operands[2]))
  elseif kind == "line" then
    return {}, on_line(graph, naming, all_targets)
  end
  local holds = graph:both(graph:at_most(one, x), graph:at_most(one, y))
  holds = graph:both(holds, graph:make("less", x, operands[1])) -- So that the sum does not wrap.
  return { { named = operands[1], target = total } },
    kind == "splits" and holds or graph:both(holds, graph:negate(graph:make("equal", x, y)))
end

---The only turn of a loop that could name the move; or if every turn names the same, the first
---that gets to it.
---@param graph nim.ir.Graph
---@param naming nim.ir.Naming
---@param depth integer Of the loop, among the statements around the move.
---@param equations nim.ir.Equation[]
---@return nim.ir.Node? turn
---@return nim.ir.Node[] assumed
local function find_turn(graph, naming, depth, equations)
  local loop, is_constant = naming.around[depth], naming.statement.parts ~= nil
  for _, equation in ipairs(equations) do
    local progression = induction.progression(graph, loop, equation.named)
    local slope = progression and progression.slope
    if progression and slope ~= 0 and slope ~= math.mininteger then
      local gap = graph:with(
        "mul",
        graph:make("sub", equation.target, progression.start),
        slope > 0 and 1 or -1
      )
      return graph:with("div", gap, math.abs(slope)), { equation.named }
    end
    is_constant = is_constant and slope == 0
  end
  local branches = { table.unpack(naming.around, depth + 1) }
  for _, branch in ipairs(branches) do
    is_constant = is_constant and branch.kind == "if"
  end
  local stretch = is_constant and induction.stretch(graph, loop, branches)
  return stretch and stretch.first or nil,
    stretch and { stretch.first, table.unpack(stretch.sides) } or {}
end

---Puts the values that a loop's variables have in that turn.
---@param graph nim.ir.Graph
---@param naming nim.ir.Naming
---@param depth integer
---@param equations nim.ir.Equation[]
---@param replaced table<nim.ir.Node, nim.ir.Node>
---@return nim.ir.Node? has_that_turn
local function solve_turn(graph, naming, depth, equations, replaced)
  local loop = naming.around[depth]
  local last, sides = induction.last_turn(graph, loop)
  local turn, assumed = find_turn(graph, naming, depth, equations)
  if not (last and turn) then
    return nil
  end
  turn = evaluate.substituted(graph, turn, replaced)
  for variable, steady in pairs(induction.variables(graph, loop)) do
    local first = evaluate.substituted(graph, steady.start, replaced)
    replaced[variable] = graph:make("add", first, graph:with("mul", turn, steady.slope))
  end
  for _, list in ipairs({ { last }, sides, assumed }) do
    table.move(list, 1, #list, #naming.assumes + 1, naming.assumes)
  end
  local is_reached = graph:at_most(turn, evaluate.substituted(graph, last, replaced))
  return graph:both(graph:at_most(graph:constant(0), turn), is_reached)
end

---@param graph nim.ir.Graph
---@param naming nim.ir.Naming
---@return nim.ir.Node?
local function find_condition(graph, naming)
  local equations, own = describe(graph, naming)
  local holds, replaced = own and graph.TRUE, {}
  naming.replaced = replaced
  for depth, outer in ipairs(naming.around) do
    local condition = outer.kind == "if" and evaluate.substituted(graph, outer.condition, replaced)
      or solve_turn(graph, naming, depth, equations, replaced)
    holds = holds and condition and graph:both(holds, condition)
  end
  for _, equation in ipairs(holds and equations or {}) do
    local named = evaluate.substituted(graph, equation.named, replaced)
    holds = graph:both(holds, graph:make("equal", named, equation.target))
  end
  return holds
    and graph:both(holds, evaluate.substituted(graph, own --[[@as nim.ir.Node]], replaced))
end

---Fills in the targets and the condition of a naming.
---@param graph nim.ir.Graph
---@param naming nim.ir.Naming
---@return nim.ir.Naming
function relation.solved(graph, naming)
  if not naming.targets then
    naming.targets, naming.assumes = {}, {}
    local condition = find_condition(graph, naming)
    naming.condition = condition and condition.level == 0 and condition or nil
  end
  return naming
end

---The condition of a naming for these targets.
---@param graph nim.ir.Graph
---@param naming nim.ir.Naming It must have one.
---@param parts nim.ir.Node[][]
---@param replaced table<nim.ir.Node, nim.ir.Node>? For other leaves.
---@return nim.ir.Node
function relation.applied(graph, naming, parts, replaced)
  replaced = replaced or {}
  for number, part in ipairs(naming.targets) do
    for axis, target in ipairs(part) do
      replaced[target] = parts[number][axis]
    end
  end
  return evaluate.substituted(graph, naming.condition, replaced)
end

---The statements that name moves, which are not solved yet; and those that fail or loop.
---@param subject nim.ir.Function
---@return nim.ir.Naming[] namings, nim.ir.Naming[] failures, nim.ir.Statement[] loops
function relation.statements(subject)
  local namings, failures, loops = {}, {}, {}
  walk.statements(subject.body, function(statement, around)
    local list = (statement.parts or statement.operands) and namings
      or statement.kind == "fail" and failures
    if list then
      list[#list + 1] = { statement = statement, around = { table.unpack(around) } }
    end
    loops[#loops + 1] = statement.kind == "loop" and statement or nil
  end)
  return namings, failures, loops
end

local MOST_CHOICES = 3

---A minimum, a maximum or a choice that changes with a loop, among the terms of what a move leaves.
---@param graph nim.ir.Graph
---@param statement nim.ir.Statement
---@return nim.ir.Node?
local function find_choice(graph, statement)
  local found = nil
  for _, part in ipairs(statement.parts or {}) do
    for _, entry in ipairs(part) do
      for term in pairs(induction.combination(graph, entry).terms) do
        local is_choice = term.level > 0
          and (term.op == "min" or term.op == "max" or term.op == "select")
        found = is_choice and (not found or term.id > found.id) and term or found
      end
    end
  end
  return found
end

---@param graph nim.ir.Graph
---@param naming nim.ir.Naming
---@param choices integer That may still be split.
---@param solved nim.ir.Naming[]
local function add_solved(graph, naming, choices, solved)
  local choice = not relation.solved(graph, naming).condition
    and choices > 0
    and find_choice(graph, naming.statement)
  if not choice then
    solved[#solved + 1] = naming
    return
  end
  local a, b = choice[#choice - 1], choice[#choice]
  local takes_a = choice.op == "select" and choice[1]
    or choice.op == "min" and graph:make("less", a, b)
    or graph:make("less", b, a)
  for _, case in ipairs({ { takes_a, a }, { graph:negate(takes_a), b } }) do
    local statement, around, replaced =
      { kind = "move", parts = {}, label = naming.statement.label },
      { table.unpack(naming.around) },
      { [choice] = case[2] }
    for number, part in ipairs(naming.statement.parts) do
      statement.parts[number] = {}
      for axis, entry in ipairs(part) do
        statement.parts[number][axis] = evaluate.substituted(graph, entry, replaced)
      end
    end
    table.insert(around, { kind = "if", condition = case[1] })
    local one_case = { statement = statement, around = around }
    add_solved(graph, one_case, choices - 1, solved)
  end
end

---Solves some namings. One whose targets have a `min` or the like may become one for each case.
---@param graph nim.ir.Graph
---@param namings nim.ir.Naming[]
---@return nim.ir.Naming[]
function relation.all_solved(graph, namings)
  local solved = {}
  for _, naming in ipairs(namings) do
    add_solved(graph, naming, MOST_CHOICES, solved)
  end
  return solved
end

---Each order of some items.
---@generic T
---@param items T[]
---@return T[][]
function relation.orders(items)
  local orders = { {} }
  for count, item in ipairs(items) do
    local longer = {}
    for _, order in ipairs(orders) do
      for place = 1, count do
        longer[#longer + 1] = { table.unpack(order) }
        table.insert(longer[#longer], place, item)
      end
    end
    orders = longer
  end
  return orders
end

return relation
