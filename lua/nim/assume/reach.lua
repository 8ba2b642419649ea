-- The moves of an assumed game to a given nim-value, however many moves its rule names.
local Strategy = require "nim.assume.strategy"
local core = require "nim.core"
local coverage = require "nim.assume.coverage"
local definitions = require "nim.definition"
local errors = require "nim.errors"
local list_moves = require "nim.listing"
local recipes = require "nim.assume.recipes"
local settings = require "nim.settings"

-- A rule that names its moves within this much work has few enough to test them all.
local LISTING_WORK = 10000000
local LISTING_WORK_IF_SEARCHABLE = 300000000
local MOST_SINGLES = 2000

-- The last resort is to test moves one by one, for about two seconds.
local SCANNING_WORK = 400000000

-- From a state whose entries are below this, a search that no formula covers can still end.
local SEARCHABLE = 1000000

---@param state any[]
---@return boolean
local function is_searchable(state)
  return type(state[1] or 0) ~= "number" or math.max(0, table.unpack(state)) < SEARCHABLE
end

---@param assumption nim.Assumption
---@param position nim.Position
---@param wanted nim.Answer
---@return boolean
local function leaves(assumption, position, wanted)
  if assumption.about == "grundy" then
    return position:grundy() == wanted
  end
  return core.loses(position)
end

---Names the moves within ranges, which are legal for sure.
---@param assumption nim.Assumption
---@param to nim.To
---@param wanted nim.Answer
---@param ranges integer[][]
---@return boolean is_complete
local function name_in_ranges(assumption, to, wanted, ranges)
  local is_complete = true
  for _, range in ipairs(ranges) do
    local heap = recipes.previous(assumption.formula, wanted, range[2])
    while heap and heap >= range[1] do
      to(heap)
      heap = recipes.previous(assumption.formula, wanted, heap - 1)
    end
    for uncovered = range[1], math.min(range[2], assumption.from - 1) do
      if leaves(assumption, assumption.setting.position(uncovered), wanted) then
        to(uncovered)
      end
    end
    is_complete = is_complete and heap ~= false
  end
  return is_complete
end

---Tests the rule's moves one by one, and raises an error if there are too many.
---@param assumption nim.Assumption
---@param to nim.To
---@param wanted nim.Answer
---@param state any[]
local function scan(assumption, to, wanted, state)
  local position = assumption.setting.position(table.unpack(state))
  local has_finished = core.within_work(SCANNING_WORK, function()
    for move in position:moves() do
      if leaves(assumption, move.to, wanted) then
        to(move.to)
      end
    end
  end)
  if not has_finished then
    local format = "the assumption does not find all such moves from %s, and they are too many "
      .. "or too hard to test; assume %sa theory with 'reach'"
    local is_whole = assumption.coverage.is_direct and assumption.about == "grundy"
    local advice = is_whole and "" or "a formula for every state that a move leaves, or "
    errors.raise("unsolved", format, tostring(position), advice)
  end
end

---Names the moves by a theorem about the bare rule, if one is found that bears out the assumption
---at this state.
---@param assumption nim.Assumption
---@param to nim.To
---@param value integer
---@param state any[]
---@return boolean is_complete
local function name_by_theorem(assumption, to, value, state)
  local setting, about = assumption.setting, value == 0 and "losing" or "grundy"
  if not (definitions.may_have_theorem(setting.original) and settings.compiles()) then
    return false
  end
  local answers, proofs = require "nim.prove.answers", require "nim.prove.proofs"
  local quest = { definition = setting.original, arity = #state, is_misere = setting.is_misere }
  quest.about, quest.from, quest.effort = about, 0, proofs.EFFORT_UNASKED
  local proof = require("nim.prove.refusal").catch(proofs.find, quest)
  local is_complete = proof ~= nil
    and require("nim.prove.domains").bounds_hold(proof.domain, state)
    and answers.covers(proof, state)
  if is_complete then
    answers.moves(proof):each(state, value, function(parts)
      local after = setting.position({ answers.unpack_states(setting.shape, parts) })
      is_complete = leaves(assumption, after, assumption.about == "grundy" and value or true)
      if is_complete then
        to(after)
      end
      return not is_complete
    end)
  end
  return is_complete
end

---@param assumption nim.Assumption
---@param to nim.To
---@param wanted nim.Answer
---@param singles nim.Position[]
local function name_singles(assumption, to, wanted, singles)
  for _, position in ipairs(singles) do
    if leaves(assumption, position, wanted) then
      to(position)
    end
  end
end

---The rule's own first moves are legal for sure, so they come before any recipe's.
---@param assumption nim.Assumption
---@param to nim.To
---@param wanted nim.Answer
---@param singles nim.Position[]
local function name_covered_singles(assumption, to, wanted, singles)
  local setting = assumption.setting
  for _, position in ipairs(definitions.has_numbers(setting) and singles or {}) do
    local is_state = #position == 1 and core.inspect(position, 1) == setting.definition
    local point = is_state and assumption.coverage.point_of(coverage.as_list(position:state()))
    if point and math.min(table.unpack(point)) >= assumption.from then
      if assumption.formula.answer(table.unpack(point)) == wanted then
        to(position)
      end
    end
  end
end

---Makes the `reach` of a theory.
---@param setting nim.Setting
---@param describe fun(state: any[]): nim.Assumption The same one for states of the same length.
---@return function reach
---@return function forget
return function(setting, describe)
  local strategies = {}
  local function forget()
    strategies = {}
  end
  local function reach(to, value, ...)
    local state = { ... }
    local position = setting.position({ setting.shape == "tuple" and state or state[1] })
    -- A move that turns several coins may come very late among the rule's, even in a short row.
    local has_many_turns = setting.definition.coins
      and not list_moves(position, LISTING_WORK, 0).has_ended
    if has_many_turns and name_by_theorem(describe(state), to, value, state) then
      return nil
    elseif
      is_searchable(state) and list_moves(position, LISTING_WORK_IF_SEARCHABLE, 0).has_ended
    then
      return false
    end
    local listing = list_moves(position, LISTING_WORK, MOST_SINGLES)
    local assumption = describe(state)
    local wanted, point =
      assumption.about == "grundy" and value or true, assumption.coverage.point_of(state)
    local are_few = listing.has_ended and not listing.has_bulk
    if #listing.ranges > 0 and assumption.coverage.is_direct then
      local is_complete = name_in_ranges(assumption, to, wanted, listing.ranges)
      if is_complete and are_few and not listing.lacks_singles then
        return name_singles(assumption, to, wanted, listing.singles)
      end
    end
    if point and not (are_few and #listing.ranges == 0) then
      name_covered_singles(assumption, to, wanted, listing.singles)
      strategies[assumption] = strategies[assumption] or Strategy.learn(assumption)
      if strategies[assumption]:name_moves(to, wanted, point) then
        return nil
      elseif not is_searchable(state) and name_by_theorem(assumption, to, value, state) then
        return nil
      end
    end
    return scan(assumption, to, wanted, state)
  end
  return reach, forget
end
