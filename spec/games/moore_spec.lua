local agreement = require "spec.games.agreement"
local known = require "spec.oracle.known_games"
local nim = require "nim"

describe("Moore's Nim", function()
  it("agrees with the brute force #slow", function()
    for k = 1, 4 do
      agreement.sampled(known.moore(k), { 4, 2, 1, 1, 1 }, 20)
    end
    agreement.everywhere(known.moore(2), { 1, 2, 1 }, { 2 })
  end)

  it("names what it takes", function()
    local moves = agreement.winning(nim.moore(2)(5, 8, 10))
    assert.same({ "take 3 from heap 2 and 5 from heap 3, leaving (5, 5, 5)" }, moves)
  end)

  it("wins at any size", function()
    local heaps = {}
    for index = 1, 200 do
      heaps[index] = math.maxinteger // index
    end
    for _, k in ipairs({ 1, 2, 50, 200, math.maxinteger }) do
      agreement.wins(nim.moore(k)(heaps))
      agreement.wins(nim.moore(k)(heaps):misere())
    end
  end)

  it("is one game for each k, and refuses bad input", function()
    assert.equal(nim.moore(2)(1, 2), nim.moore(2.0)(1, 2))
    assert.error_matches(function()
      nim.moore(0)
    end, "at least 1")
    assert.error_matches(function()
      nim.moore(2)(1, -1)
    end, "negative")
    assert.error_matches(function()
      nim.moore(2)(1, 1, 1):play({ index = 1, to = nim.moore(2)(0, 0, 0) })
    end, "illegal move")
  end)
end)
