-- game:quotient
local arguments = require "nim.arguments"
local core = require "nim.core"
local errors = require "nim.errors"
local games = require "nim.game"
local report = require "nim.misere.report"
local words = require "nim.misere.words"

---The core's quotient. Elements are numbers from 0, the identity.
---@class nim.misere.Table
---@field extend fun(self, game: userdata, heap: integer, effort: number): string, string?, string?
---@field extract fun(self, last_heap: integer): nim.misere.Table
---@field summary fun(self): nim.misere.Summary
---@field element fun(self, heaps: integer[]): integer?
---@field multiply fun(self, left: integer, right: integer): integer
---@field is_losing fun(self, element: integer): boolean
---@field least fun(self, element: integer): integer, integer

---@class nim.misere.Summary
---@field order integer
---@field p_count integer
---@field heap_count integer Heaps below this have been verified.
---@field preperiod integer?
---@field period integer?

-- Where to stop when no theorem could ever extend the quotient to every heap.
local USUAL_LIMIT = 1000
-- Someone who names a limit would rather wait than get an error.
local PATIENCE_WITH_LIMIT = 3

---@class nim.Quotient
---@field order integer The number of elements.
---@field p_count integer The number of P elements.
---@field proved boolean Whether Plambeck's periodicity theorem extends it to every heap.
---@field limit integer? The largest heap that it covers, unless it is proved.
---@field stopped string? Why a call without a limit went no further.
---@field preperiod integer? If proved, the first heap from which the elements repeat.
---@field period integer? If proved, how often they repeat.
---@field generators string[] Their names, "a", "b" and so on.
---@field relations string[] Such as "b^3 = b".
---@field presentation string The generators and the relations in one line.
---@field elements string[] The names of all elements, such as "ab^2". The identity is "1".
---@field p_elements string[] The names of those whose positions are P.
---@field heaps string[] The element of each heap from 0, to the limit or through one period.
local Quotient = {}

---@type table<nim.Quotient, { table: nim.misere.Table, words: nim.misere.Words, game: nim.Game }>
local insides = setmetatable({}, { __mode = "k" })

local QUOTIENT = { __index = Quotient, __name = "nim.Quotient" }

function QUOTIENT.__tostring(quotient)
  return report.full(quotient, insides[quotient].game.name)
end

---The heaps that the game makes of these, as it does when it is called.
---@param game nim.Game
---@param heaps integer[]
---@return integer[]
local function as_called(game, heaps)
  if not games.reads_arguments(games.definition(game)) then
    return heaps
  end
  local made = {}
  for _, heap in ipairs(heaps) do
    local states = games.called(game, heap):states()
    table.move(states, 1, #states, #made + 1, made)
  end
  return made
end

---@param quotient nim.Quotient
---@param ... any
---@return integer
local function element_of(quotient, ...)
  local inside = insides[quotient]
    or arguments.fail("expected a quotient; methods are called with a colon, as in q:element(3)")
  local given, heaps = table.pack(...), {}
  if given.n == 1 and type(given[1]) == "table" then
    given = given[1]
  end
  local largest = 0
  for index = 1, given.n or #given do
    heaps[index] = arguments.natural(given[index], "a heap")
    largest = math.max(largest, heaps[index])
  end
  local element = inside.table:element(as_called(inside.game, heaps))
  if not element then
    arguments.fail("this quotient covers heaps up to %s, not %d", quotient.limit, largest)
  end
  return element --[[@as integer]]
end

---The name of the element of a sum of heaps.
---@param ... integer|string|integer[] The heaps, or a list of them.
---@return string
function Quotient:element(...)
  local element = element_of(self, ...)
  return words.name(insides[self].words, element)
end

---Who wins a sum of heaps under misère play.
---@param ... integer|string|integer[] The heaps, or a list of them.
---@return "N"|"P"
function Quotient:outcome(...)
  local element = element_of(self, ...)
  return insides[self].table:is_losing(element) and "P" or "N"
end

---@param found nim.misere.Table
---@param game nim.Game
---@param last integer The last heap to list, unless the quotient is proved.
---@return nim.Quotient
local function new_quotient(found, game, last)
  local summary, known = found:summary(), words.of(found)
  local elements, p_elements, heaps, relations = {}, {}, {}, words.relations(known, found)
  for element = 0, summary.order - 1 do
    elements[element + 1] = words.name(known, element)
    if found:is_losing(element) then
      p_elements[#p_elements + 1] = elements[element + 1]
    end
  end
  local proved = summary.period ~= nil
  for heap = 0, proved and summary.preperiod + summary.period - 1 or last do
    local element = found:element(as_called(game, { heap }))
    if not element then
      break
    end
    heaps[heap] = elements[element + 1]
  end
  local quotient = {
    order = summary.order,
    p_count = summary.p_count,
    proved = proved,
    limit = not proved and #heaps or nil,
    preperiod = summary.preperiod,
    period = summary.period,
    generators = table.move(known.letters, 1, #known.letters, 1, {}),
    relations = relations,
    presentation = ("<%s | %s>"):format(
      table.concat(known.letters, ", "),
      table.concat(relations, ", ")
    ),
    elements = elements,
    p_elements = p_elements,
    heaps = heaps,
  }
  insides[quotient] = { table = found, words = known, game = game }
  return setmetatable(quotient, QUOTIENT)
end

---The largest heap that calls of the game make of those up to `last`, or `last` if that is larger.
---@param game nim.Game
---@param last integer
---@return integer
local function largest_made(game, last)
  local largest = last
  for heap = 0, games.reads_arguments(games.definition(game)) and last or -1 do
    largest = math.max(largest, table.unpack(as_called(game, { heap })))
  end
  return largest
end

---@param game nim.Game
---@param limit integer?
---@param effort number
---@return nim.Quotient
local function compute(game, limit, effort)
  local definition = games.definition(game)
  local known = assert(definition.quotient).object --[[@as nim.misere.Table]]
  effort = effort * (limit and PATIENCE_WITH_LIMIT or 1)
  local last = limit or definition.digits and math.maxinteger or USUAL_LIMIT
  local needed, stop, reason, shortfall = last, known:extend(definition.handle, last, effort)
  if stop == "covered" then
    needed = largest_made(game, last)
    stop, reason, shortfall = known:extend(definition.handle, needed, effort)
  end
  local is_too_dear = stop == "effort" or stop == "overgrown"
  local heap_count = known:summary().heap_count
  if stop ~= "covered" and (limit or not is_too_dear or heap_count == 0) then
    local advice = stop == "effort" and "; to go on, raise the option 'effort'" or ""
    errors.raise("unsolved", "%s%s", shortfall, advice)
  end
  local quotient = new_quotient(known:extract(math.min(needed, heap_count - 1)), game, last)
  if not limit and not quotient.proved then
    quotient.stopped = is_too_dear and reason
      or "the periodicity theorem is for finite octal codes only; name a limit to go further"
  end
  return quotient
end

---@param game nim.Game
---@param options { limit: integer?, effort: number? }?
---@return nim.Quotient
return function(game, options)
  options = arguments.options(options, { limit = "any", effort = "number" }, "game:quotient")
  local definition = games.definition(game)
  if definition.shape ~= "heap" then
    arguments.fail("quotient is for heap games, and %s is a %s game", game, definition.shape)
  end
  core.check_misere(definition.handle)
  if definition.options.summable == false then
    arguments.fail("%s is not summable, so it has no quotient", game)
  end
  local limit = options.limit ~= nil and arguments.natural(options.limit, "the limit") or nil
  local effort = options.effort or 1
  if effort <= 0 or effort ~= effort then
    arguments.fail("option 'effort' of game:quotient must be above 0, got %s", effort)
  end
  return core.within_budget(compute, game, limit, effort + 0.0)
end
