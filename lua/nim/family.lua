-- A game or a function that makes positions from integers, with its bounds.
local arguments = require "nim.arguments"
local core = require "nim.core"
local games = require "nim.game"
local nim = require "nim"
local notation = require "nim.formula.notation"
local points = require "nim.points"

---@alias nim.FamilySource nim.Game|fun(...: integer): nim.Position?

---@class nim.Bounds
---@field from integer? The least argument; 0 by default.
---@field upto integer? The largest argument.
---@field arity integer? How many arguments there are.
---@field sorted boolean? Keeps only arguments that do not decrease.
---@field modulo integer? For `nim.count`.
---@field kinds nim.Kind[]? For `nim.guess`: kinds of formula to try as well.

---@class nim.CheckedBounds: nim.Bounds
---@field from integer
---@field upto integer
---@field arity integer
---@field sorted boolean

---@class nim.Family
---@field source nim.FamilySource
---@field game nim.Game? The source, if it is a game.
---@field definition table?
---@field values nim.Values? What the game's engine has computed so far.
local Family = {}
Family.__index = Family

local INTEGER = "any"
local PROBE_WORK = 20000000
local FIRST_VALUES = 64

-- What is guessed for a rule that takes any number of entries.
local SEVERAL = 3

---Whether an error comes from a budget or from Ctrl-C, and so must always be passed on.
---@param problem any
---@return boolean
function Family.is_stop(problem)
  local text = tostring(problem)
  for _, phrase in ipairs({
    " budget of ",
    "not enough memory",
    "interrupted!",
    "allowance of work",
  }) do
    if text:find(phrase, 1, true) then
      return true
    end
  end
  return false
end

---Like `pcall`, but budgets and Ctrl-C still stop everything.
---@param work function
---@param ... any
---@return boolean succeeded, any result
function Family.try(work, ...)
  local succeeded, result = pcall(work, ...)
  if not succeeded and Family.is_stop(result) then
    error(result, 0)
  end
  return succeeded, result
end

---@param source nim.FamilySource
---@param owner string
---@return nim.Family
function Family.new(source, owner)
  if nim.type(source) == "game" then
    local game = source --[[@as nim.Game]]
    return setmetatable({ source = game, game = game, definition = games.definition(game) }, Family)
  elseif type(source) ~= "function" then
    local format = "the family of %s must be a game, or a function that makes positions; got %s"
    arguments.fail(format, owner, nim.type(source) or type(source))
  end
  return setmetatable({ source = source }, Family)
end

---The position at a point, or nil where the family skips it.
---@param point integer[]
---@return nim.Position?
function Family:position(point)
  local position = self.source(table.unpack(point))
  if position and not self.game and nim.type(position) ~= "position" then
    local format =
      "the family must return a position, or nil to skip a point; at %s it returned a %s"
    arguments.fail(format, notation.point(point), nim.type(position) or type(position))
  end
  return position or nil
end

---Whether the arguments are just heaps, whose nim-values add.
---@return boolean
function Family:adds_heaps()
  if not self.game or self.game.shape ~= "heap" or self.game.is_misere then
    return false
  end
  local options = self.definition.options
  return not (options.start or options.loopy or options.result or options.horizon)
    and options.summable ~= false
end

---Whether `game:period` could come back proved.
---@return boolean
function Family:has_period_theorem()
  if not self:adds_heaps() then
    return false
  end
  local theory = self.definition.options.theory
  return self.definition.engine ~= nil or (theory ~= nil and theory.period ~= nil)
end

---The nim-value from the game's engine, which works from the rules too, or nil if there is none.
---@param point integer[]
---@return integer?
function Family:engine_value(point)
  if not (self.definition and self.definition.engine) or self.game.is_misere then
    return nil
  end
  local total = 0
  for _, heap in ipairs(point) do
    if not self.values or heap > #self.values then
      if heap > points.MOST then
        return nil
      end
      self.values = self.definition.engine.values(heap + heap // 4 + FIRST_VALUES)
    end
    total = total ~ self.values[arguments.natural(heap, "a heap")]
  end
  return total
end

---The nim-value from the rules alone, or nil at a skipped point.
---@param point integer[]
---@return integer?
function Family:bare_grundy(point)
  local value = self:engine_value(point)
  local position = not value and self:position(point)
  return value or (position and core.bare_grundy(position)) or nil
end

---The outcome from the rules alone, or nil at a skipped point.
---@param point integer[]
---@return string?
function Family:bare_outcome(point)
  local value = self:engine_value(point)
  if value then
    return value == 0 and "P" or "N"
  end
  local position = self:position(point)
  return position and core.bare_outcome(position)
end

---Whether solving here raises no error, as far as a little work shows.
---@param point integer[]
---@return boolean
function Family:accepts(point)
  return (Family.try(core.within_work, PROBE_WORK, function()
    self:bare_outcome(point)
  end))
end

---A function has as many arguments as it names. A game has one, unless it needs more.
---@param from integer
---@param prefers_several boolean For rules that take any number of entries.
---@return integer
function Family:natural_arity(from, prefers_several)
  if not self.game then
    return math.max(1, debug.getinfo(self.source --[[@as function]], "u").nparams)
  end
  local options = self.definition.options
  if self.game.shape == "heap" and not options.start then
    return 1
  end
  local signature = debug.getinfo(options.start or self.definition.rule, "u")
  local named = math.max(1, signature.nparams - (options.start and 0 or 1))
  local takes_any = prefers_several and signature.isvararg and self.game.shape == "tuple"
  local entry = math.min(from, math.maxinteger - 3) + 3
  for _, arity in ipairs({ takes_any and SEVERAL or 1, 1, named, 2, SEVERAL }) do
    if self:accepts(points.constant(arity, entry)) then
      return arity
    end
  end
  return named
end

---Checks the user's bounds. It leaves out the ones that are not given.
---@param given nim.Bounds?
---@param owner string
---@param extra table<string, string>? More options, as for `arguments.options`.
---@return nim.Bounds
function Family.read_bounds(given, owner, extra)
  local known = { from = INTEGER, upto = INTEGER, arity = INTEGER, sorted = "boolean" }
  for name, types in pairs(extra or {}) do
    known[name] = types
  end
  local bounds = arguments.options(given, known, owner)
  for name, check in pairs({
    from = arguments.integer,
    upto = arguments.integer,
    arity = arguments.positive,
    modulo = arguments.positive,
  }) do
    if bounds[name] ~= nil then
      bounds[name] = check(bounds[name], ("option '%s' of %s"):format(name, owner))
    end
  end
  return bounds
end

---Fills in the defaults.
---@param bounds nim.Bounds
---@param owner string
---@return nim.CheckedBounds
function Family:complete_bounds(bounds, owner)
  if not bounds.upto then
    arguments.fail("%s needs bounds with 'upto', such as { upto = 100 }", owner)
  end
  bounds.from, bounds.sorted = bounds.from or 0, bounds.sorted or false
  if bounds.upto < bounds.from then
    arguments.fail(
      "the bounds of %s are empty: 'upto' is %d and 'from' is %d",
      owner,
      bounds.upto,
      bounds.from
    )
  end
  bounds.arity = bounds.arity or self:natural_arity(bounds.from, false)
  return bounds --[[@as nim.CheckedBounds]]
end

return Family
