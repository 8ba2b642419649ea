-- Games: calling one makes a position.
local arguments = require "nim.arguments"
local core = require "nim.core"
local definitions = require "nim.definition"
local errors = require "nim.errors"
local make_grid = require "nim.grid"

local games = {}

---@class nim.Game
---@field name string Its name in text.
---@field shape nim.Shape The shape of its states.
---@field description string? Its rule, in a line.
---@field arity integer? How many entries the rule of a tuple game names, if that fixes them.
---@field coins "row"|"grid"? Of a coin game or a tartan game, whose components are heads.
---@field is_misere boolean Whether it makes misère positions.
---@overload fun(...: any): nim.Position
local Game = {}

local GAME = { __index = Game, __name = "nim.Game", __metatable = "nim.Game" }

---@type table<nim.Game, nim.Definition>
local definition_of = setmetatable({}, { __mode = "k" })

---@param value any
---@return boolean
function games.is_game(value)
  return definition_of[value] ~= nil
end

---@param game nim.Game
---@return nim.Definition
function games.definition(game)
  return definition_of[game]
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
    arity = definitions.arity(definition),
    coins = definition.coins,
    is_misere = is_misere,
  }
  definition_of[game] = definition
  return setmetatable(game, GAME)
end

---@param definition nim.Definition
---@return nim.Game
function games.of_definition(definition)
  definition.game = new_game(definition, false)
  return definition.game
end

---@param shape nim.Shape
---@param rule function
---@param options nim.Options?
---@param built_in nim.BuiltIn?
---@return nim.Game
function games.define(shape, rule, options, built_in)
  local definition = definitions.new(shape, rule, options, built_in)
  if definition.options.leaves and not games.is_game(definition.options.leaves) then
    arguments.fail("option 'leaves' must be a game")
  end
  return games.of_definition(definition)
end

---One of the module's own games. The theorems that its theory cites count as proved.
---@param shape nim.Shape
---@param rule function
---@param options nim.Options
---@param extras nim.BuiltIn?
---@return nim.Game
function games.built_in(shape, rule, options, extras)
  return games.define(shape, rule, options, extras or {})
end

local shared = setmetatable({}, { __mode = "v" })

---The call of the module that makes a game, as nim.encode stores it.
---@alias nim.MakerCall { maker: string, argument: any }

---The one live game for a key, so that games made from equal arguments are equal.
---@param key string It starts with the name of the maker.
---@param argument any What the maker takes.
---@param make fun(): nim.Game
---@return nim.Game
function games.shared(key, argument, make)
  local game = shared[key]
  if not game then
    game = make()
    core.set_identity(definition_of[game].handle, key)
    definition_of[game].recipe = { maker = key:match("^%S+"), argument = argument }
    shared[key] = game
  end
  return game
end

---Calls a function with a state as a rule takes it.
---@param callback function
---@param state nim.State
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
  local handle, options = definition.handle, definition.options
  local position
  if options.start then
    position = core.position(handle, is_misere, started(definition, options.start(...)))
  else
    position = core.position(handle, is_misere, ...)
  end
  if options.normalise and #position > 0 then
    return core.position(handle, is_misere, normalised(definition, position))
  end
  return position
end

---Calls a function that checks arguments, and adds the user's line to an error that names none.
---@param action function
---@param ... any
---@return any
local function with_user_line(action, ...)
  local ok, result, kind = core.try_to_text(action, ...)
  return ok and result or core.throw(result, kind == "rule" and "argument" or kind)
end

function GAME.__call(game, ...)
  local definition = definition_of[game]
  local is_misere = game ~= definition.game
  local is_text = definition.read_text and select("#", ...) == 1 and type(...) == "string"
  local states = is_text and definition.read_text(...)
  if states then
    return core.position(definition.handle, is_misere, table.unpack({ states[1] and states }))
  elseif
    not (definition.options.start or definition.options.normalise) or select("#", ...) == 0
  then
    return core.position(definition.handle, is_misere, ...)
  end
  return with_user_line(checked_position, definition, is_misere, ...)
end

---Whether a call of the game may make another state than its arguments name, with another value.
---The ready games only check or tidy theirs.
---@param definition nim.Definition
---@return boolean
function games.reads_arguments(definition)
  local options = definition.options
  return not definition.is_built_in and (options.start or options.normalise) ~= nil
end

---The position that a call makes; or where the game refuses the call, the state as it is written.
---@param game nim.Game
---@param ... integer
---@return nim.Position
function games.called(game, ...)
  local is_made, position = errors.tolerate(game, ...)
  return is_made and position or core.position(definition_of[game].handle, game.is_misere, ...)
end

---The path that an option 'checkpoint' names, if the game can keep one.
---@param game nim.Game
---@param path string?
---@return string?
function games.checkpoint(game, path)
  core.prepare(definition_of[game].handle, path and math.maxinteger or 0)
  if path and core.count_method(definition_of[game].handle, game.is_misere) ~= "table" then
    local format = "a checkpoint needs a game of nim.octal, nim.subtraction or nim.all_but "
      .. "under normal play, not %s"
    arguments.fail(format, game)
  elseif path == "" or path and path:find("\0", 1, true) then
    arguments.fail("option 'checkpoint' must be the name of a file, got %q", path)
  end
  return path
end

---The values of the heaps or the pairs up to these, row by row.
---@param game nim.Game
---@param last integer
---@param last_column integer?
---@param checkpoint string?
---@return nim.Values
local function tabulate(game, last, last_column, checkpoint)
  local definition = definition_of[game]
  if not games.reads_arguments(definition) then
    return core.tabulate(definition.handle, game.is_misere, last, last_column or 0, checkpoint)
  end
  local columns = (last_column or 0) + 1
  local count = math.tointeger((last + 1.0) * ((last_column or 0) + 1.0)) or math.maxinteger
  return core.list_values(function(place)
    if last_column then
      return core.grundy(games.called(game, (place - 1) // columns, (place - 1) % columns))
    end
    return core.grundy(games.called(game, place - 1))
  end, count)
end

function GAME.__tostring(game)
  return (game.is_misere and "misere " or "") .. game.name
end

---The same game where the last mover loses.
---@return nim.Game
function Game:misere()
  local definition = games.definition(self)
  core.check_misere(definition.handle)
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
  local path = arguments.options(options, { checkpoint = "string" }, "game:values").checkpoint
  return tabulate(self, n, nil, games.checkpoint(self, path))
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
    with_user_line(normalised, definition, core.position(definition.handle, false, corners))
  end
  return make_grid(tabulate(self, max_a, max_b), max_a, max_b)
end

---The period of a heap game's values, or nil when none shows by heap `limit`.
---@param options { limit: integer?, checkpoint: string? }?
---@return nim.Period?
function Game:period(options)
  games.definition(self)
  return require("nim.period").of(self, options)
end

---A game that trusts a theory or a finding, so that it answers at any size. Of a list of findings,
---it takes the one that says most.
---@param theory nim.Theory|nim.Finding|nim.Finding[]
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

---Compiles the game's functions now, as solving would once it has taken a moment.
---@param entries integer? The length of the tuples; by default as many as the rule names, or 3.
---@return boolean is_compiled
---@return string? reason What keeps a function in Lua, with its line.
function Game:compiled(entries)
  local definition = games.definition(self)
  entries = entries and arguments.natural(entries, "the number of entries of game:compiled")
  return core.within_budget(require("nim.compile").report, definition, entries)
end

---Frees what has been solved, here and in the games that have used this one.
function Game:forget()
  if not definitions.forget(games.definition(self)) then
    arguments.fail(
      "%s cannot forget while it is being solved; call forget outside its rule",
      self.name
    )
  end
end

return games
