local fixtures = require "spec.play.fixtures"
local nim = require "nim"

local players = nim.players
local random = players.random()

local function spin()
  while true do
  end
end

local function player_that(move)
  return { name = "mine", move = move }
end

describe("a match", function()
  it("records its players, moves and winner, and prints them", function()
    local game = nim.match(players.greedy(), players.perfect(), nim.position(1, 2))
    assert.same({ "greedy", "perfect", "perfect" }, { game.first, game.second, game.winner })
    assert.same({ 1 }, game.blunders)
    local lines = {
      "greedy against perfect from " .. tostring(game.start),
      "1. greedy: take 2 from heap 2, leaving 0 (blunder)",
      "2. perfect: take 1 from heap 1, leaving 0",
      "perfect wins",
    }
    assert.equal(table.concat(lines, "\n"), tostring(game))
  end)

  it("tells two players of one name apart", function()
    local game = nim.match(players.random(), players.random(), nim.position(1, 1))
    assert.same({ "random", "random (2)", "random (2)" }, { game.first, game.second, game.winner })
    local idle = player_that(function() end)
    game = nim.match(idle, idle, nim.position(1))
    assert.same({ "mine", "mine (2)", "mine" }, { game.forfeit, game.winner, idle.name })
  end)

  it("is decided at its end by the game's convention", function()
    local function winner(start)
      return nim.match(players.greedy(), random, start).winner or "nobody"
    end
    assert.equal("greedy", winner(nim.position(1)))
    assert.equal("random", winner(nim.position(1):misere()))
    assert.equal("random", winner(nim.position()))
    assert.equal("greedy", winner(nim.position():misere()))
    assert.equal("greedy", winner(fixtures.scored(0, 0)))
    assert.equal("nobody", winner(fixtures.scored(1, 1)))
  end)

  it("is drawn at the cap, which only a loopy game soon reaches", function()
    local game = nim.match(players.greedy(), random, nim.bounded(1)(9), { max_moves = 4 })
    assert.same({ 4, "reached the cap of 4 moves" }, { #game.moves, game.reason, game.winner })
    assert.equal(
      "greedy",
      nim.match(players.greedy(), random, nim.bounded(1)(5), { max_moves = 5 }).winner
    )
    assert.equal("greedy", nim.match(players.greedy(), random, nim.bounded(1)(1101)).winner)
    game = nim.match(players.perfect(), players.perfect { name = "twin" }, fixtures.loopy(3))
    assert.same({ 1000, {}, {} }, { #game.moves, game.blunders, game.ungraded, game.winner })
  end)

  it("keeps moves written by hand as real moves, though their table is reused", function()
    local reused = { index = 1 }
    local mine = player_that(function(position)
      reused.to = nim.bounded(1)(position:state() - 1)
      return reused
    end)
    local game = nim.match(mine, random, nim.bounded(1)(3))
    assert.equal("move", nim.type(game.moves[1]))
    local last, positions = nim.replay(game)
    assert.same({ 0, 4, 2 }, { last:state(), #positions, positions[2]:state() })
  end)

  it("tells a player of each new game", function()
    local start, told = nim.position(2, 2), {}
    local mine = player_that(random.move)
    function mine.new_game(position, rng)
      table.insert(told, position == start and rng(1, 1))
    end
    nim.tournament { players = { random, mine }, starts = { start } }
    assert.same({ 1, 1 }, told)
  end)

  it("refuses bad arguments", function()
    fixtures.refuses("player 2 must be a table", nim.match, random)
    fixtures.refuses(
      "the start must be a position, got game",
      nim.match,
      random,
      players.greedy(),
      nim.games.nim
    )
    fixtures.refuses("the moves of a record", nim.replay, { start = nim.position(1) })
  end)
end)

describe("a player forfeits", function()
  local function reason(mine, allowance)
    local game = nim.match(mine, random, nim.position(3, 4), { allowance = allowance })
    assert.same({ "mine", "random", 0 }, { game.forfeit, game.winner, #game.moves })
    return game.reason
  end

  it("by raising any error", function()
    assert.matches(
      "^raised an error: .*match_spec.lua:%d+: oops$",
      reason(player_that(function()
        error("oops")
      end))
    )
    assert.matches(
      "^raised an error: .*table: ",
      reason(player_that(function()
        error({})
      end))
    )
    assert.matches("^raised an error: .*yield", reason(player_that(coroutine.yield)))
    assert.matches(
      "^raised an error",
      reason { name = "mine", move = random.move, new_game = error }
    )
  end)

  it("but not when the system refuses memory", function()
    local starved = player_that(function()
      error("not enough memory", 0)
    end)
    fixtures.refuses("not enough memory", reason, starved)
  end)

  it("by an illegal move", function()
    local foreign = nim.position(9):winning_move()
    local moves =
      { false, 2, "take 1", {}, foreign, nim.position(2), { index = 1, to = nim.position(3) } }
    for index = 1, #moves + 1 do
      assert.matches(
        "^made an illegal move: ",
        reason(player_that(function()
          return moves[index]
        end))
      )
    end
  end)

  it("and is told what it returned, and what would have done", function()
    for returned, words in pairs({
      [7] = "it returned 7 (",
      ["take 9"] = "it returned the text 'take 9' (",
      [nim.position(2, 2)] = "the position nim(2, 2) (no move leads from nim(3, 4) to nim(2, 2))",
      [{ to = nim.position(9) }] = "it returned { index = nil, to = nim(9) }",
    }) do
      local text = reason(player_that(function()
        return returned
      end))
      assert.matches(words, text, 1, true)
      local example, after = text:match("such as '(.*)', or the position after it, (.*)$")
      assert.equal(after, tostring(nim.position(3, 4):play(example)))
    end
  end)

  it("but not by returning the next position", function()
    local perfect = nim.players.perfect()
    local mine = player_that(function(position, rng)
      return position:play(perfect.move(position, rng))
    end)
    for _, start in ipairs(fixtures.starts()) do
      local game = nim.match(mine, random, start, { seed = 1 })
      assert.is_nil(game.forfeit)
      assert.equal("move", nim.type(game.moves[1] or nim.position(1):winning_move()))
      assert.is_true(fixtures.outcome(start) ~= "N" or game.winner == "mine")
    end
  end)

  local endless = nim.heap_game(spin)
  local loops = {
    ["a loop"] = spin,
    ["a loop of pcall"] = function()
      while true do
        pcall(spin)
      end
    end,
    ["a loop of new coroutines"] = function()
      while true do
        coroutine.resume(coroutine.create(spin))
      end
    end,
    ["a wrapped coroutine made earlier"] = coroutine.wrap(spin),
    ["a coroutine made earlier"] = (function(thread)
      return function()
        coroutine.resume(thread)
      end
    end)(coroutine.create(spin)),
    ["a loop of quick calls to the solver"] = function(position)
      while true do
        pcall(position.outcome, position)
      end
    end,
    ["a rule that never returns"] = function()
      return endless(1):winning_move()
    end,
    ["a match of its own"] = function(position)
      nim.match(player_that(spin), random, position, { allowance = math.huge })
    end,
  }
  for name, move in pairs(loops) do
    it("by passing its allowance in " .. name, function()
      assert.equal("passed its allowance of 0.02 seconds", reason(player_that(move), 0.02))
    end)
  end

  it("by recursing through matches without end", function()
    local mine = { name = "mine" }
    function mine.move(position)
      error(nim.match(mine, random, position).reason, 0)
    end
    assert.matches("more than 8 levels deep", reason(mine))
  end)

  it("only that game, and leaves no hook behind", function()
    local hook = debug.gethook()
    local counter = coroutine.wrap(function()
      while true do
        -- The hook on an older coroutine takes itself off within a thousand instructions.
        for _ = 1, 1000 do
          math.abs(0)
        end
        coroutine.yield(debug.gethook())
      end
    end)
    reason(
      player_that(function()
        counter()
        spin()
      end),
      0.02
    )
    assert.equal(hook, (debug.gethook()))
    assert.is_nil((counter()))
    assert.is_nil(nim.match(players.perfect(), random, nim.position(3, 4)).forfeit)
  end)
end)
