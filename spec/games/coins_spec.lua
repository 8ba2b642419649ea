local agreement = require "spec.games.agreement"
local known = require "spec.oracle.known_games"
local nim = require "nim"

local games = nim.games

-- From place 1, as in the tests of Aaron Siegel's CGSuite.
local PUBLISHED = {
  mock_turtles = { 1, 2, 4, 7, 8, 11, 13, 14, 16, 19, 21, 22, 25, 26, 28, 31, 32, 35, 37, 38 },
  ruler = { 1, 2, 1, 4, 1, 2, 1, 8, 1, 2, 1, 4, 1, 2, 1, 16, 1, 2, 1, 4 },
  turnips = { 0, 0, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1, 0, 0, 1, 2, 2, 1, 4, 4 },
}

for name, values in pairs(PUBLISHED) do
  describe(name, function()
    local game = games[name]

    it("has the published values", function()
      assert.same(values, { table.unpack(game:values(#values):totable(), 1, #values) })
    end)

    it("agrees with the brute force #slow", function()
      agreement.everywhere(known[name](), name == "turnips" and 7 or 5, 3)
      agreement.of_heaps(game, name == "turnips" and 36 or 20)
    end)

    it("wins at any size", function()
      agreement.wins(game(999999999999999999, 123456789012345670))
    end)

    it("refuses misère play and illegal moves", function()
      assert.error_matches(function()
        game(3):misere()
      end, "mis")
      for _, left in ipairs({ game(9), game(4, 4), game(1, 2, 8) }) do
        assert.error_matches(function()
          game(9):play({ index = 1, to = left })
        end, "illegal move")
      end
    end)
  end)
end

describe("two heads at one place", function()
  it("are a tail", function()
    local turtles = games.mock_turtles
    local start = turtles(1, 2, 3)
    assert.equal(1, start:remoteness())
    assert.is_true(start:play(start:winning_move()):is_over())
    local after = turtles(3, 5):play({ index = 2, to = turtles(3, 4) })
    assert.same({ "turn coin 4" }, agreement.winning(after))
    for name in pairs(PUBLISHED) do
      local game = games[name]
      assert.equal(game(9), game(6, 9, 6))
      assert.is_true((game(6) + game(6)):is_over())
      assert.is_nil(game(1 << 50, 1 << 50):random_move())
    end
    assert.is_false((games.ruler(6) + games.turnips(6)):is_over())
  end)
end)

describe("a coin-turning move", function()
  it("names its coins", function()
    assert.same({ "turn coin 4" }, agreement.winning(games.ruler(4)))
    assert.same({ "turn coins 1, 2 and 3" }, agreement.winning(games.turnips(3)))
    assert.same({ "in component 1, turn coins 1 to 8" }, agreement.winning(games.ruler(8, 4)))
  end)

  it("is refused when it leaves more heads than fit", function()
    assert.error_matches(function()
      games.ruler(1 << 40, 1 << 39):winning_move()
    end, "does not fit")
  end)
end)
