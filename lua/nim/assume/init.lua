-- game:assume: a copy of a game that trusts a finding or a theory.
local arguments = require "nim.arguments"
local assumptions = require "nim.assume.assumptions"
local core = require "nim.core"
local finding = require "nim.guess.finding"
local games = require "nim.game"
local later_states = require "nim.assume.later_states"
local reach = require "nim.assume.reach"

-- What a claim may carry that is no part of an assumed theory.
local LEFT_OUT = { "proved", "text", "checked", "kind", "arity", "from" }

local CAVEAT = "; where the rule names too many moves to test, "
  .. "a move is trusted because its like was legal in smaller states"

---@param original table?
---@return table
local function copy_of(original)
  local copy = {}
  for key, value in pairs(original or {}) do
    copy[key] = value
  end
  return copy
end

---A hand-written theory, with a `reach` if it has none.
---@param given table
---@param setting nim.Setting
---@return table
local function from_theory(given, setting)
  local theory = copy_of(given)
  for _, name in ipairs(LEFT_OUT) do
    theory[name] = nil
  end
  if not theory.reach and (theory.grundy or theory.losing) then
    local by_arity = {}
    theory.reach = reach(setting, function(state)
      by_arity[#state] = by_arity[#state] or assumptions.of_theory(theory, #state, setting)
      return by_arity[#state]
    end)
  end
  return theory
end

---@param claim nim.Finding
---@param details nim.FindingDetails
---@param setting nim.Setting
---@return table
local function from_finding(claim, details, setting)
  local assumption, answer = assumptions.of_finding(details, setting), finding.answer(details)
  local later_answer = later_states(assumption)
  local function verdict(...)
    local point = assumption.coverage.point_of({ ... })
    if not point then
      return (later_answer({ ... }))
    elseif math.min(table.unpack(point)) < details.from then
      return nil
    end
    local result = answer(table.unpack(point))
    -- Where there are draws, a position that is not P need not be N.
    if result == false and details.has_draws then
      return nil
    end
    return result
  end
  local function is_huge(...)
    return setting.shape ~= "string" and math.max(0, ...) > details.checked
  end
  return {
    [details.about] = verdict,
    explain = function(...)
      local _, text = later_answer({ ... })
      text = assumption.coverage.point_of({ ... }) and claim.text or text
      local caveat = is_huge(...) and CAVEAT or ""
      return verdict(...) ~= nil and "by assumption, " .. text .. caveat or nil
    end,
    reach = reach(setting, function()
      return assumption
    end),
  }
end

---@param given any
local function require_theory(given)
  if type(given) ~= "table" then
    arguments.fail("game:assume takes a finding or a theory, got %s", type(given))
  elseif finding.details(given[1]) then
    arguments.fail("game:assume takes one finding, not a list of them: pass findings[1]")
  elseif not (given.grundy or given.losing or given.misere or given.fickle) then
    arguments.fail("the theory of game:assume needs a function 'grundy' or 'losing'")
  end
end

---The whole theory of the new game. A misère game keeps what it knew of normal play.
---@param game nim.Game
---@param given table
---@param details nim.FindingDetails?
---@param setting_for fun(is_misere: boolean): nim.Setting
---@return table
local function theory_for(game, given, details, setting_for)
  local normal = copy_of(games.definition(game).options.theory)
  if given.misere then
    normal = (given.grundy or given.losing) and from_theory(given, setting_for(false)) or normal
    normal.misere =
      from_theory(arguments.typed(given.misere, "table", "theory.misere"), setting_for(true))
    return normal
  end
  local setting = setting_for(game.is_misere)
  local theory = details and from_finding(given, details, setting) or from_theory(given, setting)
  if not game.is_misere then
    return theory
  end
  local tame_value = details and game.shape == "heap" and details.formula.tame_value
  if tame_value then
    normal = from_theory({ grundy = tame_value }, setting_for(false))
    function theory.fickle(heap)
      return tame_value(heap) <= 1
    end
  end
  normal.misere = theory
  return normal
end

---@param game nim.Game
---@param given nim.Finding|nim.Theory
---@return nim.Game
local function assume(game, given)
  require_theory(given)
  local original, details = games.definition(game), finding.details(given)
  details = details and details.single or details
  local options, definition = copy_of(original.options), nil
  options.theory = theory_for(game, given, details, function(is_misere)
    local function position(...)
      return core.position(assert(definition).rules, is_misere, ...)
    end
    return { shape = game.shape, rule = original.rule, is_misere = is_misere, position = position }
  end)
  local assumed = games.define(game.shape, original.rule, options)
  definition = games.definition(assumed)
  if details and details.formula.period and details.arity == 1 and details.family.game then
    local preperiod = math.max(details.from, details.formula.preperiod or 0)
    definition.assumed_period =
      { about = details.about, preperiod = preperiod, period = details.formula.period }
  end
  return game.is_misere and assumed:misere() or assumed
end

---@param game nim.Game
---@param given nim.Finding|nim.Theory
---@return nim.Game
return function(game, given)
  return core.within_budget(assume, game, given)
end
