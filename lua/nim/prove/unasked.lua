-- The plan's requests for a theorem, from csrc/solve/prospect.c. The prover is loaded only once one
-- is worth looking for.
local chores = require "nim.chores"
local core = require "nim.core"
local definitions = require "nim.definition"

local SHARE_OF_SEARCH = 0.06

local WORK_OF_HEAD_START, WORK_TO_LIST = 10000000, 60000000
local WORK_TO_LIST_IN_CHORE = 1000000
local MANY_MOVES = 1 << 24

-- A search of a huge state ends only if the entry falls fast, as it does when it is divided.
local STEPS, MOVES_TRIED = 1024, 64
local STILL_HUGE = 1 << 26
local HOPELESS_DEPTH, HOPELESS_VOLUME = 1 << 24, 2.0 ^ 36
local HUGE_ENTRY = 1 << 32

---@param position nim.Position
---@return integer[]
local function entries_of(position)
  local state = position:state()
  return type(state) == "table" and state or { state }
end

---Whether some work ends within an allowance, without finding the position too large.
---@param units integer
---@param work function
---@return boolean
local function ends_within(units, work)
  local has_run, result, kind = core.try(core.within_work, units, work)
  if not has_run and (kind == "time" or kind == "interrupt" or kind == "system memory") then
    core.throw(result, kind)
  end
  return has_run and result or kind == "rule"
end

---@param position nim.Position
---@return boolean
local function has_many_moves(position)
  local count = 0
  local is_listed = ends_within(
    chores.is_running() and WORK_TO_LIST_IN_CHORE or WORK_TO_LIST,
    function()
      core.random_move(position, function(first, last)
        count = math.max(count, last)
        return first
      end)
    end
  )
  return not is_listed or count > MANY_MOVES
end

---Of the components that the first few moves leave, the one that keeps most of an entry. One that
---changes the entry comes before one that does not.
---@param position nim.Position
---@param index integer
---@return nim.Position? component, integer entry
local function slowest_step(position, index)
  local before, best, most, tried = entries_of(position)[index], nil, -1, 0
  for move in position:moves() do
    for part = 1, #move.to do
      local entry = entries_of(move.to[part])[index] or -1
      local merit = entry == before and STILL_HUGE - 1 or entry
      if merit > most and entry >= STILL_HUGE then
        best, most = move.to[part], merit
      end
    end
    tried = tried + 1
    if tried == MOVES_TRIED then
      break
    end
  end
  return best, best and entries_of(best)[index] or 0
end

---Whether the largest entry can change very often, to judge by its first changes.
---@param position nim.Position
---@return boolean
local function falls_slowly(position)
  local entries, index, changes = entries_of(position), 1, 0
  for place, entry in ipairs(entries) do
    index = entry > entries[index] and place or index
  end
  local current, before = position, entries[index]
  local has_ended = ends_within(WORK_TO_LIST, function()
    for _ = 1, STEPS do
      local after, entry = slowest_step(current, index)
      if not after or changes > STEPS // 4 then
        break
      end
      current, before, changes = after, entry, changes + (entry ~= before and 1 or 0)
    end
  end)
  local mean_fall = (entries[index] - before) / math.max(1, changes)
  return not has_ended or changes > STEPS // 4 and mean_fall * HOPELESS_DEPTH <= entries[index]
end

---@param position nim.Position
---@param about "losing"|"grundy"
---@return boolean
local function is_plainly_out_of_reach(position, about)
  -- A chore could not be suspended in a search.
  local is_soon_solved = not chores.is_running()
    and ends_within(WORK_OF_HEAD_START, function()
      return (about == "grundy" and core.grundy or core.outcome)(position)
    end)
  return not is_soon_solved and (has_many_moves(position) or falls_slowly(position))
end

---Whether the rule is that of a code, whose own theories are on their way to an answer.
---@param definition nim.Definition
---@param state integer[]
---@param is_misere boolean
---@return boolean
local function is_left_to_code(definition, state, is_misere)
  core.prepare(definition.handle, state[1])
  local code = definitions.recognised(definition)
  for _, entry in ipairs(code and state[1] <= code.last_heap and code.theories or {}) do
    if entry.is_misere == is_misere then
      return true
    end
  end
  return false
end

---Whether the entries that can each fall by 1 make a box that no memory holds.
---@param position nim.Position
---@return boolean
local function fills_a_huge_box(position)
  local handle, entries, volume = core.inspect(position, 1).handle, entries_of(position), 1
  for index, entry in ipairs(entries) do
    entries[index] = entry - 1
    local lower = entry > 0
      and core.position(handle, core.is_misere(position), table.unpack(entries))
    volume = volume
      * (lower and require("nim.compile.legal").find(position, 1, lower) and entry + 1.0 or 1)
    entries[index] = entry
  end
  return volume > HOPELESS_VOLUME
end

---For a game whose assumption gives outcomes alone: whether no search could find a nim-value.
---@param position nim.Position
---@return boolean
local function is_beyond_assumption(position)
  local definition, state = core.inspect(position, 1), entries_of(position)
  if is_left_to_code(definition, state, core.is_misere(position)) then
    return false
  end
  return #state > 1 and fills_a_huge_box(position)
    or math.max(table.unpack(state)) >= HUGE_ENTRY and is_plainly_out_of_reach(position, "grundy")
end

---@param position nim.Position It has one component.
---@param about "losing"|"grundy"
---@param seconds number That its search has taken: 0 before it begins, and infinite if it failed.
---@return "not yet"|"found"|"never"|"hopeless"
return function(position, about, seconds)
  local definition, state, is_misere =
    core.inspect(position, 1), entries_of(position), core.is_misere(position)
  if definitions.assumes_only_outcomes(definition, is_misere) then
    return about == "grundy" and seconds == 0 and is_beyond_assumption(position) and "hopeless"
      or "not yet"
  elseif not definitions.may_have_theorem(definition) then
    return "never"
  elseif seconds < math.huge and is_left_to_code(definition, state, is_misere) then
    return "not yet"
  elseif seconds == 0 and not is_plainly_out_of_reach(position, about) then
    return "not yet"
  end
  chores.load_prover()
  local proofs, refusal = require "nim.prove.proofs", require "nim.prove.refusal"
  local theory, answers = require "nim.prove.theory", require "nim.prove.answers"
  local is_share = seconds > 0 and seconds < math.huge
  local quest =
    { definition = definition, arity = #state, is_misere = is_misere, about = about, from = 0 }
  quest.effort = is_share and SHARE_OF_SEARCH * seconds / proofs.SECONDS_OF_EFFORT
    or proofs.EFFORT_UNASKED
  local proof, reason = theory.proof_for(definition, is_misere, about, state), nil
  if not proof then
    proof, reason = refusal.catch(proofs.find, quest)
  end
  if not proof then
    return reason and "never" or "not yet"
  end
  theory.install(definition, proof)
  return answers.covers(proof, state) and "found" or "not yet"
end
