-- A solved game in disguise: the same nim-values, perhaps a few heaps along.
local core = require "nim.core"
local nim = require "nim"
local notation = require "nim.formula.notation"
local sample = require "nim.guess.sample"
local wide = require "nim.wide"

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
---@field name string
---@field make fun(): nim.Game
---@field has_formula boolean?
---@field opening table<integer, integer>
---@field period table|false|nil

local known_games = nil ---@type nim.KnownGame[]?

---@return nim.KnownGame[]
local function list_known_games()
  local list = {}
  local function add(name, make, has_formula)
    list[#list + 1] = {
      name = name,
      make = make,
      has_formula = has_formula,
      opening = make():values(OPENING):totable(),
    }
  end
  for _, name in ipairs(NAMED_GAMES) do
    add("nim.games." .. name, function()
      return nim.games[name]
    end, true)
  end
  for _, layout in ipairs({
    { "0.%o", 7 },
    { "0.%02o", 63 },
    { "0.%03o", 511 },
  }) do
    for digits = 1, layout[2] do
      local code = layout[1]:format(digits)
      if digits % 8 ~= 0 then
        add(code, function()
          return nim.octal(code)
        end)
      end
    end
  end
  return list
end

---@param known nim.KnownGame
---@return boolean
local function is_solved(known)
  if not known.has_formula and known.period == nil then
    local period = nil
    core.within_work(PROOF_WORK, function()
      period = known.make():period(PROOF)
    end)
    known.period = period ~= nil and period.proved and period
  end
  return known.has_formula or known.period ~= false
end

---@param known nim.KnownGame
---@param shift integer
---@return nim.Formula
local function formula_of(known, shift)
  local game, period = known.make(), known.period
  local formula =
    { parameters = PARAMETERS + math.abs(shift), text = "the same values as " .. known.name }
  if shift ~= 0 then
    formula.text = ("%s at heap %s"):format(formula.text, notation.sum(1, "n", shift, ""))
  end
  if period then
    local format = "%s, which has period %d from heap %d"
    formula.text = format:format(formula.text, period.period, period.preperiod)
    formula.period, formula.preperiod = period.period, math.max(0, period.preperiod - shift)
  end
  function formula.answer(n)
    local heap = wide.add(n, shift) or (period and n - period.period + shift)
    return heap and heap >= 0 and game(heap):grundy() or nil
  end
  return formula
end

---@param data nim.Sample
---@return nim.Formula?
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
      if formula and continues_like(formula.answer) then
        return formula
      end
    end
  end
  return nil
end

return { name = "known game", grundy = fit }
