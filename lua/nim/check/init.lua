-- nim.check: holds a claim to the rules, and finds its smallest counterexample.
local Family = require "nim.family"
local arguments = require "nim.arguments"
local core = require "nim.core"
local finding = require "nim.guess.finding"
local notation = require "nim.formula.notation"
local points = require "nim.points"

---@class nim.Counterexample
---@field args integer[]
---@field position nim.Position
---@field claimed boolean|integer What the claim returned.
---@field actual boolean|integer What it should have returned.
---@field outcome "N"|"P"|"D"
---@field move nim.Move? The move that refutes the claim, where one does.

local REPORT_INTERVAL = 1024

local NO_MOVE = {
  N = "no move is left, and the player to move has won",
  P = "no move leads to a P-position",
  D = "best play ends in a draw, or never ends",
}

---@param example nim.Counterexample
---@return string
local function describe(example)
  local place = ("at %s, the position %s"):format(notation.point(example.args), example.position)
  if type(example.claimed) == "boolean" then
    local reason = example.move and "the winning move is " .. tostring(example.move)
      or NO_MOVE[example.outcome]
    local claimed = example.claimed and "P" or "N"
    return ("%s is %s, but the claim says %s: %s"):format(place, example.outcome, claimed, reason)
  end
  local reason = ("no move leads to the value %d"):format(example.actual)
  if example.move then
    reason = ("the value %d is one move away: %s"):format(example.claimed, example.move)
  elseif example.claimed < example.actual then
    reason = "no move is left"
  end
  local format = "%s has the nim-value %d, but the claim says %d: %s"
  return format:format(place, example.actual, example.claimed, reason)
end

local Counterexample = { __name = "nim.Counterexample", __tostring = describe }

---@param position nim.Position
---@param claimed boolean|integer
---@param actual boolean|integer
---@return nim.Move?
local function refuting_move(position, claimed, actual)
  if type(claimed) == "boolean" then
    return claimed and core.bare_winning_move(position) or nil
  end
  if claimed < actual then
    for move in position:moves() do
      -- In a loopy game, other moves may lead to positions that have no value.
      local _, value = Family.try(core.bare_grundy, position:play(move))
      if value == claimed then
        return move
      end
    end
  end
  return nil
end

---What a claim says at a point.
---@param claim nim.Claim
---@param about "losing"|"grundy"
---@param point integer[]
---@return boolean|integer|nil
local function ask(claim, about, point)
  local succeeded, answer = Family.try(claim[about], table.unpack(point))
  if not succeeded then
    arguments.fail("the claim raised an error at %s: %s", notation.point(point), tostring(answer))
  elseif about == "losing" and type(answer) == "boolean" then
    return answer
  elseif about == "grundy" and math.type(answer) then
    local is_plain = math.type(answer) == "integer" and answer >= 0
    return is_plain and answer
      or arguments.natural(answer, "the claim's nim-value at " .. notation.point(point))
  elseif answer ~= nil or not finding.details(claim) then
    local wanted = about == "losing" and "a boolean, true or false" or "an integer"
    local format = "the claim's function '%s' must return %s, but at %s it returned %s"
    arguments.fail(
      format,
      about,
      wanted,
      notation.point(point),
      answer == nil and "nil" or "a " .. type(answer)
    )
  end
  return nil
end

---@param family nim.Family
---@param claim nim.Claim
---@param about "losing"|"grundy"
---@param point integer[]
---@return nim.Counterexample? example, boolean was_tested
local function test(family, claim, about, point)
  local solved = about == "grundy" and family:bare_grundy(point) or nil
  local outcome = about == "losing" and family:bare_outcome(point) or nil
  if not (solved or outcome) then
    return nil, false
  end
  local claimed, actual = ask(claim, about, point), solved or outcome == "P"
  if claimed == nil or claimed == actual then
    return nil, claimed ~= nil
  end
  local position = assert(family:position(point))
  local example =
    { args = { table.unpack(point) }, position = position, claimed = claimed, actual = actual }
  example.outcome, example.move =
    family:bare_outcome(point), refuting_move(position, claimed, actual)
  return setmetatable(example, Counterexample), true
end

---Which parts of a claim to test.
---@param claim any
---@return string[]
local function subjects_of(claim)
  if type(claim) ~= "table" or (claim.losing == nil and claim.grundy == nil) then
    arguments.fail("the claim of nim.check must be { losing = function } or { grundy = function }")
  end
  local details = finding.details(claim)
  local subjects = {}
  for _, about in ipairs(details and { details.about } or { "grundy", "losing" }) do
    if claim[about] ~= nil then
      arguments.typed(claim[about], "function", ("the claim's '%s'"):format(about))
      subjects[#subjects + 1] = about
    end
  end
  return subjects
end

---True if a claim holds within the bounds; else false, and its smallest counterexample.
---@param source nim.FamilySource
---@param claim nim.Claim
---@param given nim.Bounds?
---@return boolean holds, nim.Counterexample?
return function(source, claim, given)
  local family, subjects = Family.new(source, "nim.check"), subjects_of(claim)
  local read, details = Family.read_bounds(given, "nim.check"), finding.details(claim)
  if details then
    read.from, read.upto = read.from or details.from, read.upto or details.checked
    read.arity, read.sorted =
      read.arity or details.arity, read.sorted or (read.sorted == nil and details.sorted)
  end
  local bounds = family:complete_bounds(read, "nim.check")
  points.require_at_most(bounds, points.MOST)
  local done, total, has_tested = 0, math.floor(points.count(bounds) + 0.5), false
  local counterexample = points.first_by_sum(bounds, function(point)
    done = done + 1
    if done % REPORT_INTERVAL == 0 then
      core.report("check", done, total)
    end
    for _, about in ipairs(subjects) do
      local example, was_tested = test(family, claim, about, point)
      has_tested = has_tested or was_tested
      if example then
        return example
      end
    end
    return nil
  end)
  if counterexample then
    return false, counterexample
  elseif not has_tested then
    arguments.fail(
      "nim.check tested nothing: the family or the finding skips every point in the bounds"
    )
  end
  return true
end
