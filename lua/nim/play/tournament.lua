-- Runs a tournament: its format says who meets whom, and the referee plays the games.
local Grader = require "nim.play.grader"
local Scores = require "nim.play.scores"
local arguments = require "nim.arguments"
local checks = require "nim.play.checks"
local core = require "nim.core"
local referee = require "nim.play.referee"
local sorted_keys = require "nim.sorted_keys"
local stream = require "nim.play.stream"
local tables = require "nim.play.tables"

---@class nim.TournamentOptions: nim.MatchOptions
---@field players nim.Player[] Two or more, with different names.
---@field starts nim.Position[]|(fun(rng: nim.Rng): nim.Position) A list, or one for each round.
---@field format? "round_robin"|"gauntlet"|"swiss"|"knockout" The first by default.
---@field rounds? integer How often the players meet.
---@field records? boolean False keeps no games.
---@field on_game? fun(game: nim.Record) Called after each game.

---@class nim.Result
---@field format string
---@field seed integer
---@field played integer
---@field standings nim.Standing[] The best first.
---@field crosstable table<string, table<string, nim.Tally>>
---@field games nim.Record[]

---@class nim.Format
---@field meetings fun(count: integer): integer How many there are in a round.
---@field run fun(event: nim.Event)
---@field default_rounds? fun(count: integer): integer Of `count` players; 1 without it.

---@type table<string, nim.Format>
local FORMATS = {
  round_robin = require "nim.play.formats.round_robin",
  gauntlet = require "nim.play.formats.gauntlet",
  swiss = require "nim.play.formats.swiss",
  knockout = require "nim.play.formats.knockout",
}

local function checked_options(given)
  local options = checks.options(given, {
    players = "table",
    starts = "table|function",
    format = "string",
    rounds = "number|string",
    records = "boolean",
    on_game = "function",
    grading = "number|boolean",
    max_moves = "number|string",
  }, "nim.tournament")
  options.players = checks.players(options.players or {})
  if #options.players < 2 then
    arguments.fail("a tournament needs at least two players, got %d", #options.players)
  end
  if type(options.starts) ~= "function" then
    options.starts = checks.list(options.starts or {}, "start", checks.position)
    if #options.starts == 0 then
      arguments.fail("a tournament needs starts: a list of positions, or a function that makes one")
    end
  end
  options.format = options.format or "round_robin"
  local format = FORMATS[options.format]
  if not format then
    local names = table.concat(sorted_keys(FORMATS), ", ")
    arguments.fail("unknown format '%s'; the formats are %s", options.format, names)
  end
  local rounds = format.default_rounds and format.default_rounds(#options.players) or 1
  options.rounds = arguments.positive(options.rounds or rounds, "rounds")
  return options
end

---What a format sees of a tournament in progress.
---@class nim.Event
---@field count integer How many players there are.
---@field rounds integer
---@field scores nim.Scores
---@field package options table
---@field package games nim.Record[]
---@field package graders table<integer, nim.Grader|false> One for each start.
---@field package starts nim.Position[] Of this round.
---@field package round integer
---@field package played integer
---@field package total integer?
---@field package began number
local Event = {}
Event.__index = Event

local function new_event(options)
  local count = #options.players
  local starts = type(options.starts) == "table" and #options.starts or 1
  local graders = {}
  for index = 1, starts do
    graders[index] = options.grading and Grader.new(options.grading)
  end
  return setmetatable({
    count = count,
    rounds = options.rounds,
    scores = Scores.new(options.players),
    options = options,
    games = {},
    graders = graders,
    starts = options.starts,
    round = 0,
    played = 0,
    total = math.tointeger(2.0 * starts * options.rounds * FORMATS[options.format].meetings(count)),
    began = core.clock(),
  }, Event)
end

---Begins a round. All its meetings have the same starts.
function Event:next_round()
  self.round = self.round + 1
  local generate = self.options.starts
  if type(generate) == "function" then
    local rng = stream.new(stream.branch(self.options.seed, -self.round))
    self.starts = { checks.position(generate(rng), "the result of starts(rng)") }
  end
end

local function play_game(event, seats, index)
  local options, number = event.options, event.played + 1
  local seed = stream.branch(options.seed, number)
  local game, chances =
    referee.play(seats, event.starts[index], seed, options, event.graders[index])
  game.number, game.round, event.played = number, event.round, number
  event.scores:add(game, chances)
  if options.records ~= false then
    event.games[number] = game
  end
  if options.on_game then
    options.on_game(game)
  end
  core.report("tournament", number, event.total, core.clock() - event.began)
end

---Has two players play each start from both seats.
---@param one integer
---@param other integer
function Event:meet(one, other)
  local players = self.options.players
  for index = 1, #self.starts do
    play_game(self, { players[one], players[other] }, index)
    play_game(self, { players[other], players[one] }, index)
  end
end

local function printed_by(value, text)
  return setmetatable(value, { __tostring = text })
end

---Has players meet from each start in both seats, grades their moves and rates them.
---@param options nim.TournamentOptions
---@return nim.Result
return function(options)
  local event = new_event(checked_options(options))
  FORMATS[event.options.format].run(event)
  local standings = printed_by(event.scores:standings(), tables.standings)
  return printed_by({
    format = event.options.format,
    seed = event.options.seed,
    played = event.played,
    games = event.games,
    standings = standings,
    crosstable = printed_by(event.scores.crosstable, function(crosstable)
      return tables.crosstable(crosstable, standings)
    end),
  }, function(result)
    return tostring(result.standings) .. "\n\n" .. tostring(result.crosstable)
  end)
end
