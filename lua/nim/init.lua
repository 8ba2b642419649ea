-- Impartial games: write a rule, see who wins, find the pattern, test it, play it.
for _, library in ipairs({ "debug", "math", "string", "table", "utf8" }) do
  if not _ENV[library] then
    error("nim needs Lua's " .. library .. " library, which this host has not opened", 0)
  end
end

local catalogue = require "nim.catalogue"
local core = require "nim.core"
local games = require "nim.game"
local settings = require "nim.settings"

require "nim.position"

---@class nim
---@field field nim.Field The nim field on 64 bits.
---@field players nim.Players Makers of the built-in players.
---@field octal fun(code: string): nim.Game
---@field subtraction fun(set: integer[]|fun(amount: integer): boolean): nim.Game
---@field all_but fun(set: integer[]): nim.Game
---@field moore fun(k: integer): nim.Game
---@field take_away fun(factor: integer): nim.Game
---@field placement fun(pieces: string[]): nim.Game
---@field coin_game fun(rule: fun(to: nim.To, n: integer), options: nim.CoinOptions?): nim.Game
---@field tartan fun(rows: nim.Game, columns: nim.Game): nim.Game
---@field graph fun(source: nim.GraphSource): nim.Graph
---@field graphs nim.Graphs Makers of the usual graphs.
---@field graph_game fun(rule: fun(to: nim.To, graph: nim.Graph), options: nim.Options?): nim.Game
---@field guess fun(family: nim.FamilySource, bounds: nim.Bounds?): nim.Finding[]
---@field check fun(family: nim.FamilySource, claim: nim.Claim, bounds: table?): boolean, table?
---@field losing fun(family: nim.Counted, bounds: nim.CountBounds): fun(): integer?, ...
---@field count fun(family: nim.Counted, bounds: nim.CountBounds): integer|string, "assumed"?
---@field tally fun(family: nim.Counted, bounds: nim.CountBounds): integer|string, "assumed"?
---@field prove fun(family: nim.FamilySource, how: nim.ProveOptions?): nim.Theorem?, string?, any
---@field verify fun(family: nim.FamilySource, certificate: string): boolean, string?
---@field think fun(position: nim.Position, options: nim.ThinkOptions?): nim.Job
---@field plot fun(family: nim.FamilySource|nim.Result, bounds: nim.PlotBounds?): string
---@field encode fun(value: nim.Position|nim.Move|nim.Record|nim.History): table
---@field decode fun(data: table, games: table<string|integer, nim.Game>?): any
---@field tournament fun(options: nim.TournamentOptions): nim.Result
---@field match fun(a: nim.Player, b: nim.Player, start: nim.Position, options: table?): nim.Record
---@field replay fun(game: nim.Record|nim.History): nim.Position, nim.Position[]
---@field refute fun(player: nim.Player, start: nim.Position, options: table?): nim.Move[]?, string?
local nim = {}

nim.version = "0.1.0"

---The ready games, loaded on first use. `pairs` lists them.
nim.games = catalogue

---A position of plain Nim.
---@param ... integer|string|integer[] The heaps, or one array of them.
---@return nim.Position
function nim.position(...)
  return catalogue.nim(...)
end

---A game whose state is one heap. The rule calls `to` with what each move leaves.
---@param rule fun(to: nim.To, n: integer)
---@param options nim.Options?
---@return nim.Game
function nim.heap_game(rule, options)
  return games.define("heap", rule, options)
end

---A game whose state is a list of integers. The rule calls `to` with what each move leaves.
---@param rule fun(to: nim.To, ...: integer)
---@param options nim.Options?
---@return nim.Game
function nim.tuple_game(rule, options)
  return games.define("tuple", rule, options)
end

---A game whose state is a string. The rule calls `to` with what each move leaves.
---@param rule fun(to: nim.To, s: string)
---@param options nim.Options?
---@return nim.Game
function nim.string_game(rule, options)
  return games.define("string", rule, options)
end

---Sets this Lua state's budgets, and returns the settings that it had before.
---@param changes nim.Settings?
---@return nim.Settings
function nim.configure(changes)
  return settings.configure(changes)
end

---@alias nim.ErrorKind "argument"|"rule"|"time"|"memory"|"interrupt"|"unsolved"

---Like `pcall`, but a failure gives `false`, the message and its kind.
---@param f function|nim.Game
---@param ... any Its arguments.
---@return boolean succeeded
---@return any ... The results of `f`, or the message and its `nim.ErrorKind`.
function nim.try(f, ...)
  return core.public_try(f, ...)
end

---The bytes that count against the memory budget now.
---@return integer
function nim.memory()
  return core.memory_used()
end

---Says which of the module's objects a value is, if any.
---@param value any
---@return "game"|"position"|"move"|"graph"|nil
function nim.type(value)
  return core.is_position(value) and "position"
    or core.is_move(value) and "move"
    or core.is_graph(value) and "graph"
    or games.is_game(value) and "game"
    or nil
end

nim.bounded = require "nim.games.bounded"

-- The rest loads on first use: a module, or a field of one.
local LAZY = {
  field = { "nim.field" },
  think = { "nim.think" },
  plot = { "nim.plot" },
  encode = { "nim.saving.encode" },
  decode = { "nim.saving.decode" },
  coin_game = { "nim.coins", "coin_game" },
  tartan = { "nim.coins.tartan" },
  graph = { "nim.graph" },
  graphs = { "nim.graph.families" },
  graph_game = { "nim.graph.game", "of_user" },
  placement = { "nim.board.placement" },
  moore = { "nim.games.moore" },
  take_away = { "nim.games.take_away" },
}
for module, names in pairs({
  ["nim.codes"] = { "octal", "subtraction", "all_but" },
  ["nim.patterns"] = { "guess", "check", "prove", "verify", "losing", "count", "tally" },
  ["nim.play"] = { "players", "tournament", "match", "replay", "refute" },
}) do
  for _, name in ipairs(names) do
    LAZY[name] = { module, name }
  end
end

return setmetatable(nim, {
  __index = function(_, name)
    local place = LAZY[name]
    if place then
      local module = require(place[1])
      nim[name] = place[2] and module[place[2]] or module
    end
    return rawget(nim, name)
  end,
  __pairs = function()
    for name in pairs(LAZY) do
      nim[name] = nim[name]
    end
    return next, nim
  end,
})
