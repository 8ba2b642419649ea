-- What a game and its misère form share: the checked options, the rules and the list of theories.
local arguments = require "nim.arguments"
local chores = require "nim.chores"
local core = require "nim.core"
local settings = require "nim.settings"
local theories = require "nim.theory"

local definitions = {}

---@alias nim.State integer|integer[]|string|nim.Graph
---@alias nim.Shape "heap"|"tuple"|"string"|"graph"

---The inverse of `describe`: from a state and the numbers in a move's text, what the move leaves.
---Its result is checked, and it may fail on other text.
---@alias nim.MoveReader fun(state: any, numbers: integer[], text: string): any

---What only the module's own makers may give a game.
---@class nim.BuiltIn
---@field parameters any[]? The values that it was made from.
---@field theories nim.TheoryEntry[]? They come before that of the options.
---@field solver userdata? A search of its own, which is asked after its theories.
---@field digits string? Of a finite octal code, a byte each.
---@field coins "row"|"grid"? Its components are heads, and two at one place are none.
---@field factors nim.Game[]? Of a tartan game.
---@field users_rule function|false? The game is a user's after all, and its rule wraps this one.
---@field read_text (fun(text: string): table?)? The states that a call with one string makes.
---@field read_move nim.MoveReader?
---@field reach_by_period function? Gives `reach` and `forget` for an assumed period, if it can.

---@class nim.Definition
---@field shape nim.Shape
---@field solver userdata?
---@field name string
---@field rule function
---@field options nim.Options
---@field is_built_in boolean
---@field has_gaps boolean? Whether only some tuples are positions, so that families skip the rest.
---@field parameters any[]?
---@field digits string?
---@field reach_by_period function?
---@field coins "row"|"grid"?
---@field factors nim.Game[]?
---@field users_rule function|false?
---@field read_text (fun(text: string): table?)?
---@field read_move nim.MoveReader?
---@field recipe nim.MakerCall? How to make it again, if it is one of the module's with arguments.
---@field rules userdata
---@field theories nim.TheoryEntry[] In the order in which they are asked.
---@field quotient nim.TheoryEntry? It is asked last.
---@field snapshot nim.Snapshot? What the compiler has made of its functions, until it forgets.
---@field codes table<string, nim.Recognised>? All that it has been: an iterator may still use one.
---@field theorem_entries table<boolean, nim.TheoryEntry>? For misère play or not; kept likewise.
---@field handle userdata The game in the core.
---@field game nim.Game In normal play.
---@field misere_game nim.Game?

core.set_compiler(chores.compiler)
core.set_prover(chores.prover)

local OPTIONS = {
  name = "string",
  description = "string",
  show = "function",
  describe = "function",
  taken = "function|boolean",
  take = "function",
  start = "function",
  normalise = "function",
  legal = "function",
  leaves = "table",
  lottery = "function",
  unordered = "boolean",
  simplify = "function",
  theory = "table",
  summable = "boolean",
  misere = "boolean",
  result = "function",
  loopy = "boolean",
  horizon = "function",
}

local SHARED_BY_EXTENSIONS = {
  "shape",
  "name",
  "rule",
  "options",
  "is_built_in",
  "parameters",
  "digits",
  "reach_by_period",
  "coins",
  "users_rule",
  "read_text",
  "read_move",
  "rules",
  "solver",
}

---@param shape string
---@param given nim.Options?
---@return nim.Options
local function checked_options(shape, given)
  local options = arguments.options(given, OPTIONS, ("nim.%s_game"):format(shape))
  options.theory = options.theory and theories.checked(options.theory)
  if options.unordered and shape ~= "tuple" then
    arguments.fail("the option 'unordered' is for tuple games; components never have an order")
  end
  if options.result and (options.summable or options.misere) then
    arguments.fail("a game with the option 'result' is not summable, and has no misere form")
  end
  return options
end

---@param rule function
---@return string
local function origin_of(rule)
  local source = debug.getinfo(rule, "S")
  if source.what == "C" or core.is_own_source(source.source) then
    return ""
  end
  return (" (defined at %s:%d)"):format(source.short_src, source.linedefined)
end

---@param options nim.Options
---@return boolean
local function is_summable(options)
  return options.summable ~= false and not options.result
end

---Whether a game has nothing but a rule on heaps, which might be that of a take-and-break code.
---@param definition nim.Definition
---@return boolean
function definitions.may_be_code(definition)
  local options = definition.options
  return definition.shape == "heap"
    and is_summable(options)
    and not (options.start or options.normalise)
    and not (definition.is_built_in or options.theory or options.horizon or options.loopy)
end

---Whether its states are heaps or tuples.
---@param definition { shape: nim.Shape }
---@return boolean
function definitions.has_numbers(definition)
  return definition.shape == "heap" or definition.shape == "tuple"
end

---Whether the plan may use theorems about the rule. A game with theories keeps to those.
---@param definition nim.Definition
---@return boolean
function definitions.may_have_theorem(definition)
  local options = definition.options
  return definitions.has_numbers(definition)
    and not (definition.is_built_in or definition.theories and definition.theories[1])
    and not (options.theory or options.result or options.horizon or options.loopy)
end

---Whether a game has theories for a convention, and all of them are assumed and give no nim-values.
---@param definition nim.Definition
---@param is_misere boolean
---@return boolean
function definitions.assumes_only_outcomes(definition, is_misere)
  local has_one = false
  for _, entry in ipairs(definition.theories) do
    if entry.is_misere == is_misere then
      if entry.standing ~= "assumed" or entry.has_values then
        return false
      end
      has_one = true
    end
  end
  return has_one
end

---What a game's rule has been recognised as, if that has been tried and is in use.
---@param definition nim.Definition
---@return nim.Recognised?
function definitions.recognised(definition)
  return settings.compiles() and definition.snapshot and definition.snapshot.code or nil
end

---The theories that have come from reading the rule: those of theorems, and then those of a code,
---whose table raises an error where it has no answer.
---@param definition nim.Definition
---@return nim.TheoryEntry[]
local function found_theories(definition)
  local snapshot = definition.snapshot or {}
  local own, more = snapshot.theorems or {}, snapshot.code and snapshot.code.theories or {}
  return table.move(more, 1, #more, #own + 1, { table.unpack(own) })
end

---Hands those to the core.
---@param definition nim.Definition
function definitions.install_found(definition)
  local objects = {}
  for place, entry in ipairs(found_theories(definition)) do
    objects[place] = entry.object
  end
  core.set_recognised(definition.handle, objects)
end

---All its theories but the quotient, in the order in which they are asked.
---@param definition nim.Definition
---@return nim.TheoryEntry[]
function definitions.theories(definition)
  local own = definition.theories
  local more = settings.compiles() and found_theories(definition) or {}
  return table.move(more, 1, #more, #own + 1, { table.unpack(own) })
end

---Makes the game in the core.
---@param definition nim.Definition
---@param first nim.TheoryEntry[]
---@param later nim.TheoryEntry[]
local function complete(definition, first, later)
  local options, objects = definition.options, {}
  definition.theories = table.move(later, 1, #later, #first + 1, { table.unpack(first) })
  for index, entry in ipairs(definition.theories) do
    objects[index] = entry.object
  end
  objects[#objects + 1] = definition.solver
  if definition.shape == "heap" and is_summable(options) then
    local quotient = theories.new_entry("proved", definition.name, "the misere quotient")
    quotient.object = core.new_quotient(quotient.grounds, definition.digits)
    definition.quotient = quotient
    objects[#objects + 1] = quotient.object
  end
  local origin, has_lottery =
    origin_of(definition.users_rule or definition.rule), options.lottery ~= nil
  definition.handle =
    core.new_game(definition, definition.rules, objects, definition.name, origin, has_lottery)
end

---@param shape nim.Shape
---@param rule function
---@param given nim.Options?
---@param built_in nim.BuiltIn?
---@return nim.Definition
function definitions.new(shape, rule, given, built_in)
  arguments.typed(rule, "function", ("the rule of nim.%s_game"):format(shape))
  local options, extras = checked_options(shape, given), built_in or {}
  local definition = {
    shape = shape,
    name = options.name or "game",
    rule = rule,
    options = options,
    is_built_in = built_in ~= nil and not extras.users_rule,
    parameters = extras.parameters,
    digits = extras.digits,
    solver = extras.solver,
    reach_by_period = extras.reach_by_period,
    coins = extras.coins,
    factors = extras.factors,
    users_rule = extras.users_rule,
    read_text = extras.read_text,
    read_move = extras.read_move,
  }
  definition.rules = core.lua_rules({
    shape = shape,
    rule = rule,
    simplify = options.simplify,
    result = options.result,
    horizon = options.horizon,
    unordered = options.unordered,
    tests_order = options.unordered and not built_in,
    loopy = options.loopy,
    summable = is_summable(options),
    misere = options.misere ~= false and not options.result,
    cancels_pairs = extras.coins ~= nil,
    splits_graphs = shape == "graph" and not options.simplify,
    may_be_code = definitions.may_be_code(definition),
    may_have_theorem = definitions.may_have_theorem(definition),
  })
  local stated = options.theory and theories.of_both_conventions(options.theory, definition)
  complete(definition, extras.theories or {}, stated or {})
  return definition
end

---How many entries a tuple game's rule names, unless it takes any number or a call may give others.
---@param definition nim.Definition
---@return integer?
function definitions.arity(definition)
  local options, signature = definition.options, debug.getinfo(definition.rule, "u")
  local names_all = definition.shape == "tuple"
    and not (signature.isvararg or options.start or options.normalise)
  return names_all and signature.nparams > 1 and signature.nparams - 1 or nil
end

---A game with the same rules, and more theories at the head of its list.
---@param original nim.Definition
---@param make_theories fun(definition: nim.Definition): nim.TheoryEntry[]
---@return nim.Definition
function definitions.extend(original, make_theories)
  local definition = {}
  for _, field in ipairs(SHARED_BY_EXTENSIONS) do
    definition[field] = original[field]
  end
  complete(definition, make_theories(definition), original.theories)
  core.depend(definition.handle, original.handle)
  return definition
end

---Whether the rules are the module's alone, so that nothing a user changes can change them.
---@param definition nim.Definition
---@return boolean
local function is_fixed(definition)
  local parameter = definition.parameters and definition.parameters[1]
  return definition.is_built_in
    and type(parameter) ~= "function"
    and not definition.factors
    and (definition.theories[1] == nil or definition.theories[1].standing == "proved")
end

---@param entries nim.TheoryEntry[]
local function forget_in_lua(entries)
  for _, entry in ipairs(entries) do
    if entry.forget then
      entry.forget()
    end
  end
end

---Frees what has been solved for a game, and for every game that has used it. One that is being
---solved is left alone.
---@param first nim.Definition
---@return boolean has_forgotten Whether the game itself has.
function definitions.forget(first)
  local queue, is_queued = { first }, { [first] = true }
  for _, definition in ipairs(queue) do
    if core.forget(definition.handle) then
      forget_in_lua(definition.theories)
      for _, code in pairs(definition.codes or {}) do
        forget_in_lua(code.theories)
      end
    elseif definition == first then
      return false
    end
    for _, dependent in ipairs(is_fixed(first) and {} or core.dependents(definition.handle)) do
      queue[#queue + 1] = not is_queued[dependent] and dependent or nil
      is_queued[dependent] = true
    end
  end
  return true
end

return definitions
