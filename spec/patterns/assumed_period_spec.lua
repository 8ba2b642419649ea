local nim = require "nim"

local HUGE = 1000000000000000000

local function winning_moves(position)
  local moves = {}
  for move in position:winning_moves() do
    moves[#moves + 1] = move.index .. ": " .. table.concat(move.to:states(), " ")
  end
  table.sort(moves)
  return moves
end

local function take_one_or_two(to, n)
  to.range(math.max(0, n - 2), n - 1)
end

describe("an assumed period", function()
  it("gives the values, the count and the text of 0.3F at any size", function()
    local game = nim.octal("0.3F")
    local trusting = game:assume(game:period({ limit = 500 }))
    assert.equal(game(400):grundy() + (HUGE - 400) // 2, trusting(HUGE):grundy())
    assert.equal(nim.count(game, { upto = 500 }), nim.count(trusting, { upto = HUGE }))
    assert.equal("assumed", trusting(HUGE):grounds())
    assert.matches("Winning move.*an assumed theory", trusting(HUGE):explain())
  end)

  it("gives a code the winning moves that its own values do #slow", function()
    math.randomseed(3)
    for _, code in ipairs({ "0.3F", "0.FF", "0.77", "0.F8", "0.[3]", "0.[32]", "0.34=" }) do
      local game = nim.octal(code)
      local trusting = game:assume(game:period({ limit = 500 }))
      for _ = 1, 8 do
        local heap = math.random(1, 120)
        local other = nim.position(math.random(0, game(heap):grundy()))
        assert.same(winning_moves(game(heap) + other), winning_moves(trusting(heap) + other))
      end
      local position = trusting(HUGE + math.random(100)) + nim.position(1)
      local move = position:winning_move()
      assert.equal("P", (move and position:play(move) or position):outcome())
    end
  end)

  it("counts a game in Lua", function()
    local period = { preperiod = 0, period = 3 }
    local trusting = nim.heap_game(take_one_or_two):assume({ period = period })
    assert.equal(HUGE // 3 + 1, nim.count(trusting, { upto = HUGE }))
  end)
end)

describe("a theory that has only a period", function()
  it("answers at any size, in both conventions", function()
    local part = { proved = "induction", period = { preperiod = 0, period = 3 } }
    local theory = { proved = part.proved, period = part.period, misere = part }
    local game = nim.heap_game(take_one_or_two, { theory = theory })
    assert.equal(1, game(1000000000000):grundy())
    assert.equal(1, game(1000000000000):winning_move().taken)
    assert.equal("P", game:misere()(1000000000000):outcome())
    assert.equal("cited", game(1000000000000):grounds())
  end)
end)
