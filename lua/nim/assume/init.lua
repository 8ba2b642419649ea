-- game:assume: the same rules, with a finding or a theory at the head of the game's theories.
local arguments = require "nim.arguments"
local assumptions = require "nim.assume.assumptions"
local choose_findings = require "nim.assume.choice"
local core = require "nim.core"
local definitions = require "nim.definition"
local errors = require "nim.errors"
local finding = require "nim.guess.finding"
local games = require "nim.game"
local later_states = require "nim.assume.later_states"
local legal = require "nim.compile.legal"
local reach = require "nim.assume.reach"
local theories = require "nim.theory"

local CAVEAT = "where the rule names too many moves to test, "
  .. "a move is trusted because its like was legal in smaller states"

-- Up to here all of a rule's moves are tested.
local LARGEST_LISTED = 2000

---Whether the rule's loops hide which moves are legal in a state with an entry above `largest`.
---@param setting nim.Setting
---@param largest integer
---@param ... any
---@return boolean
local function trusts_moves(setting, largest, ...)
  return definitions.has_numbers(setting)
    and math.max(0, ...) > largest
    and not legal.is_decided(setting.position(...), 1)
end

---Gives a hand-written theory a `reach` if it has none.
---@param theory table
---@param setting nim.Setting
---@return table
local function from_theory(theory, setting)
  if theory.period and not theory.grundy and setting.shape == "heap" then
    theory.grundy = theories.repeating(theory.period, setting.original, setting.is_misere, 0)
    local reach_by_period = setting.original.reach_by_period
    if reach_by_period and not (theory.reach or setting.is_misere) then
      theory.reach, theory.forget = reach_by_period(theory.period)
    end
  end
  if not theory.reach and (theory.grundy or theory.losing) then
    local by_arity = {}
    theory.reach, theory.forget = reach(setting, function(state)
      by_arity[#state] = by_arity[#state] or assumptions.of_theory(theory, #state, setting)
      return by_arity[#state]
    end)
    local explain = theory.explain
    function theory.explain(...)
      local note = explain and explain(...)
      return trusts_moves(setting, LARGEST_LISTED, ...) and (note and note .. "; " or "") .. CAVEAT
        or note
    end
  end
  return theory
end

---@param claim nim.Finding
---@param details nim.FindingDetails
---@param setting nim.Setting
---@param outcomes nim.FindingDetails? Beside a finding about nim-values.
---@return table
local function from_finding(claim, details, setting, outcomes)
  local assumption, answer = assumptions.of_finding(details, setting), finding.answer(details)
  local later_answer = later_states(assumption)
  local function verdict(...)
    local point = assumption.coverage.point_of({ ... })
    if not point then
      return (later_answer({ ... }))
    elseif math.min(table.unpack(point)) < details.from then
      return nil
    end
    if details.has_draws then
      core.note_draws()
    end
    return answer(table.unpack(point))
  end
  local theory = {
    [details.about] = verdict,
    explain = function(...)
      local _, text = later_answer({ ... })
      text = assumption.coverage.point_of({ ... }) and claim.text or text
      local caveat = trusts_moves(setting, details.checked, ...) and "; " .. CAVEAT or ""
      return verdict(...) ~= nil and "by assumption, " .. text .. caveat or nil
    end,
  }
  theory.reach, theory.forget = reach(setting, function()
    return assumption
  end)
  local options = setting.definition.options
  local is_direct = assumption.coverage.is_direct and not (options.start or options.normalise)
  local is_own = (details.family.definition or {}).rules == setting.definition.rules
  theory.findings = details.formula.tree and (is_direct or is_own) and { details, outcomes } or nil
  if outcomes and is_direct then
    theory.losing = function(...)
      if assumption.coverage.point_of({ ... }) and math.min(...) >= details.from then
        return outcomes.formula.answer(...)
      end
      return nil
    end
  end
  if details.formula.period and details.arity == 1 and details.family.game then
    local preperiod = math.max(details.from, details.formula.preperiod or 0)
    theory.period = { preperiod = preperiod, period = details.formula.period }
    theory.period_is_of_outcomes = details.about == "losing"
  end
  return theory
end

---The theory for a claim about N, P and D. The solver tells a win from a draw by the moves.
---@param claim table
---@return table
local function of_outcomes(claim)
  local theory = {}
  for name, value in pairs(claim) do
    theory[name] = name ~= "outcome" and value or nil
  end
  function theory.losing(...)
    local outcome = claim.outcome(...)
    if outcome == "D" then
      core.note_draws()
    elseif outcome ~= nil and outcome ~= "N" and outcome ~= "P" then
      local format = [[the claim's function 'outcome' must return "N", "P" or "D", got %s]]
      errors.raise("rule", format, tostring(outcome))
    end
    return outcome and outcome == "P"
  end
  return theory
end

---@param given any
local function require_theory(given)
  if type(given) ~= "table" then
    arguments.fail("game:assume takes a finding, a period or a theory, got %s", type(given))
  elseif finding.is_list(given) then
    errors.raise("unsolved", "there is nothing to assume: %s", tostring(given))
  elseif not (given.grundy or given.losing or given.misere or given.fickle or given.period) then
    arguments.fail("the theory of game:assume needs a function 'grundy' or 'losing', or a 'period'")
  end
end

---@param game nim.Game
---@param definition nim.Definition
---@param is_misere boolean
---@return nim.Setting
local function setting_of(game, definition, is_misere)
  local function position(...)
    return core.position(definition.handle, is_misere, ...)
  end
  return {
    shape = definition.shape,
    definition = definition,
    original = games.definition(game),
    is_misere = is_misere,
    position = position,
  }
end

---What is assumed of normal play, and of misère play. A theory with no part `misere` speaks of the
---game's own convention.
---@param game nim.Game
---@param given table
---@param definition nim.Definition
---@param outcomes nim.FindingDetails? Beside a finding about nim-values.
---@return table? normal, table? misere
local function assumed_of(game, given, definition, outcomes)
  local normal, misere = setting_of(game, definition, false), setting_of(game, definition, true)
  local details = finding.details(given)
  if details then
    details = details.single or details
    local theory = from_finding(given, details, game.is_misere and misere or normal, outcomes)
    local tame_value = game.shape == "heap" and details.formula.tame_value
    if not game.is_misere then
      return theory, nil
    elseif not tame_value then
      return nil, theory
    end
    function theory.fickle(heap)
      return tame_value(heap) <= 1
    end
    return from_theory({ grundy = tame_value }, normal), theory
  end
  local theory =
    theories.checked(game.is_misere and not given.misere and { misere = given } or given)
  return from_theory(theory, normal), theory.misere and from_theory(theory.misere, misere)
end

---@param game nim.Game
---@param given nim.Finding|nim.Finding[]|nim.Theory
---@param citation string|boolean|nil
---@return nim.Game
local function assume(game, given, citation)
  local outcomes = nil
  if type(given) == "table" and finding.details(given[1]) then
    given, outcomes = choose_findings(given)
  end
  given = type(given) == "table" and type(given.outcome) == "function" and of_outcomes(given)
    or given
  require_theory(given)
  local solution = (finding.details(given) or {}).solution
  if solution and require("nim.prove.theory").has(game, solution.proof) then
    return game
  end
  given = math.type(given.period) and { period = given } or given -- As game:period gives it.
  local assumed =
    games.of_definition(definitions.extend(games.definition(game), function(definition)
      local normal, misere = assumed_of(game, given, definition, outcomes)
      for _, theory in pairs({ normal, misere }) do
        theory.proved = citation
      end
      local entries = { normal and theories.of_functions(normal, definition, false) }
      entries[#entries + 1] = misere and theories.of_functions(misere, definition, true)
      return entries
    end))
  return game.is_misere and assumed:misere() or assumed
end

---@param game nim.Game
---@param given nim.Finding|nim.Finding[]|nim.Theory
---@param citation string|boolean|nil Without one the theory is assumed, whatever it says itself.
---@return nim.Game
return function(game, given, citation)
  return core.within_budget(assume, game, given, citation)
end
