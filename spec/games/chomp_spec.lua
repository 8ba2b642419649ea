local agreement = require "spec.games.agreement"
local known = require "spec.oracle.known_games"
local nim = require "nim"

local chomp = nim.games.chomp

describe("Chomp", function()
  it("agrees with the brute force #slow", function()
    agreement.everywhere(known.chomp(), { 4, 4, 4, 4 })
    agreement.everywhere(known.chomp(), { 3, 2 }, { 2, 1, 1 })
  end)

  it("has the winning openings of three rows in Piotr Beling's impartial-games", function()
    local openings =
      { { 1 }, { 2, 2, 1 }, { 3, 1, 1 }, [12] = { 12, 12, 8 }, [20] = { 20, 11, 11 } }
    for width, rows in pairs(openings) do
      assert.same(rows, chomp(width, width, width):winning_move().to:state())
    end
  end)

  it("solves two rows, two arms, squares and rectangles at any size", function()
    local huge, square = 1000000000000000000, {}
    for row = 1, 1000 do
      square[row] = 1000
    end
    assert.same({ huge, huge - 1 }, agreement.wins(chomp(huge, huge)):state())
    assert.same({ 4, 1, 1, 1 }, agreement.wins(chomp(huge, 1, 1, 1)):state())
    assert.matches("row 2, column 2", tostring(chomp(square):winning_move()))
    assert.equal("N", chomp(huge, huge, huge):outcome())
  end)

  it("refuses what is not a bar, or not a bite", function()
    for _, rows in ipairs({ { {} }, { 0 }, { 2, 3 }, { 2, -1 } }) do
      assert.error_matches(function()
        chomp(rows)
      end, "longest first")
    end
    for _, rows in ipairs({ { 3, 3 }, { 2, 1 }, { 2 }, { 3, 2, 1 } }) do
      assert.error_matches(function()
        chomp(3, 3):play({ index = 1, to = chomp(rows) })
      end, "illegal move")
    end
  end)

  it("does not count empty rows", function()
    assert.equal(chomp(4), chomp(4, 1):play({ to = chomp(4, 0) }))
  end)
end)
