-- From conditions to automata, in one numeration and with either kind of automaton.
local conditions = require "nim.prove.logic.conditions"
local core = require "nim.core"
local in_steps = require "nim.prove.logic.in_steps"
local linear = require "nim.prove.logic.linear"
local readers = require "nim.prove.logic.readers"
local refusal = require "nim.prove.refusal"
local sorted_keys = require "nim.sorted_keys"
local variables = require "nim.prove.logic.variables"

---Tuples of natural numbers. The automaton accepts their greedy digits, after any number of leading
---zeros, and no other digits on these tracks. It does not read other tracks.
---@class nim.Set
---@field automaton nim.Automaton
---@field variables integer[] Rising.

---@alias nim.Ranges table<integer, { low: integer, high: integer }> By variable.

---@class nim.Sets
---@field numeration nim.Numeration
---@field of_atom fun(atom: userdata): any An automaton of its kind.
---@field atoms table<string, nim.Set> On the tracks from 0.
---@field known table<nim.Condition, nim.Set>
---@field has_solution fun(self: nim.Sets, condition: nim.Condition, ranges: nim.Ranges): boolean
local Sets = {}
Sets.__index = Sets

-- An automaton that compares a sum with a constant has a state for each smaller sum. Above this,
-- the constant is spelt out on a track of its own.
local LARGEST_CONSTANT = 512
local LARGEST_FACTOR = 1 << 16
local MOST_VARIABLES = 48

---@param numeration nim.Numeration
---@param of_atom fun(atom: userdata): nim.AnyAutomaton
---@param class table A class that inherits from this one.
---@return any
function Sets.new(numeration, of_atom, class)
  local known = setmetatable({}, { __mode = "k" })
  return setmetatable(
    { numeration = numeration, of_atom = of_atom, atoms = {}, known = known },
    class
  )
end

---@param set nim.Set
---@param names table<integer, integer> For the variables that change.
---@return nim.Set
function Sets.renamed(set, names)
  local tracks, list, changes = {}, {}, false
  for place, variable in ipairs(set.variables) do
    list[place] = names[variable] or variable
    tracks[variable], changes = list[place], changes or list[place] ~= variable
    assert(place == 1 or list[place - 1] < list[place], "the tracks would change their order")
  end
  return changes and { automaton = set.automaton:renamed(tracks), variables = list } or set
end

---A set for an automaton on the tracks from 0.
---@param automaton nim.AnyAutomaton
---@param list integer[] Rising.
---@return nim.Set
function Sets.placed(automaton, list)
  local tracks = {}
  for place, variable in ipairs(list) do
    tracks[place - 1] = variable
  end
  return { automaton = automaton:renamed(tracks), variables = list }
end

---Leaves out the words that do not have greedy digits for a variable.
---@param automaton nim.AnyAutomaton
---@param variable integer
---@return any automaton
function Sets:with_greedy(automaton, variable)
  if not self.numeration.is_ostrowski then
    return automaton
  elseif not self.atoms.greedy then
    local reader = readers.greedy(self.numeration)
    local atom = core.column_atom(self.numeration, { 1 }, reader.step, reader.accepts)
    self.atoms.greedy = { automaton = self.of_atom(atom), variables = { 0 } }
  end
  return automaton:join("and", Sets.renamed(self.atoms.greedy, { [0] = variable }).automaton)
end

---@param name string
---@param factors table<any, integer> By variable.
---@param make fun(weights: integer[]): userdata
---@return nim.Set
function Sets:atom(name, factors, make)
  local list, weights = sorted_keys(factors), {}
  for place, variable in ipairs(list) do
    weights[place] = factors[variable]
  end
  local key = name .. ": " .. table.concat(weights, " ")
  if not self.atoms[key] then
    local automaton = self.of_atom(make(weights))
    for track = 0, #list - 1 do
      automaton = self:with_greedy(automaton, track)
    end
    self.atoms[key] = { automaton = automaton, variables = {} }
  end
  return Sets.placed(self.atoms[key].automaton, list)
end

---@param term nim.Term
---@param is_equation boolean
---@return nim.Set
function Sets:linear(term, is_equation)
  local constant = term.constant
  if math.abs(constant) > LARGEST_CONSTANT then
    local spelt, reader = variables.natural(), readers.constant(self.numeration, math.abs(constant))
    term =
      linear.add_multiple(linear.plus(term, -constant), constant > 0 and 1 or -1, linear.of(spelt))
    local is_spelt = self:of(conditions.columns(reader, { [spelt] = 1 }))
    return self:without(self:join(self:linear(term, is_equation), "and", is_spelt), spelt)
  end
  for _, factor in pairs(term.factors) do
    if math.abs(factor) > LARGEST_FACTOR then
      refusal.raise("the factor %d is too large for an automaton", math.abs(factor))
    end
  end
  return self:atom((is_equation and "= " or "<= ") .. constant, term.factors, function(weights)
    return core.linear_atom(self.numeration, weights, -constant, is_equation)
  end)
end

---The same tuples, with any values for more variables.
---@param set nim.Set
---@param more integer[]
---@param is_kept_greedy boolean? By an automaton that it is about to be intersected with.
---@return nim.Set
function Sets:widened(set, more, is_kept_greedy)
  local automaton, has = set.automaton, {}
  for _, variable in ipairs(set.variables) do
    has[variable] = true
  end
  for _, variable in ipairs(more) do
    if not (has[variable] or is_kept_greedy) then
      automaton = self:with_greedy(automaton, variable)
    end
    has[variable] = true
  end
  local list = sorted_keys(has)
  if #list > MOST_VARIABLES then
    refusal.raise("a condition has over %d variables", MOST_VARIABLES)
  end
  return { automaton = automaton, variables = list }
end

---@param left nim.Set
---@param connective nim.Connective
---@param right nim.Set
---@return nim.Set
function Sets:join(left, connective, right)
  left = self:widened(left, right.variables, connective == "and")
  if connective == "or" or connective == "differ" then
    right = self:widened(right, left.variables)
  end
  local automaton = in_steps(function(operation)
    return left.automaton:join(connective, right.automaton, operation)
  end)
  return { automaton = automaton, variables = left.variables }
end

---@param set nim.Set
---@param dropped integer
---@return nim.Set
function Sets.without(_, set, dropped)
  local list = {}
  for _, variable in ipairs(set.variables) do
    list[#list + 1] = variable ~= dropped and variable or nil
  end
  if #list == #set.variables then
    return set
  end
  local automaton = in_steps(function(operation)
    return set.automaton:without(dropped, operation)
  end)
  return { automaton = automaton, variables = list }
end

---The values of some variables for which the others have any.
---@param set nim.Set
---@param kept table<integer, any>
---@return nim.Set
function Sets:only(set, kept)
  for _, variable in ipairs(set.variables) do
    set = kept[variable] and set or self:without(set, variable)
  end
  return set
end

---@param holds boolean
---@return nim.Set
function Sets:truth(holds)
  return self:linear(linear.constant(holds and 0 or 1), true)
end

---@type table<string, fun(sets: nim.Sets, condition: nim.Condition): nim.Set>
local builders = {}

function builders.linear(sets, condition)
  return sets:linear(condition.term, condition.is_equation)
end

function builders.columns(sets, condition)
  local reader = condition.reader
  if reader.numeration ~= sets.numeration then
    refusal.raise("it needs %s, and not %s", reader.numeration.name, sets.numeration.name)
  end
  return sets:atom(reader.name, condition.weights, function(weights)
    return core.column_atom(sets.numeration, weights, reader.step, reader.accepts)
  end)
end

function builders.given(_, condition)
  return condition.set
end

function builders.renamed(sets, condition)
  return Sets.renamed(sets:of(condition[1]), condition.names)
end

function builders.exists(sets, condition)
  return sets:without(sets:of(condition[1]), condition.variable)
end

builders["not"] = function(sets, condition)
  return sets:join(sets:truth(true), "but", sets:of(condition[1]))
end

function builders.differ(sets, condition)
  return sets:join(sets:of(condition[1]), "differ", sets:of(condition[2]))
end

function builders.any(sets, condition)
  local set = condition[1] and sets:of(condition[1]) or sets:truth(false)
  for place = 2, #condition do
    set = sets:join(set, "or", sets:of(condition[place]))
  end
  return set
end

function builders.all(sets, condition)
  local set = condition[1] and sets:of(condition[1]) or sets:truth(true)
  for place = 2, #condition do
    local item = condition[place]
    if set.automaton:is_empty() then
      break
    end
    local is_negation = item.kind == "not"
    set = sets:join(set, is_negation and "but" or "and", sets:of(is_negation and item[1] or item))
  end
  return set
end

---@param condition nim.Condition
---@return nim.Set
function Sets:of(condition)
  self.known[condition] = self.known[condition] or builders[condition.kind](self, condition)
  return self.known[condition]
end

return Sets
