local fixtures = require "spec.play.fixtures"
local nim = require "nim"
local stream = require "nim.play.stream"

local players = nim.players

local function moves_of(position)
  local moves = {}
  for move in position:moves() do
    table.insert(moves, move)
  end
  return moves
end

-- A fixed but arbitrary strategy that minds the order of the heaps, and often plays well.
local function quirky(seed)
  local function move(position)
    local number = 0
    for _, heap in ipairs(position:states()) do
      number = 7 * number + heap
    end
    local rng, moves = stream.new(stream.branch(seed, number)), moves_of(position)
    return rng() < 0.8 and position:winning_move() or moves[rng(#moves)]
  end
  return { name = "quirky", move = move }
end

-- The length of a shortest game that the player loses, by trying every game.
local function shortest_loss(player, position, depth)
  if position:is_over() then
    return (depth % 2 == 0) == position:is_misere() and math.huge or depth
  end
  local shortest = math.huge
  for _, move in ipairs(depth % 2 == 0 and { player.move(position) } or moves_of(position)) do
    shortest = math.min(shortest, shortest_loss(player, position:play(move), depth + 1))
  end
  return shortest
end

describe("nim.refute", function()
  it("finds a shortest lost game exactly when a brute force does", function()
    local rng, refuted = stream.new(1), 0
    for seed = 1, 60 do
      local player, start = quirky(seed), nim.position(rng(3), rng(3), rng(4))
      start = seed % 2 == 0 and start or start:misere()
      local moves, reason = nim.refute(player, start)
      assert.equal(shortest_loss(player, start, 0), moves and #moves or math.huge)
      if moves then
        refuted = refuted + 1
        local last, positions = nim.replay { start = start, moves = moves }
        assert.same({ true, "lost" }, { last:is_over(), reason })
        for number = 1, #moves, 2 do
          assert.equal(player.move(positions[number]), moves[number])
        end
      end
    end
    assert.near(30, refuted, 20)
  end)

  it("does so with the player in the second seat", function()
    local rng, refuted = stream.new(2), 0
    for seed = 1, 60 do
      local a, b = rng(3), rng(3)
      local player, start = quirky(seed), nim.position(a, b, a ~ b)
      local moves = nim.refute(player, start, { second = true })
      assert.equal(shortest_loss(player, start, 1) - 1, moves and #moves or math.huge)
      refuted = refuted + (moves and 1 or 0)
    end
    assert.near(30, refuted, 25)
    for _, start in ipairs(fixtures.starts()) do
      local moves = nim.refute(players.perfect(), start, { second = true })
      assert.equal(fixtures.outcome(start) == "P", moves == nil)
    end
  end)

  it("clears perfect exactly from the won positions of every kind of game", function()
    for _, start in ipairs(fixtures.starts()) do
      assert.equal(fixtures.outcome(start) == "N", nim.refute(players.perfect(), start) == nil)
    end
  end)

  it("counts a draw, a repetition and a forfeit as failures", function()
    local moves, reason = nim.refute(players.perfect(), fixtures.scored(1, 1))
    assert.same({ 1, "drew" }, { #moves, reason })
    moves, reason = nim.refute(players.perfect(), fixtures.loopy(3))
    assert.same({ 2, "let a position repeat" }, { #moves, reason })
    assert.equal(fixtures.loopy(3), nim.replay { start = fixtures.loopy(3), moves = moves })
    moves, reason = nim.refute({ name = "idle", move = os.time }, nim.position(1))
    assert.equal(0, #moves)
    assert.matches("^raised an error", reason)
  end)

  it("prints its game", function()
    local text = "1. take 2 from heap 2, leaving 0\n2. take 1 from heap 1, leaving 0"
    assert.equal(text, tostring(nim.refute(players.greedy(), nim.position(1, 2))))
  end)

  it("asks a player that draws numbers again and again, and says that it sampled", function()
    for seed = 1, 20 do
      assert.is_table((nim.refute(players.random(), nim.position(2), { seed = seed })))
    end
    assert.same({ nil, "sampled" }, { nim.refute(players.random(), nim.position(1, 1, 1)) })
  end)

  it("leads a player that keeps state through each game", function()
    -- It slips on its third move, but only if the defence began by taking from the second heap.
    local seen
    local moody = { name = "moody" }
    function moody.new_game()
      seen = {}
    end
    function moody.move(position)
      table.insert(seen, position:states())
      return not (#seen == 3 and seen[2][2] < 3) and position:winning_move() or nil
    end
    local moves, reason = nim.refute(moody, nim.position(3, 4))
    assert.same({ 4, 2 }, { #moves, moves[2].index })
    assert.matches("illegal move", reason)
  end)

  it("refuses a player whose new_game does not reset it", function()
    local calls = 0
    local fickle = { name = "fickle", new_game = os.clock }
    function fickle.move(position)
      calls = calls + 1
      return moves_of(position)[calls]
    end
    fixtures.refuses("played a game differently", nim.refute, fickle, nim.position(5, 5, 5))
  end)

  it("stops at its limit and at the time budget, and refuses bad arguments", function()
    local perfect, huge = players.perfect(), nim.position(1 << 60, 1 << 61)
    fixtures.refuses("limit of 100 positions", nim.refute, perfect, huge, { limit = 100 })
    fixtures.refuses("the player must be a table", nim.refute, huge, perfect)
    fixtures.refuses("unknown option 'depth'", nim.refute, perfect, huge, { depth = 1 })
    local settings = nim.configure { seconds = 0.02 }
    finally(function()
      nim.configure(settings)
    end)
    fixtures.refuses("the time budget", nim.refute, perfect, huge)
    local function spin()
      while true do
      end
    end
    fixtures.refuses("the time budget", nim.refute, { name = "slow", move = spin }, huge)
  end)
end)
