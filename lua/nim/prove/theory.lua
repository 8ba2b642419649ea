-- A game's theorems as one of its theories, so that the plan answers from them.
local answers = require "nim.prove.answers"
local core = require "nim.core"
local definitions = require "nim.definition"
local domains = require "nim.prove.domains"
local games = require "nim.game"
local proofs = require "nim.prove.proofs"
local theories = require "nim.theory"

local theory = {}

local CITATION = "a theorem that was found from the loops of its rule"

-- What is not built for the moves within this is built when it is needed.
local WORK_TO_PREPARE = 200000000

-- Small states are still searched. With loops within loops, fewer of them are small.
local MOVES_OF_SMALL_SEARCH = 1e8

---A proof that is known, and has a state within its bounds.
---@param definition nim.Definition
---@param is_misere boolean
---@param about "losing"|"grundy"
---@param state integer[]
---@return nim.Proof?
function theory.proof_for(definition, is_misere, about, state)
  return proofs.known(definition, #state, function(proof)
    return proof.is_misere == is_misere
      and (about == "losing" or proof.about == "grundy")
      and domains.bounds_hold(proof.domain, state)
  end)
end

---A rule that has neither a loop nor a bulk form has few moves, which are soon tried.
---@param proof nim.Proof
---@return boolean
local function needs_reach(proof)
  for _, statement in ipairs(proof.footing.relation.statements) do
    if statement.key then
      return true
    end
  end
  return proof.footing.relation.reading.loop_depth ~= nil
end

---@param definition nim.Definition
---@param first nim.Proof
---@return nim.TheoryEntry
local function new_entry(definition, first)
  local is_misere, depth = first.is_misere, first.footing.relation.reading.loop_depth or 1
  local entry = theories.new_entry("proved", definition.name, CITATION)
  local fields = { is_misere = is_misere, is_theorem = true }
  fields.small_entry = math.floor(MOVES_OF_SMALL_SEARCH ^ (1 / (depth + 1)) + 0.5)
  ---@return nim.Proof?
  local function covering(about, state)
    local proof = theory.proof_for(definition, is_misere, about, state)
    return proof and answers.covers(proof, state) and proof or nil
  end
  function fields.grundy(...)
    local proof = theory.proof_for(definition, is_misere, "grundy", { ... })
    return proof and answers.at(proof, { ... })
  end
  function fields.losing(...)
    local proof = covering("losing", { ... })
    return proof and answers.is_losing(proof, { ... })
  end
  function fields.reach(to, value, ...)
    local state = { ... }
    local proof = covering(value == 0 and "losing" or "grundy", state)
    if not (proof and needs_reach(proof)) then
      return false
    end
    answers.moves(proof):each(state, value, function(parts)
      to(answers.unpack_states(definition.shape, parts))
    end)
    return true
  end
  function entry.explain(...)
    local proof = covering("losing", { ... })
    local format = "an automaton of %d states gives the %s from the digits in %s"
    return proof
      and format:format(
        proof.set.automaton:size(),
        proof.about == "grundy" and "nim-value" or "outcome",
        proof.sets.numeration.name
      )
  end
  entry.is_misere, entry.object = is_misere, core.lua_theory(fields, entry.grounds)
  return entry
end

---Lets the plan use a proof, and those that come after it, until the game forgets.
---@param definition nim.Definition
---@param proof nim.Proof
function theory.install(definition, proof)
  local snapshot, entries = definition.snapshot, definition.theorem_entries or {}
  if not (snapshot and definitions.may_have_theorem(definition)) then
    return
  end
  if needs_reach(proof) then
    core.within_work(WORK_TO_PREPARE, function()
      answers.moves(proof):prepare()
    end)
  end
  definition.theorem_entries = entries
  entries[proof.is_misere] = entries[proof.is_misere] or new_entry(definition, proof)
  snapshot.theorems = { entries[false] }
  snapshot.theorems[#snapshot.theorems + 1] = entries[true]
  definitions.install_found(definition)
end

---Whether the plan answers for a game from a proof.
---@param game nim.Game
---@param proof nim.Proof
---@return boolean
function theory.has(game, proof)
  local definition, arity = games.definition(game), #proof.domain.weights
  local entry = (definition.theorem_entries or {})[game.is_misere]
  for _, own in ipairs(definitions.theories(definition)) do
    if own == entry and proof.is_misere == game.is_misere then
      return proofs.known(definition, arity, function(known)
        return known == proof
      end) ~= nil
    end
  end
  return false
end

return theory
