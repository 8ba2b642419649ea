-- nim.prove: from a family, and perhaps a claim, to a theorem.
local Family = require "nim.family"
local arguments = require "nim.arguments"
local claims = require "nim.prove.claims"
local core = require "nim.core"
local finding = require "nim.guess.finding"
local new_theorem = require "nim.prove.theorem"
local numerations = require "nim.prove.logic.numerations"
local proofs = require "nim.prove.proofs"
local refusal = require "nim.prove.refusal"
local solutions = require "nim.prove.solutions"
local theory = require "nim.prove.theory"

---@class nim.ProveOptions
---@field arity integer? How many arguments the family takes.
---@field from integer? The least argument; 0 by default.
---@field values boolean? Proves the nim-values, and not only the outcomes.
---@field claim nim.Claim? A claim or a finding, to prove or refute.
---@field numeration string|integer|nil A base, "zeckendorf", "pell" or "ostrowski 3".
---@field effort number? 1 by default, which gives up after some seconds.

local OPTIONS = {
  arity = "any",
  from = "any",
  values = "boolean",
  claim = "table",
  numeration = "string|number",
  effort = "number",
}

local CLAIM = { losing = "function", grundy = "function", outcome = "function" }

---@param claim table?
local function check_claim(claim)
  if not claim or finding.details(claim) then
    return
  elseif finding.details(claim[1]) then
    arguments.fail("the claim of nim.prove is one finding, not a list of them: pass findings[1]")
  end
  arguments.options(claim, CLAIM, "the claim of nim.prove")
  if claim.losing and claim.outcome then
    arguments.fail("the claim of nim.prove has both 'losing' and 'outcome'; give one")
  elseif not (claim.losing or claim.grundy or claim.outcome) then
    arguments.fail(
      "the claim of nim.prove must be { losing = function } or { grundy = function }, "
        .. "or { outcome = function }"
    )
  end
end

---@param name string|number
---@return nim.Numeration
local function numeration_named(name)
  local format = "option 'numeration' of nim.prove must be a base from 2 to %d, "
    .. '"zeckendorf", "pell" or "ostrowski N"; got %s'
  return numerations.read(name) or arguments.fail(format, core.MOST_DIGITS, name)
end

---@param family nim.Family
---@param given nim.ProveOptions
---@return nim.ProofOptions
local function completed(family, given)
  local details = finding.details(given.claim) or {}
  local options = { effort = given.effort or 1, about = given.values and "grundy" or "losing" }
  if options.effort <= 0 or options.effort ~= options.effort then
    arguments.fail("option 'effort' of nim.prove must be above 0, got %s", options.effort)
  end
  options.numeration = given.numeration and numeration_named(given.numeration)
  options.from = arguments.natural(given.from or details.from or 0, "option 'from' of nim.prove")
  local arity = given.arity or details.arity or family:natural_arity(options.from, true)
  options.arity = arguments.positive(arity, "option 'arity' of nim.prove")
  if options.arity ~= (details.arity or options.arity) then
    arguments.fail("the finding has the arity %d, and not %d", details.arity, options.arity)
  end
  return options
end

---@param family nim.Family
---@param options nim.ProofOptions
---@param claim nim.Claim?
---@return nim.Theorem
local function find_theorem(family, options, claim)
  local details, solution = finding.details(claim), nil
  local function inquire(about)
    return solutions.inquire(family, setmetatable({ about = about }, { __index = options }))
  end
  for _, about in ipairs(details and { details.about } or { "losing", "grundy" }) do
    local own = claim and claim[about] and claims.prove(inquire(about), claim)
    solution = own and solutions.within(own, solution) or solution
  end
  if not solution or options.about == "grundy" and solution.about ~= "grundy" then
    local inquiry = inquire(options.about)
    solution = solutions.within(solutions.of(inquiry, proofs.require(inquiry.quest)), solution)
  end
  solutions.require_far(solution)
  theory.install(solution.inquiry.quest.definition, solution.proof)
  return new_theorem(solution, details and claim --[[@as nim.Finding]])
end

---A theorem is about play that ends. So a claim of outcomes holds only if it is right both with "D"
---read as "N", and with "D" read as "P".
---@param family nim.Family
---@param options nim.ProofOptions
---@param claim nim.Claim
---@return nim.Theorem
local function prove_outcomes(family, options, claim)
  local outcome = assert(claim.outcome)
  local function says_p(...)
    return outcome(...) == "P"
  end
  local function denies_n(...)
    return outcome(...) ~= "N"
  end
  local theorem, reason, example = refusal.catch(function()
    find_theorem(family, options, { losing = denies_n })
    return find_theorem(family, options, { losing = says_p, grundy = claim.grundy })
  end)
  if example and example.clause == "losing" then
    example.clause, example.actual = "outcome", example.outcome
    example.claimed = outcome(table.unpack(example.args)) or example.claimed
  end
  return theorem or example and refusal.refute(example) or refusal.raise("%s", reason)
end

---@param source nim.FamilySource
---@param given nim.ProveOptions?
---@return nim.Theorem? theorem, string? reason, nim.Counterexample? counterexample
return function(source, given)
  local family, read =
    Family.new(source, "nim.prove"), arguments.options(given, OPTIONS, "nim.prove")
  check_claim(read.claim)
  local options = completed(family, read)
  local example = read.claim and claims.check_briefly(family, read.claim, options)
  local theorem, reason, refutation = refusal.catch(function()
    return example and refusal.refute(example)
      or read.claim and read.claim.outcome and prove_outcomes(family, options, read.claim)
      or find_theorem(family, options, read.claim)
  end)
  if theorem then
    return theorem
  elseif refutation then
    return nil, "not proved: " .. reason, refutation
  end
  return nil, "not proved: " .. reason
end
