local agreement = require "spec.games.agreement"
local known = require "spec.oracle.known_games"
local nim = require "nim"

local fibonacci = nim.games.fibonacci

describe("a take-away game", function()
  it("agrees with the brute force #slow", function()
    for _, factor in ipairs({ 1, 2, 3, 5 }) do
      agreement.sampled(known.take_away(factor), { 30, 29 }, 20)
    end
    agreement.everywhere(known.take_away(2), { 5, 4 }, { 4, 1 })
  end)

  it("has the values in the tests of Aaron Siegel's CGSuite", function()
    for previous, values in pairs({ [0] = { 0, 0 }, { 2, 2 }, { 2, 2 }, { 2, 6 }, { 5, 6 } }) do
      assert.equal(values[1], fibonacci(10, 2 * previous):grundy())
      assert.equal(values[2], nim.take_away(3)(10, 3 * previous):grundy())
    end
  end)

  it("loses at every Fibonacci number that fits, and wins beside each", function()
    local before, number = 3, 5
    while number > 0 do
      assert.equal("P", fibonacci(number):outcome())
      assert.equal(1, fibonacci(number + 1):winning_move().taken)
      before, number = number, before + number
    end
  end)

  it("wins at any size", function()
    for _, factor in ipairs({ 1, 3, 1000 }) do
      agreement.wins(nim.take_away(factor)(math.maxinteger))
      agreement.wins(nim.take_away(factor)(math.maxinteger):misere())
    end
    assert.equal("P", nim.take_away(math.maxinteger)(math.maxinteger):outcome())
  end)

  it("loses at the openings of Schwenk's recurrence, for large factors", function()
    for _, factor in ipairs({ 7, 40, 300 }) do
      local openings, step, game = { 1 }, 1, nim.take_away(factor)
      while openings[#openings] < 1 << 50 do
        while openings[step] * factor < openings[#openings] do
          step = step + 1
        end
        openings[#openings + 1] = openings[#openings] + openings[step]
      end
      for index = 2 * factor, #openings, #openings // 50 do
        assert.equal("P", game(openings[index]):outcome())
        assert.equal("N", game(openings[index] + 1):outcome())
      end
    end
  end)

  it("is solved at any size up to the manual's factor #soak", function()
    agreement.wins(nim.take_away(2000000)(math.maxinteger))
  end)

  it("refuses at once a heap that is too large for a larger factor", function()
    assert.error_matches(function()
      nim.take_away(2000001)(math.maxinteger):outcome()
    end, "only a factor of up to 2000000")
  end)

  it("refuses bad input", function()
    for cause, state in pairs({
      ["heap must not be negative"] = { -1 },
      ["quota must not be negative"] = { 3, -1 },
      ["a heap and a quota"] = { 1, 2, 3 },
    }) do
      assert.error_matches(function()
        fibonacci(state)
      end, cause)
    end
    assert.error_matches(function()
      fibonacci(5):play({ index = 1, to = fibonacci(0, 0) })
    end, "illegal move")
  end)

  it("takes any legal amount at once", function()
    local huge = nim.games.fibonacci(1000000000000000000)
    assert.same({ 700000000000000000, 600000000000000000 }, huge:take(300000000000000000):state())
    for _, count in ipairs({ 0, 1000000000000000000, math.maxinteger }) do
      assert.error_matches(function()
        huge:take(count)
      end, "illegal move")
    end
  end)
end)
