-- Compiles a game's functions, and hands the programs to the core. csrc/bind/rules/compiler.c calls
-- `compile` and `recognise`; docs/compiler.md describes the passes.
local assemble = require "nim.compile.assemble"
local chores = require "nim.chores"
local core = require "nim.core"
local definitions = require "nim.definition"
local drop_impossible = require "nim.ir.drop_impossible"
local into_bulk = require "nim.ir.bulk"
local math = require "nim.ir.own_math"
local settings = require "nim.settings"
local translate = require "nim.compile.translate"

local compiler = {}

---A game's functions for states of one length.
---@class nim.Translation
---@field functions table<nim.Clause, nim.ir.Function>
---@field reason string? What keeps the first of the others in Lua.
---@field legality nim.ir.Legality?
---@field labelled (nim.ir.Legality|false)? For the rule with its labels kept.
---@field is_loaded boolean? Whether the core has the programs.

---All that is made from the values which a game's functions saw when they were first read.
---@class nim.Snapshot
---@field by_length table<integer, nim.Translation>
---@field steps_tried table<integer, number>? By length, where reading them has been put off.
---@field has_labels boolean?
---@field labels nim.LabelList? Of the state whose move was last shown.
---@field chore nim.Chore? It lies suspended, or runs.
---@field code nim.Recognised|false|nil
---@field dossiers table<integer, nim.Dossier>? What has been proved, by the length of the states.
---@field theorems nim.TheoryEntry[]? Those that answer from the dossiers.

local CLAUSES = { "rule", "simplify", "result", "horizon" }

-- For a rule that takes any number of entries.
local USUAL_LENGTH = 3

-- A large table that a rule reads is copied only once the rule has taken as long itself.
local ITEMS_AT_ONCE, ITEMS_A_SECOND = 30000, 500000

-- Likewise a long rule is read only so far, and then not again until it has earned far more.
local STEPS_AT_ONCE, STEPS_A_SECOND, STEP_GROWTH = 8000, 125000, 3

---@param definition nim.Definition
---@param length integer
---@param seconds number That are worth spending.
---@param most_steps number?
---@return nim.Translation? translation Nil if it would take longer.
function compiler.translation(definition, length, seconds, most_steps)
  definition.snapshot = definition.snapshot or { by_length = {} }
  local by_length, most_items =
    definition.snapshot.by_length, ITEMS_AT_ONCE + ITEMS_A_SECOND * seconds
  if not by_length[length] then
    chores.give_way(definition)
    local translation = { functions = {} }
    for _, clause in ipairs(CLAUSES) do
      local subject = clause == "rule" and definition.rule or definition.options[clause]
      if subject then
        local translated, reason, has_labels =
          translate(subject, clause, definition.shape, length, most_items, false, most_steps)
        if not (translated or reason) then
          return nil
        end
        translation.functions[clause] = translated and drop_impossible(translated)
        translation.reason = translation.reason or reason
        definition.snapshot.has_labels = definition.snapshot.has_labels or has_labels
      end
    end
    by_length[length] = translation
  end
  return by_length[length]
end

---The directions as the core takes them. An unordered game must have each in every order, or else
---it breaks its promise, which the sieve would not notice.
---@param directions nim.ir.Direction[]
---@param is_unordered boolean?
---@return integer[]?
local function pack_directions(directions, is_unordered)
  local words, has = {}, {}
  for _, direction in ipairs(directions) do
    words[#words + 1] = direction.repeats and 1 or 0
    table.move(direction.vector, 1, #direction.vector, #words + 1, words)
    has[tostring(direction.repeats) .. table.concat(direction.vector, " ")] = true
  end
  for _, direction in ipairs(is_unordered and directions or {}) do
    for axis = 2, #direction.vector do
      local swapped = { table.unpack(direction.vector) }
      swapped[1], swapped[axis] = swapped[axis], swapped[1]
      if not has[tostring(direction.repeats) .. table.concat(swapped, " ")] then
        return nil
      end
    end
  end
  return words
end

---@param definition nim.Definition
---@param length integer
---@param seconds number
---@return nim.Translation?
local function translation_if_earned(definition, length, seconds)
  local snapshot, steps = definition.snapshot or {}, STEPS_AT_ONCE + STEPS_A_SECOND * seconds
  local tried = snapshot.steps_tried or {}
  if steps < STEP_GROWTH * (tried[length] or 0) then
    return snapshot.by_length[length]
  end
  local translation = compiler.translation(definition, length, seconds, steps)
  tried[length], definition.snapshot.steps_tried = not translation and steps or nil, tried
  return translation
end

---@param definition nim.Definition
---@param length integer
---@param seconds number
function compiler.compile(definition, length, seconds)
  local translation, programs = translation_if_earned(definition, length, seconds), {}
  if not translation or translation.is_loaded then
    return
  end
  for clause, subject in pairs(translation.functions) do
    programs[clause] = assemble(subject)
  end
  local options = definition.options
  local bulk = translation.functions.rule and into_bulk(translation.functions.rule) or {}
  programs.bulk = bulk.subject and assemble(bulk.subject)
  if bulk.directions and not (options.simplify or options.result or options.horizon) then
    programs.directions = pack_directions(bulk.directions, options.unordered)
  end
  core.set_programs(definition.handle, length, programs)
  translation.is_loaded = true
end

---@param definition nim.Definition
function compiler.recognise(definition)
  local translation, snapshot = compiler.translation(definition, 1, 0), assert(definition.snapshot)
  local rule = translation and translation.functions.rule
  if snapshot.code == nil then
    chores.give_way(definition)
    snapshot.code = rule and require "nim.compile.recognise"(definition, rule) or false
  end
  definitions.install_found(definition)
  compiler.compile(definition, 1, 0)
end

---@param definition nim.Definition
---@return integer
local function usual_length(definition)
  local signature = debug.getinfo(definition.rule, "u")
  local named = math.max(0, signature.nparams - 1)
  return (signature.isvararg or named == 0) and math.max(named, USUAL_LENGTH) or named
end

---As `game:compiled`.
---@param definition nim.Definition
---@param entries integer?
---@return boolean, string?
function compiler.report(definition, entries)
  local length = definition.shape == "heap" and 1 or entries or usual_length(definition)
  local source = debug.getinfo(definition.rule, "S")
  local place = ("%s:%d: "):format(source.short_src, source.linedefined)
  if not settings.compiles() then
    return false, "nim.configure{ compile = false } keeps every rule in Lua"
  elseif not definitions.has_numbers(definition) then
    return false, ("%sthe rule works on %ss"):format(place, definition.shape)
  elseif length > core.LONGEST_COMPILED_STATE then
    return false, ("%sthe rule has over %d entries"):format(place, core.LONGEST_COMPILED_STATE)
  end
  compiler.compile(definition, length, math.huge)
  local reason = assert(compiler.translation(definition, length, math.huge)).reason
  if reason then
    return false, reason
  end
  return true
end

return compiler
