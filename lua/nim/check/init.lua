-- nim.check: holds a claim to the rules, and finds its smallest counterexample.
local Family = require "nim.family"
local arguments = require "nim.arguments"
local clauses = require "nim.check.clauses"
local core = require "nim.core"
local errors = require "nim.errors"
local finding = require "nim.guess.finding"
local new_counterexample = require "nim.check.counterexample"
local notation = require "nim.formula.notation"
local points = require "nim.points"
local theories = require "nim.theory"

local REPORT_INTERVAL = 1024
local CLAUSES = { "grundy", "losing", "outcome", "fickle", "period", "reach" }

---What a claim says of one convention.
---@class nim.ClaimPart
---@field claim table
---@field clauses string[]
---@field is_misere boolean? By default it is the family's convention.
---@field is_partial boolean
---@field kept table

---@param claim table
---@param is_misere boolean?
---@param is_partial boolean
---@return nim.ClaimPart
local function part_of(claim, is_misere, is_partial)
  local details = finding.details(claim)
  local part =
    { claim = {}, clauses = {}, is_misere = is_misere, is_partial = is_partial, kept = {} }
  for _, clause in ipairs(details and { details.about } or CLAUSES) do
    if claim[clause] ~= nil then
      local wanted = clause == "period" and "table" or "function"
      part.claim[clause] =
        arguments.typed(claim[clause], wanted, ("the claim's '%s'"):format(clause))
      part.clauses[#part.clauses + 1] = clause
    end
  end
  part.claim.period = part.claim.period and theories.checked({ period = claim.period }).period
  return part
end

---Beside a part `misere`, the rest of a claim is about normal play, as it is in a theory.
---@param claim any
---@return nim.ClaimPart[]
local function parts_of(claim)
  local parts = {}
  if type(claim) == "table" and claim.misere ~= nil then
    local misere = arguments.typed(claim.misere, "table", "the claim's 'misere'")
    parts = { part_of(claim, false, false), part_of(misere, true, true) }
  elseif type(claim) == "table" then
    parts = { part_of(claim, nil, finding.details(claim) ~= nil) }
  end
  for _, part in ipairs(parts) do
    if #part.clauses > 0 then
      return parts
    end
  end
  return arguments.fail(
    "the claim of nim.check must be { losing = function } or { grundy = function }, "
      .. "or { outcome = function } where there are draws"
  )
end

---@param part nim.ClaimPart
---@param family nim.Family
---@param point integer[]
---@param position nim.Position
---@return nim.Counterexample? example, boolean has_tested
local function test(part, family, point, position)
  local trial = part --[[@as nim.Trial]]
  trial.family, trial.point = family, point
  trial.position = part.is_misere == nil and position
    or core.in_convention(position, part.is_misere)
  local has_tested = false
  for _, clause in ipairs(part.clauses) do
    local result = clauses[clause](trial)
    if type(result) == "table" then
      result.args, result.clause = { table.unpack(point) }, clause
      result.position = result.position or trial.position
      result.outcome = core.outcome(result.position, true)
      return new_counterexample(result), true
    end
    has_tested = has_tested or result
  end
  return nil, has_tested
end

---Raises an error again, with its place if it was the claim's own.
---@param parts nim.ClaimPart[]
---@param problem any
---@param kind nim.OwnErrorKind?
local function pass_on(parts, problem, kind)
  for _, trial in
    ipairs(parts --[=[@as nim.Trial[]]=])
  do
    if trial.is_in_claim then
      local place = notation.point(trial.point)
      errors.raise("rule", "the claim raised an error at %s: %s", place, tostring(problem))
    end
  end
  core.throw(problem, kind)
end

---True if a claim holds within the bounds; else false, and its smallest counterexample.
---@param source nim.FamilySource
---@param claim nim.Claim
---@param given nim.Bounds?
---@return boolean holds, nim.Counterexample?
return function(source, claim, given)
  local family, parts = Family.new(source, "nim.check"), parts_of(claim)
  local read, details = Family.read_bounds(given, "nim.check"), finding.details(claim)
  if details then
    read.from, read.upto = read.from or details.from, read.upto or details.checked
    read.arity, read.sorted =
      read.arity or details.arity, read.sorted or (read.sorted == nil and details.sorted)
  end
  local bounds = family:complete_bounds(read, "nim.check")
  points.require_at_most(bounds, points.MOST)
  local done, total, has_tested = 0, math.floor(points.count(bounds) + 0.5), false
  local has_run, result, kind = errors.tolerate(points.first_by_sum, bounds, function(point)
    done = done + 1
    if done % REPORT_INTERVAL == 0 then
      core.report("check", done, total)
    end
    local position = family:position(point)
    for _, part in ipairs(position and parts or {}) do
      local example, was_tested = test(part, family, point, position --[[@as nim.Position]])
      has_tested = has_tested or was_tested
      if example then
        return example
      end
    end
    return nil
  end)
  if not has_run then
    pass_on(parts, result, kind)
  elseif result then
    return false, result
  elseif not has_tested then
    arguments.fail(
      "nim.check tested nothing: the family or the finding skips every point in the bounds"
    )
  end
  return true
end
