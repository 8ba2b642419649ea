-- Games: calling one makes a position.
local arguments = require "nim.arguments"
local core = require "nim.core"
local make_definition = require "nim.definition"
local make_grid = require "nim.grid"

local games = {}

---@class nim.Game
---@field name string Its name in text.
---@field shape "heap"|"tuple"|"string" The shape of its states.
---@field description string? Its rule, in a line.
---@field is_misere boolean Whether it makes misère positions.
---@overload fun(...: any): nim.Position
local Game = {}

local GAME = { __index = Game, __name = "nim.Game", __metatable = "nim.Game" }

---@type table<nim.Game, nim.Definition>
local definitions = setmetatable({}, { __mode = "k" })

---@param value any
---@return boolean
function games.is_game(value)
  return definitions[value] ~= nil
end

---@param game nim.Game
---@return nim.Definition
function games.definition(game)
  return definitions[game]
    or arguments.fail(
      "expected a game, got %s; methods are called with a colon, as in game:values(10)",
      type(game)
    )
end

---@param definition nim.Definition
---@param is_misere boolean
---@return nim.Game
local function new_game(definition, is_misere)
  local game = {
    name = definition.name,
    shape = definition.shape,
    description = definition.options.description,
    is_misere = is_misere,
  }
  definitions[game] = definition
  return setmetatable(game, GAME)
end

---@param shape "heap"|"tuple"|"string"
---@param rule function
---@param options nim.Options?
---@param engine table?
---@return nim.Game
function games.define(shape, rule, options, engine)
  local definition = make_definition(shape, rule, options, engine)
  if definition.options.leaves and not games.is_game(definition.options.leaves) then
    arguments.fail("option 'leaves' must be a game")
  end
  definition.game = new_game(definition, false)
  return definition.game
end

local shared = setmetatable({}, { __mode = "v" })

---The one live game for a key, so that games made from equal arguments are equal.
---@param key string
---@param make fun(): nim.Game
---@return nim.Game
function games.shared(key, make)
  local game = shared[key]
  if not game then
    game = make()
    core.set_identity(definitions[game].rules, key)
    shared[key] = game
  end
  return game
end

---Calls a function with a state as a rule takes it.
---@param callback function
---@param state integer|integer[]|string
---@return any ...
function games.spread(callback, state)
  if type(state) == "table" then
    return callback(table.unpack(state))
  end
  return callback(state)
end

---@param definition nim.Definition
---@param position nim.Position
---@return table states
local function normalised(definition, position)
  local states = core.states(position)
  for index, state in ipairs(states) do
    local entries = { games.spread(definition.options.normalise, state) }
    if #entries == 0 and definition.shape ~= "tuple" then
      arguments.fail("the normalise of %s must return a state", definition.name)
    end
    states[index] = definition.shape == "tuple" and entries or entries[1]
  end
  return states
end

---@param definition nim.Definition
---@param ... any
---@return any ...
local function started(definition, ...)
  if select("#", ...) == 0 then
    arguments.fail("the start of %s must return a state", definition.name)
  end
  return ...
end

---@param definition nim.Definition
---@param is_misere boolean
---@param ... any
---@return nim.Position
local function checked_position(definition, is_misere, ...)
  local rules, options = definition.rules, definition.options
  local position
  if options.start then
    position = core.position(rules, is_misere, started(definition, options.start(...)))
  else
    position = core.position(rules, is_misere, ...)
  end
  if options.normalise and #position > 0 then
    return core.position(rules, is_misere, normalised(definition, position))
  end
  return position
end

---Calls a function, and adds the user's line to an error that names none.
---@param action function
---@param ... any
---@return any
local function with_user_line(action, ...)
  local ok, result = xpcall(action, core.add_user_line, ...)
  return ok and result or error(result, 0)
end

function GAME.__call(game, ...)
  local definition = definitions[game]
  local is_misere = game ~= definition.game
  if not (definition.options.start or definition.options.normalise) or select("#", ...) == 0 then
    return core.position(definition.rules, is_misere, ...)
  end
  return with_user_line(checked_position, definition, is_misere, ...)
end

function GAME.__tostring(game)
  return (game.is_misere and "misere " or "") .. game.name
end

---The same game where the last mover loses.
---@return nim.Game
function Game:misere()
  local definition = games.definition(self)
  core.check_misere(definition.rules)
  definition.misere_game = definition.misere_game or new_game(definition, true)
  return definition.misere_game
end

---The nim-values of heaps 0 to `n`.
---@param n integer
---@param options { checkpoint: string? }?
---@return nim.Values
function Game:values(n, options)
  local definition = games.definition(self)
  if definition.shape ~= "heap" then
    arguments.fail("values is for heap games, and %s is a %s game", self, definition.shape)
  end
  n = arguments.natural(n, "the last heap of values")
  if definition.engine and self == definition.game then
    return definition.engine.values(n, options)
  end
  if arguments.options(options, { checkpoint = "string" }, "game:values").checkpoint then
    arguments.fail("a checkpoint is for codes and subtraction games in normal play, not %s", self)
  end
  return core.tabulate(definition.rules, self ~= definition.game, n)
end

---The nim-values of all pairs up to `(max_a, max_b)`.
---@param max_a integer
---@param max_b integer
---@return nim.Grid
function Game:grid(max_a, max_b)
  local definition = games.definition(self)
  if definition.shape ~= "tuple" then
    arguments.fail("grid is for tuple games on pairs, and %s is a %s game", self, definition.shape)
  end
  max_a = arguments.natural(max_a, "max_a of the grid")
  max_b = arguments.natural(max_b, "max_b of the grid")
  if definition.options.normalise then
    -- A game that checks its states may not have all pairs. The corners are the likeliest to fail.
    local corners = { { 0, 0 }, { 0, max_b }, { max_a, 0 }, { max_a, max_b } }
    with_user_line(normalised, definition, core.position(definition.rules, false, corners))
  end
  local values = core.tabulate(definition.rules, self ~= definition.game, max_a, max_b)
  return make_grid(values, max_a, max_b)
end

---The period of a heap game's values, or nil when none shows by heap `limit`.
---@param options { limit: integer?, checkpoint: string? }?
---@return nim.Period?
function Game:period(options)
  games.definition(self)
  return require "nim.period"(self, options)
end

---A game that trusts a theory or a finding, so that it answers at any size.
---@param theory nim.Theory|nim.Finding
---@return nim.Game
function Game:assume(theory)
  games.definition(self)
  return require "nim.assume"(self, theory)
end

---The misère quotient of a heap game; with `limit`, that of the heaps up to it.
---@param options { limit: integer?, effort: number? }?
---@return nim.Quotient
function Game:quotient(options)
  games.definition(self)
  return require "nim.misere.quotient"(self, options)
end

---Frees what has been solved.
function Game:forget()
  local definition = games.definition(self)
  core.forget(definition.rules)
  if definition.engine then
    definition.engine.forget()
  end
  if package.loaded["nim.misere"] then
    require("nim.misere").forget(definition.game)
  end
end

return games
