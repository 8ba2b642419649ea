local definition = require("nim.game").definition
local fails = require "spec.support.fails"
local nim = require "nim"
local random_split = require "nim.games.random_split"
local stream = require "nim.play.stream"

local games = nim.games

local function list(length, entry_at)
  local entries = {}
  for index = 1, length do
    entries[index] = entry_at(index)
  end
  return entries
end

local function steps(count)
  return list(count, function(step)
    return step % 7
  end)
end

local function board(width, height)
  return ("."):rep(width):rep(height, "|")
end

-- The same state under the bare rule, whose moves the core must list.
local function bare(position)
  local defined = definition(position:game(1))
  return nim[defined.shape .. "_game"](defined.rule)(position:state())
end

local function text_of(move)
  local states = move.to:states()
  return move.index .. ": " .. table.concat(type(states[1]) == "table" and states[1] or states, " ")
end

local function assert_same_draws(position, listed)
  local rng, same_rng = stream.new(1), stream.new(1)
  for _ = 1, 200 do
    assert.equal(text_of(listed:random_move(same_rng)), text_of(position:random_move(rng)))
  end
end

-- Each has enough moves for its lottery to be used.
local LONG = {
  games.row(".xx.x.." .. ("xxxxx."):rep(12) .. "xxx"),
  games.staircase(steps(40)),
  games.chomp(50, 30, 30, 2, 1),
  games.cram(board(8, 8)),
  games.cram(board(9, 8)), -- Its rule names the middle domino twice.
  games.cram(board(9, 8) .. "|.#..##..#"),
  games.split_first(16),
}

describe("a random move from a long state", function()
  it("is the one that the same seed draws from the listed moves", function()
    for _, position in ipairs(LONG) do
      assert_same_draws(position, bare(position))
    end
  end)

  it("is so in sums, beside other lotteries and in misère play", function()
    local others = games.fibonacci(150) + nim.position(0, 60)
    local sum = LONG[1] + others + LONG[2] + LONG[5]
    local listed = bare(LONG[1]) + others + bare(LONG[2]) + bare(LONG[5])
    assert_same_draws(sum, listed)
    assert_same_draws(sum:misere(), listed:misere())
  end)

  it("is so where there are more moves than an integer counts", function()
    local position = games.staircase(list(40, function()
      return 1 << 61
    end))
    assert_same_draws(position, bare(position))
  end)

  it("is legal, and needs no memory for the other moves #slow", function()
    collectgarbage()
    local settings = nim.configure({ memory = nim.memory() + (8 << 20) })
    finally(function()
      nim.configure(settings)
    end)
    for _, position in ipairs({
      games.row(100000),
      games.row(("xx."):rep(10000)):misere(),
      games.staircase(steps(5000)),
      games.chomp(list(5000, function()
        return math.maxinteger
      end)),
      games.cram(board(200, 200)),
      games.split_first(100),
      games.split_first(5000),
      nim.moore(3)(steps(5000)),
    }) do
      local move = position:random_move(stream.new(1))
      assert.equal(position:play(move), position:play({ index = 1, to = move.to }))
    end
  end)

  it("is refused where the moves are too many to weigh", function()
    for _, position in ipairs({ games.split_first(1 << 60), nim.moore(5000)(steps(5000)) }) do
      fails(function()
        position:random_move()
      end, "too many moves")
    end
  end)
end)

describe("a split that is drawn size by size", function()
  it("is each split once in as many draws as there are tickets #slow", function()
    local tickets, draw = random_split.by_sizes(8)
    local rng, counts, expected = stream.new(1), {}, 400
    for move in games.split_first(8):moves() do
      counts[move.to:key()] = 0
    end
    for _ = 1, math.floor(expected * tickets) do
      local split = draw(rng)
      if split then
        counts[split:key()] = counts[split:key()] + 1
      end
    end
    for _, count in pairs(counts) do
      assert.near(expected, count, 4 * math.sqrt(expected))
    end
  end)
end)

describe("a lottery with books", function()
  it("names a count that is wrong", function()
    local game = nim.heap_game(function() end, {
      lottery = function()
        return { 500, -1 }, print
      end,
    })
    fails(function()
      game(1):random_move()
    end, "a book of a lottery")
  end)
end)
