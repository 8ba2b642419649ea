-- nim.coin_game and nim.tartan, against real coins: a board is a bit for each head.
local fails = require "spec.support.fails"
local nim = require "nim"
local stream = require "nim.play.stream"

local games = nim.games
local MILLION = 1000000

-- For each place, the sets of places that may turn with a head there, itself among them.
local function random_turns(rng, length)
  local turns = {}
  for place = 1, length do
    turns[place] = {}
    for move = 1, rng(0, 3) do
      turns[place][move] = { place }
      for other = 1, place - 1 do
        turns[place][move][#turns[place][move] + 1] = rng(3) == 1 and other or nil
      end
    end
  end
  return turns
end

local function game_of(turns)
  return nim.coin_game(function(to, n)
    for _, turned in ipairs(turns[n]) do
      to(table.unpack(turned, 2))
    end
  end)
end

local Board = {}
Board.__index = Board

local function board_of(row_turns, column_turns)
  return setmetatable({ rows = row_turns, columns = column_turns, values = {} }, Board)
end

function Board:bit(row, column)
  return 1 << (row - 1) * #self.columns + column - 1
end

function Board:each_turn(row, column, visit)
  for _, rows in ipairs(self.rows[row]) do
    for _, columns in ipairs(self.columns[column]) do
      local turned = 0
      for _, each_row in ipairs(rows) do
        for _, each_column in ipairs(columns) do
          turned = turned | self:bit(each_row, each_column)
        end
      end
      visit(turned)
    end
  end
end

function Board:options(heads)
  local options = {}
  for row = 1, #self.rows do
    for column = 1, #self.columns do
      if heads & self:bit(row, column) ~= 0 then
        self:each_turn(row, column, function(turned)
          options[heads ~ turned] = true
        end)
      end
    end
  end
  return options
end

function Board:value(heads)
  if not self.values[heads] then
    local seen, value = {}, 0
    for option in pairs(self:options(heads)) do
      seen[self:value(option)] = true
    end
    while seen[value] do
      value = value + 1
    end
    self.values[heads] = value
  end
  return self.values[heads]
end

function Board:text(heads)
  local rows = {}
  for row = 1, #self.rows do
    rows[row] = ""
    for column = 1, #self.columns do
      rows[row] = rows[row] .. (heads & self:bit(row, column) ~= 0 and "H" or "T")
    end
  end
  return table.concat(rows, "|")
end

function Board:heads_of(position)
  local heads = 0
  for _, state in ipairs(position:states()) do
    local bit = type(state) == "table" and self:bit(table.unpack(state))
      or state > 0 and self:bit(1, state)
      or 0
    assert.equal(0, heads & bit)
    heads = heads | bit
  end
  return heads
end

function Board:results(position, moves)
  local results = {}
  for move in moves do
    local after = position:play(move)
    assert.equal(after, position:play(tostring(move)))
    assert.equal(after, position:play(after))
    assert.equal(after, position:play({ index = move.index, to = move.to }))
    results[self:heads_of(after)] = true
  end
  return results
end

function Board:check(game, heads, rng)
  local position, options, winning = game(self:text(heads)), self:options(heads), {}
  for option in pairs(options) do
    winning[option] = self:value(option) == 0 or nil
  end
  assert.equal(self:value(heads), position:grundy())
  assert.same(options, self:results(position, position:moves()))
  assert.same(winning, self:results(position, position:winning_moves()))
  assert.equal(next(options) == nil, position:is_over())
  for _, pair in ipairs({
    { winning, position:winning_move() },
    { options, position:random_move(rng) },
  }) do
    assert.equal(
      next(pair[1]) ~= nil,
      pair[2] and pair[1][self:heads_of(position:play(pair[2]))] or false
    )
  end
end

local function mock_turtles(to, n)
  to()
  for right = 1, n - 1 do
    to(right)
    for left = 1, right - 1 do
      to(left, right)
    end
  end
end

local function twins(to, n)
  for other = 1, n - 1 do
    to(other)
  end
end

describe("nim.coin_game", function()
  it("agrees with real coins under random rules", function()
    local rng = stream.new(1)
    for _ = 1, 40 do
      local turns = random_turns(rng, 8)
      local game, board = game_of(turns), board_of({ { { 1 } } }, turns)
      for _ = 1, 8 do
        board:check(game, rng(0, 255), rng)
      end
    end
  end)

  it("reads text and places alike", function()
    local game = nim.coin_game(twins)
    assert.equal(game(2, 3), game("THHT"))
    assert.equal(game(2, 3), game("t, h, h"))
    assert.equal(game(12), game("12"))
    assert.equal(game(2), game(2, 5, 5))
    assert.equal(games.ruler(1, 3), games.ruler("HTH"))
    assert.is_true(game("TTT"):is_over())
    assert.equal("row", game.coins)
  end)

  it("names coins, and takes them as a person types them", function()
    local game = nim.coin_game(mock_turtles)
    assert.equal("turn coin 5", tostring(game(5):moves()()))
    for _, text in ipairs({ "2 3 5", "turn coins 5, 3 and 2", "flip 2-3, 5" }) do
      assert.equal(game(3), game(5, 2):play(text))
    end
    assert.equal(99997, #games.ruler(100000):play("3 to 100000"))
    for _, text in ipairs({ "turn 2 3 4", "turn 1 2 3 5", "turn 2 2 5", "turn 0 5" }) do
      fails(function()
        game(5, 2):play(text)
      end, "illegal move")
    end
  end)

  it("lists a move once, though the rule names a coin twice", function()
    local game, texts =
      nim.coin_game(function(to, n)
        to(1, 1)
        to.splits(n - 1)
        to()
      end), {}
    for move in game(5):moves() do
      texts[#texts + 1] = tostring(move)
    end
    assert.same({ "turn coin 5", "turn coins 1, 3 and 5" }, texts)
    fails(function()
      (game(5) + games.ruler(5)):play("5")
    end, "fits several moves")
  end)

  it("refuses what is no coin game", function()
    for words, rule in pairs({
      ["it has named coin 3"] = function(to, n)
        to(n)
      end,
      ["it has named coin 4"] = function(to, n)
        to.range(1, n + 1)
      end,
      ["only its own coins"] = function(to)
        to(nim.position(1))
      end,
    }) do
      fails(function()
        nim.coin_game(rule)(3):outcome()
      end, words, "while expanding coins(3)", "coin_rules_spec.lua")
    end
    fails(function()
      nim.coin_game(twins)("THX")
    end, "coin 3 of 'THX'")
    fails(function()
      nim.coin_game(twins):misere()
    end, "no misere form")
    fails(function()
      nim.coin_game(twins, { loopy = true })
    end, "unknown option 'loopy'")
  end)

  it("is compiled and proved", function()
    local game = nim.coin_game(mock_turtles)
    assert.is_true(game:compiled())
    assert.truthy(nim.prove(game, { values = true }))
    for _, place in ipairs({ 9, 5000, 1 << 60 }) do
      assert.equal(games.mock_turtles(place):grundy(), game(place):grundy())
    end
  end)
end)

describe("nim.tartan", function()
  it("agrees with real coins under random rules", function()
    local rng = stream.new(2)
    for _ = 1, 60 do
      local rows, columns = random_turns(rng, 3), random_turns(rng, 4)
      local game, board = nim.tartan(game_of(rows), game_of(columns)), board_of(rows, columns)
      for _ = 1, 5 do
        board:check(game, rng(0, 4095), rng)
      end
    end
  end)

  it("has the values and the winning moves that its bare rule gives", function()
    local corners = nim.tartan(nim.coin_game(twins), games.mock_turtles)
    assert.is_true(nim.check(corners, {
      grundy = function(row, column)
        return corners(row, column):grundy()
      end,
    }, { upto = 7, arity = 2 }))
    -- The values of both sides pass those that are tried first.
    local rng, large = stream.new(3), nim.tartan(nim.coin_game(twins), nim.coin_game(twins))
    for _ = 1, 6 do
      local position = large(rng(70, 110), rng(70, 110)) + nim.position(rng(0, 255))
      local expected, found = {}, {}
      for move in position:moves() do
        expected[tostring(move)] = position:play(move):grundy() == 0 or nil
      end
      for move in position:winning_moves() do
        found[tostring(move)] = true
      end
      assert.same(expected, found)
    end
  end)

  it("wins on a grid of a million by a million #slow", function()
    local function odious(n)
      return games.mock_turtles(n):grundy()
    end
    local factors = {
      games.mock_turtles,
      games.turnips,
      games.ruler,
      nim.coin_game(twins),
      nim.coin_game(mock_turtles):assume({ grundy = odious }),
      nim.coin_game(mock_turtles, { theory = { grundy = odious, proved = "Winning Ways" } }),
    }
    local rng = stream.new(4)
    for number, factor in ipairs(factors) do
      local game = nim.tartan(factor, factors[number % 3 + 1])
      local heads, total = { { MILLION, MILLION }, { rng(MILLION), rng(MILLION) } }, 0
      for _, head in ipairs(heads) do
        total = total
          ~ nim.field.multiply(factor(head[1]):grundy(), factors[number % 3 + 1](head[2]):grundy())
      end
      local position = game(heads)
      assert.equal(total, position:grundy())
      assert.equal(0, position:play(tostring(position:winning_move())):grundy())
      assert.equal(({ [5] = "assumed", [6] = "cited" })[number] or "proved", position:grounds())
    end
  end)

  it("draws each move equally often", function()
    local game, rng = nim.tartan(nim.coin_game(twins), games.mock_turtles), stream.new(5)
    local position, first = game({ 4, 9 }, { 9, 6 }), 0
    for _ = 1, 3000 do
      first = first + (position:random_move(rng).index == 1 and 1 or 0)
    end
    assert.near(3000 * (3 * 37) / (3 * 37 + 8 * 16), first, 100)
  end)

  it("names its coins, is one game for the same factors, and is saved", function()
    local rugs = nim.tartan(games.ruler, games.ruler)
    assert.equal(rugs({ 1, 2 }, { 2, 1 }), nim.tartan(games.ruler, games.ruler)("TH\r\nHT\r\n"))
    assert.equal(rugs(1, 1), rugs({ 2, 2 }, { 1, 1 }, { 2, 2 }))
    assert.equal("turn coin (3, 4)", tostring(rugs(3, 4):winning_move()))
    assert.equal(3 * 8 - 1, #rugs(3, 9):play("turn the coins in columns 2 to 9 of rows 1, 2 and 3"))
    local own = nim.coin_game(twins, { name = "twins" })
    local position = nim.tartan(own, games.ruler)(3, 4) + rugs(1, 2)
    assert.equal(position, nim.decode(nim.encode(position), { own }))
  end)

  it("refuses other games, other states and a move that does not fit", function()
    local rugs = nim.tartan(games.ruler, games.ruler)
    fails(function()
      nim.tartan(games.ruler, games.kayles)
    end, "second game of nim.tartan must be a row of coins", "kayles")
    fails(function()
      rugs(1, 2, 3)
    end, "its row and its column")
    fails(function()
      rugs(3, 3):play({ to = rugs({ 2, 2 }) })
    end, "illegal move")
    local all = nim
      .coin_game(function(to, n)
        to(games.ruler(n):play("turn 1 to " .. n):states())
      end)
      :assume({
        grundy = function(n)
          return n == 1 and 1 or 0
        end,
      })
    fails(function()
      (nim.tartan(all, all)(2100, 2100) + nim.position(1)):winning_moves()()
    end, "at most 2^22 heads")
    local data = nim.encode(rugs(1, 2))
    data.games[2].tartan[1] = 2
    fails(function()
      nim.decode(data)
    end, "data.games[2].tartan must be the numbers of two earlier games")
  end)
end)
