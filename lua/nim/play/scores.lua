-- The running totals of a tournament. Players are known by their numbers in the list of players.
local rating = require "nim.play.rating"

---@class nim.Tally
---@field wins integer
---@field losses integer
---@field draws integer

---@class nim.Standing: nim.Tally
---@field name string
---@field games integer
---@field points number 1 for a win and a half for a draw.
---@field forfeits integer
---@field blunders integer
---@field ungraded integer
---@field chances integer Games in which it was to move in a won position.
---@field converted integer How many of those it won.
---@field conversion? number The share of those that it won; nil without chances.
---@field stage? integer In a knockout, the last stage reached: one more for each tie won.
---@field rank? integer
---@field elo? number
---@field elo_low? number
---@field elo_high? number

---@class nim.Scores
---@field rows nim.Standing[] By the player's number.
---@field crosstable table<string, table<string, nim.Tally>>
---@field private numbers table<string, integer>
local Scores = {}
Scores.__index = Scores

-- Ratings that differ by rounding alone count as equal.
local ELO_STEP = 1e-3

---@param players nim.Player[]
---@return nim.Scores
function Scores.new(players)
  local scores = { rows = {}, crosstable = {}, numbers = {} }
  for number, player in ipairs(players) do
    scores.numbers[player.name] = number
    scores.crosstable[player.name] = {}
    scores.rows[number] = {
      name = player.name,
      games = 0,
      wins = 0,
      losses = 0,
      draws = 0,
      points = 0,
      forfeits = 0,
      blunders = 0,
      ungraded = 0,
      chances = 0,
      converted = 0,
    }
  end
  return setmetatable(scores, Scores)
end

local function points_of(tally)
  return tally.draws % 2 == 0 and tally.wins + tally.draws // 2 or tally.wins + tally.draws / 2
end

local function count_result(row, against, opponent, game, had_chance)
  local tally = against[opponent] or { wins = 0, losses = 0, draws = 0 }
  against[opponent] = tally
  local kind = game.winner == row.name and "wins" or game.winner and "losses" or "draws"
  tally[kind] = tally[kind] + 1
  row[kind] = row[kind] + 1
  row.games = row.games + 1
  row.points = points_of(row)
  if game.forfeit == row.name then
    row.forfeits = row.forfeits + 1
  end
  if had_chance then
    row.chances = row.chances + 1
    row.converted = row.converted + (kind == "wins" and 1 or 0)
    row.conversion = row.converted / row.chances
  end
end

local function count_moves(game, field, first, second)
  for _, number in ipairs(game[field]) do
    local row = number % 2 == 1 and first or second
    row[field] = row[field] + 1
  end
end

---@param game nim.Record
---@param chances table<string, boolean>
function Scores:add(game, chances)
  local first, second = self.rows[self.numbers[game.first]], self.rows[self.numbers[game.second]]
  count_result(first, self.crosstable[game.first], game.second, game, chances[game.first])
  count_result(second, self.crosstable[game.second], game.first, game, chances[game.second])
  count_moves(game, "blunders", first, second)
  count_moves(game, "ungraded", first, second)
end

---@param one integer
---@param other integer
---@return nim.Tally? tally Of `one`; nil if the two have not met.
function Scores:between(one, other)
  return self.crosstable[self.rows[one].name][self.rows[other].name]
end

---The pairs that have met. Their order is fixed, so that sums over them always round alike.
---@return nim.Pairing[]
function Scores:pairings()
  local pairings = {}
  for one, row in ipairs(self.rows) do
    local opponents = {}
    for name in pairs(self.crosstable[row.name]) do
      if self.numbers[name] > one then
        opponents[#opponents + 1] = self.numbers[name]
      end
    end
    table.sort(opponents)
    for _, other in ipairs(opponents) do
      local tally = self.crosstable[row.name][self.rows[other].name]
      local games = tally.wins + tally.losses + tally.draws
      pairings[#pairings + 1] =
        { one = one, other = other, games = games, points = points_of(tally) }
    end
  end
  return pairings
end

---Rates the players, and returns their rows with the best first.
---@return nim.Standing[]
function Scores:standings()
  local ratings, margins = rating.fit(#self.rows, self:pairings())
  local standings, levels = {}, {}
  for number, row in ipairs(self.rows) do
    row.elo = ratings[number]
    row.elo_low, row.elo_high = row.elo - margins[number], row.elo + margins[number]
    standings[number], levels[row] = row, math.floor(row.elo / ELO_STEP + 0.5)
  end
  table.sort(standings, function(one, other)
    if one.stage ~= other.stage then
      return one.stage > other.stage
    elseif levels[one] ~= levels[other] then
      return levels[one] > levels[other]
    elseif one.blunders ~= other.blunders then
      return one.blunders < other.blunders
    end
    return self.numbers[one.name] < self.numbers[other.name]
  end)
  for rank, row in ipairs(standings) do
    row.rank = rank
  end
  return standings
end

return Scores
