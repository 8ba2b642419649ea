-- A solved game in disguise: the same nim-values, perhaps a few heaps along.
local core = require "nim.core"
local formulas = require "nim.formula"
local leaves = require "nim.formula.nodes.leaves"
local nim = require "nim"
local sample = require "nim.guess.sample"

local NAMED_GAMES = { "lasker", "half", "mock_turtles", "ruler", "turnips" }
local SHIFTS = { 0, 1, -1, 2, -2, 3, -3 }

-- Each known game keeps this many values, to rule it out without being built again.
local OPENING = 64
local FEWEST_POINTS = 24

-- Enough to prove the periods that need up to a million heaps, such as that of 0.16.
local PROOF = { limit = 1 << 20 }
local PROOF_WORK = 300000000

-- So many that a short formula of the game's own comes first.
local PARAMETERS = 8

---@class nim.KnownGame
---@field classic string? Its name in `nim.games`, where it has a formula.
---@field code string?
---@field opening table<integer, integer>
---@field period table|false|nil

local known_games = nil ---@type nim.KnownGame[]?

---@return nim.KnownGame[]
local function list_known_games()
  local list = {}
  for index, name in ipairs(NAMED_GAMES) do
    list[index] = { classic = name, opening = nim.games[name]:values(OPENING):totable() }
  end
  for _, layout in ipairs({
    { "0.%o", 7 },
    { "0.%02o", 63 },
    { "0.%03o", 511 },
  }) do
    for digits = 1, layout[2] do
      local code = layout[1]:format(digits)
      if digits % 8 ~= 0 then
        list[#list + 1] = { code = code, opening = nim.octal(code):values(OPENING):totable() }
      end
    end
  end
  return list
end

---@param known nim.KnownGame
---@return boolean
local function is_solved(known)
  if known.code and known.period == nil then
    local period = nil
    core.within_work(PROOF_WORK, function()
      period = nim.octal(known.code):period(PROOF)
    end)
    known.period = period ~= nil and period.proved and period
  end
  return known.classic ~= nil or known.period ~= false
end

---@param known nim.KnownGame
---@param shift integer
---@return nim.Fit
local function formula_of(known, shift)
  local period = known.period or {}
  return {
    tree = leaves.solved_game({
      classic = known.classic,
      code = known.code,
      shift = shift,
      period = period.period,
      preperiod = period.preperiod,
    }),
    parameters = PARAMETERS + math.abs(shift),
    period = period.period,
    preperiod = period.preperiod and math.max(0, period.preperiod - shift),
  }
end

---@param data nim.Sample
---@return nim.Fit?
local function fit(data)
  local opening = data.arity == 1
    and sample.where(data, function(point)
      return point[1] > 3 and point[1] <= OPENING - 3
    end)
  -- Games whose values are all 0 or 1 resemble too many others for the likeness to help.
  if
    not opening
    or #opening.points < FEWEST_POINTS
    or math.max(table.unpack(opening.answers --[=[@as integer[]]=])) < 2
  then
    return nil
  end
  known_games = known_games or list_known_games()
  local opens_like, continues_like =
    sample.tester(opening), sample.tester(sample.without_corner(data))
  for _, shift in ipairs(SHIFTS) do
    for _, known in ipairs(known_games) do
      local is_alike = opens_like(function(n)
        return known.opening[n + shift]
      end)
      local formula = is_alike and is_solved(known) and formula_of(known, shift)
      if formula and continues_like(formulas.answer_of(formula.tree, data.arity)) then
        return formula
      end
    end
  end
  return nil
end

return { name = "known game", grundy = fit }
