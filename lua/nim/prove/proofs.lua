-- The proofs about one game's states. What is found, or not found, is kept until the game forgets.
local Boxes = require "nim.prove.boxes"
local ProofSearch = require "nim.prove.search"
local chores = require "nim.chores"
local compiler = require "nim.compile"
local conditions = require "nim.prove.logic.conditions"
local core = require "nim.core"
local definitions = require "nim.definition"
local domains = require "nim.prove.domains"
local find_footing = require "nim.prove.footing"
local games = require "nim.game"
local numerations = require "nim.prove.logic.numerations"
local read_rule = require "nim.prove.read.rule"
local refusal = require "nim.prove.refusal"
local rehearsal = require "nim.prove.rehearsal"
local symmetry = require "nim.prove.symmetry"
local variables = require "nim.prove.logic.variables"

local proofs = {}

---What is to be proved.
---@class nim.Quest
---@field definition nim.Definition
---@field arity integer Of the states.
---@field is_misere boolean
---@field about "losing"|"grundy"
---@field from integer If the rule will not do from 0, it is tried from here.
---@field numeration nim.Numeration?
---@field effort number

---@class nim.Proof: nim.Thesis, nim.AnswerSet
---@field footing nim.Footing
---@field checked integer A search has confirmed it up to here.
---@field moves nim.MoveOrder? To P-positions, or to a value.

---@class nim.Dossier
---@field relation nim.Relation?
---@field footings table<integer, nim.Footing> By `from`.
---@field proofs nim.Proof[]
---@field searches table<string, nim.ProofSearch> Those that have found nothing so far.

-- In units of about a nanosecond, for an effort of 1.
local WORK_TO_READ, WORK_TO_SEARCH = 1e9, 4e9
local MOST_WORK = 1e18

-- About how long a search with that effort takes to find nothing.
proofs.SECONDS_OF_EFFORT = 8

-- For a question that no search can answer. It is enough for every game in the benchmarks.
proofs.EFFORT_UNASKED = 0.3

---Runs a step that has no limit of its own.
---@param effort number
---@param step function
---@param ... any
---@return any
function proofs.limited(effort, step, ...)
  local given, result = table.pack(...), nil
  local has_ended = core.within_work(
    math.floor(math.min(math.max(1, effort) * WORK_TO_READ, MOST_WORK)),
    function()
      result = step(table.unpack(given, 1, given.n))
    end
  )
  if not has_ended then
    refusal.raise("its automata grew too large; more `effort` goes further")
  end
  return result
end

---Gives up on a game that no theorem could be about, whatever its rule.
---@param definition nim.Definition
---@param arity integer
function proofs.require_plain(definition, arity)
  if not definitions.has_numbers(definition) then
    refusal.raise("the rule works on %ss", definition.shape)
  elseif arity > variables.MOST_ENTRIES then
    refusal.raise("a theorem has at most %d entries", variables.MOST_ENTRIES)
  end
  for _, option in ipairs({ "result", "horizon" }) do
    if definition.options[option] then
      refusal.raise("the game has the option '%s'", option)
    end
  end
end

---Gives up unless the values of a game's components add up, as they must where a move splits one.
---@param definition nim.Definition
---@param is_misere boolean
---@param reason string Why they must.
function proofs.require_sums(definition, is_misere, reason)
  if is_misere then
    refusal.raise("%s, and in misere play the values of components do not add up", reason)
  elseif definition.options.summable == false then
    refusal.raise("%s, and the game is not summable", reason)
  end
end

---@param definition nim.Definition
---@param arity integer
---@return nim.Dossier
local function dossier_of(definition, arity)
  proofs.require_plain(definition, arity)
  chores.give_way(definition)
  definition.snapshot = definition.snapshot or { by_length = {} }
  local dossiers = definition.snapshot.dossiers or {}
  dossiers[arity] = dossiers[arity] or { footings = {}, proofs = {}, searches = {} }
  definition.snapshot.dossiers = dossiers
  return dossiers[arity]
end

---A theorem must be about the rule as the search runs it, with the same outside values.
---@param definition nim.Definition
---@param arity integer
---@return nim.ir.Function?
local function as_compiled(definition, arity)
  local translation = not definition.digits and compiler.translation(definition, arity, math.huge)
  return translation and (translation.functions.rule or refusal.raise("%s", translation.reason))
    or nil
end

---@param quest nim.Quest
---@return nim.Footing
function proofs.footing(quest)
  local definition, dossier = quest.definition, dossier_of(quest.definition, quest.arity)
  dossier.relation = dossier.relation
    or proofs.limited(
      quest.effort,
      read_rule,
      definition,
      quest.arity,
      as_compiled(definition, quest.arity)
    )
  if dossier.relation.splits then
    proofs.require_sums(definition, quest.is_misere, dossier.relation.splits)
  end
  local function footing_from(from)
    if not dossier.footings[from] then
      local footing = find_footing(dossier.relation, from)
      rehearsal.compare(footing, definition)
      dossier.footings[from] = footing
    end
    return dossier.footings[from]
  end
  return quest.from > 0 and refusal.catch(proofs.limited, quest.effort, footing_from, 0)
    or proofs.limited(quest.effort, footing_from, quest.from)
end

---The one numeration in which a theorem can be, if there is one.
---@param quest nim.Quest
---@param footing nim.Footing
---@return nim.Numeration?
function proofs.needed_numeration(quest, footing)
  local relation = footing.relation
  local needed = relation.reading.expressions.numeration
  if relation.splits and needed and needed ~= numerations.BINARY then
    refusal.raise("%s, which needs base 2, and its powers need %s", relation.splits, needed.name)
  end
  needed = relation.splits and numerations.BINARY or needed
  if needed and (quest.numeration or needed) ~= needed then
    refusal.raise("the rule needs %s, and not %s", needed.name, quest.numeration.name)
  end
  return needed or quest.numeration
end

---A search takes the option `unordered` on trust, so a theorem that belies it would disagree.
---@param proof nim.Proof
local function require_symmetry(proof)
  local sets, footing = proof.sets, proof.footing
  for index = 1, footing.relation.arity - 1 do
    local swapped = conditions.given(symmetry.swapped(sets, proof.set, index))
    if
      sets:has_solution(conditions.differ(proof.condition, swapped), domains.ranges(footing.domain))
    then
      refusal.raise(
        "the game is declared unordered, but by its rule the order of the entries matters"
      )
    end
  end
end

---What would be a proof, if its set met the equation of the game.
---@param quest nim.Quest
---@param footing nim.Footing
---@param about "losing"|"grundy"
---@param found nim.Found
---@return nim.Proof
function proofs.draft(quest, footing, about, found)
  local proof = { footing = footing, about = about, is_misere = quest.is_misere }
  proof.sets, proof.set, proof.condition = found.sets, found.set, conditions.given(found.set)
  proof.domain, proof.covered = footing.domain, footing.accepted
  return proof
end

---A game with none of the promises of another, which leaves nothing in that one's tables.
---@param definition nim.Definition
---@return nim.Game
function proofs.bare_copy(definition)
  return games.define(definition.shape, definition.rule)
end

---Keeps a draft that meets that equation.
---@param definition nim.Definition
---@param proof nim.Proof
---@return nim.Proof
function proofs.adopt(definition, proof)
  if definition.options.unordered then
    require_symmetry(proof)
  end
  local handle = games.definition(proofs.bare_copy(definition)).handle
  proof.checked = rehearsal.compare_with_search(proof, function(state)
    return core.position(handle, proof.is_misere, table.unpack(state))
  end)
  table.insert(dossier_of(definition, proof.footing.relation.arity).proofs, proof)
  return proof
end

---The first proof that has been found and that suits.
---@param definition nim.Definition
---@param arity integer
---@param suits fun(proof: nim.Proof): boolean
---@return nim.Proof?
function proofs.known(definition, arity, suits)
  local dossier = ((definition.snapshot or {}).dossiers or {})[arity]
  for _, proof in ipairs(dossier and dossier.proofs or {}) do
    if suits(proof) then
      return proof
    end
  end
  return nil
end

---A proof about what the quest asks; or where a move splits, about values. It gives up on a rule
---that cannot be read, and gives nil where the effort has not been enough.
---@param quest nim.Quest
---@return nim.Proof? proof, string? account
function proofs.find(quest)
  local definition, footing = quest.definition, proofs.footing(quest)
  local about = footing.relation.splits and "grundy" or quest.about
  local numeration = proofs.needed_numeration(quest, footing)
  local known = proofs.known(definition, quest.arity, function(proof)
    return proof.footing == footing
      and proof.is_misere == quest.is_misere
      and (proof.about == about or proof.about == "grundy")
      and (numeration or proof.sets.numeration) == proof.sets.numeration
  end)
  if known then
    return known
  end
  local searches = dossier_of(definition, quest.arity).searches
  local key = ("%s %s %d %s"):format(
    about,
    quest.is_misere,
    footing.domain.from,
    numeration and numeration.name
  )
  searches[key] = searches[key]
    or ProofSearch.new(
      Boxes.new(footing, about, quest.is_misere, proofs.bare_copy(definition)),
      numeration
    )
  local search = searches[key]
  local work = math.floor(math.min(quest.effort * WORK_TO_SEARCH, MOST_WORK))
  local found = core.within_budget(search.run, search, work)
  search.boxes.game:forget()
  if not found then
    return nil, search:account()
  end
  searches[key] = nil
  return proofs.adopt(definition, proofs.draft(quest, footing, about, found))
end

---The same, and it gives up in both cases.
---@param quest nim.Quest
---@return nim.Proof
function proofs.require(quest)
  local proof, account = proofs.find(quest)
  return proof or refusal.raise("%s", account)
end

return proofs
