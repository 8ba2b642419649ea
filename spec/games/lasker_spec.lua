local agreement = require "spec.games.agreement"
local known = require "spec.oracle.known_games"
local nim = require "nim"

local lasker = nim.games.lasker

describe("Lasker's Nim", function()
  it("agrees with the brute force #slow", function()
    agreement.everywhere(known.lasker(), 6, 3)
    agreement.of_heaps(lasker, 36)
  end)

  it("wins at any size, also where only a split does", function()
    assert.equal(999999999999999999, lasker(1000000000000000000):grundy())
    agreement.wins(lasker(1000000000000000000, 777777777777777777))
    local split = lasker(1 << 60 | 3) + nim.position(1 << 60 | 3)
    assert.equal(3, #agreement.wins(split))
  end)

  it("plays the largest heap, whose value does not fit", function()
    assert.error_matches(function()
      lasker(math.maxinteger):grundy()
    end, "does not fit")
    assert.equal("P", lasker(math.maxinteger, math.maxinteger):outcome())
    agreement.wins(lasker(math.maxinteger) + nim.position(math.maxinteger))
    local games = nim.games
    for _, other in ipairs({ games.ruler(6), games.euclid(2, 9), games.staircase(1, 2) }) do
      assert.equal(2, (other + lasker(math.maxinteger)):winning_move().index)
    end
  end)
end)
