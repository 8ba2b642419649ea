local nim = require "nim"

local HUGE = 1000000000000000000

local function take_one(to, n)
  return n > 0 and to(n - 1)
end

local function parity(n)
  return n % 2
end

-- One game of each standing, firmest first. All have the same values.
local function one_of_each()
  local function cited()
    return nim.heap_game(
      take_one,
      { name = "c", theory = { grundy = parity, proved = "trust me" } }
    )
  end
  return {
    { "searched", nim.heap_game(take_one) },
    { "proved", nim.bounded(1) },
    { "cited", cited() },
    { "assumed", cited():assume({ grundy = parity }) },
  }
end

describe("the grounds of an outcome", function()
  it("are the weakest of its components', each time that it is asked", function()
    for first, left in ipairs(one_of_each()) do
      assert.equal(left[1], left[2](7):grounds())
      for second, right in ipairs(one_of_each()) do
        local weaker, sum = first > second and left or right, left[2](7) + right[2](4)
        assert.same({ weaker[1], weaker[1] }, { sum:grounds(), sum:grounds() })
      end
    end
  end)

  it("are proved for the module's theorems, in both conventions", function()
    local games = nim.games
    for _, position in ipairs({ nim.position(3, 4), games.kayles(HUGE, 5), games.row("xx.x") }) do
      assert.equal("proved", position:grounds())
    end
    for _, position in ipairs({ nim.position(3, 4), games.kayles(HUGE, 5), games.wythoff(9, 4) }) do
      assert.equal("proved", position:misere():grounds())
    end
    assert.equal("searched", games.chomp(4, 3, 3, 1):misere():grounds())
    assert.equal("searched", nim.position():grounds())
  end)

  it("pass through a move into another game, and through what a rule asks", function()
    for _, case in ipairs(one_of_each()) do
      local standing, other = table.unpack(case)
      local function ask(to, n)
        return n > 0 and other(n):grundy() and to(n - 1)
      end
      for _, game in ipairs({
        nim.heap_game(function(to, n)
          to(n > 0 and nim.position() + other(n) or other(2) + other(3))
        end),
        nim.heap_game(take_one, {
          simplify = function(to, n)
            to(other(n))
          end,
        }),
        nim.heap_game(ask),
        nim.heap_game(ask, { loopy = true }),
      }) do
        assert.equal(standing, game(4):grounds())
        assert.equal(standing, game(4, 6):grounds())
      end
      assert.equal(standing, nim.heap_game(ask):misere()(4, 6):grounds())
    end
  end)

  it("are those of the states that the answer needed, whatever was solved before", function()
    math.randomseed(12)
    local forms = {
      function(to, n)
        return n >= 2 and to(n - 2)
      end,
      function(to, n)
        to.range(n // 3, n // 2 - 1)
      end,
      function(to, n)
        to.splits(n // 2)
      end,
    }
    for trial = 1, 30 do
      local form, doubtful = forms[trial % #forms + 1], math.random(12)
      local function grundy(n)
        return n == doubtful and 1 or nil
      end
      local game, plain = nim.heap_game(form, { theory = { grundy = grundy } }), nim.heap_game(form)
      local needs = {}
      for n = 0, 60 do
        needs[n] = n == doubtful
        for move in plain(n):moves() do
          for _, heap in ipairs(move.to:states()) do
            needs[n] = needs[n] or needs[heap]
          end
        end
      end
      game:values(60)
      for n = 0, 60 do
        assert.equal(needs[n] and "assumed" or "searched", (game(n) + plain(9)):grounds())
      end
    end
  end)

  it("pass along a line, and rest a win on the winning move alone", function()
    local function on_corner(a, b)
      return a == 2 and b == 2 and 0 or nil
    end
    local rooks = nim.tuple_game(function(to)
      to.line(1, 0)
      to.line(0, 1)
    end, { theory = { grundy = on_corner } })
    rooks:grid(9, 9)
    assert.same({ "assumed", "searched" }, { rooks(7, 7):grounds(), rooks(1, 9):grounds() })
    local assumed = one_of_each()[4][2]
    local choice = nim.heap_game(function(to, n)
      return n > 0 and { to(assumed(1)), to(0) } and nil
    end)
    assert.equal("searched", choice(1):grounds())
  end)

  it("are what explain reports", function()
    local wrong = nim.heap_game(take_one, { name = "a" }):assume({ grundy = math.abs })
    local leading = nim.heap_game(function(to, n)
      to(wrong(n))
    end, { name = "b" })
    local text = (leading(2) + one_of_each()[3][2](1)):explain()
    assert.matches("For b, this rests on an assumed theory for a, which is not proved", text)
    assert.matches("For c, this rests on a theory that the game's author cites %(trust me%)", text)
    assert.not_matches("search of its rules", text)
  end)

  it("make no proof of a period that an author cites", function()
    local theory = { grundy = parity, proved = "trust me", period = { preperiod = 0, period = 2 } }
    local game = nim.heap_game(take_one, { theory = theory })
    assert.equal("cited", game:period().grounds)
    assert.matches("author cites: trust me", tostring(game:period()))
    assert.is_false(nim.guess(game, { upto = 100 })[1].proved)
  end)
end)

describe("an assumed game", function()
  it("keeps the theories that it had, after the new one", function()
    local kayles = nim.games.kayles:assume({
      grundy = function(n)
        return n == 5 and 9 or nil
      end,
    })
    assert.same({ 9, "assumed" }, { kayles:values(5)[5], kayles(5):grounds() })
    assert.same({ "N", "proved" }, { kayles(HUGE):outcome(), kayles(HUGE):grounds() })
    assert.is_false(kayles:period({ limit = 500 }).proved)
  end)
end)
