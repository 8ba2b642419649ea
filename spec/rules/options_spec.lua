local fails = require "spec.support.fails"
local nim = require "nim"

local HUGE = 1000000000000000000

local function take_any(to, n)
  to.range(0, n - 1)
end

local function take_one(to, n)
  to.range(math.max(0, n - 1), n - 1)
end

local function counted(rule)
  local counter = { calls = 0 }
  return function(...)
    counter.calls = counter.calls + 1
    rule(...)
  end, counter
end

describe("the option", function()
  it("unordered merges states in the solver alone", function()
    local rule, counter = counted(function(to)
      to.line(1, 0)
      to.line(0, 1)
    end)
    local game = nim.tuple_game(rule, { unordered = true })
    assert.equal(99 ~ 98, game(99, 98):grundy())
    -- There are 5,049 states in one order, and 9,900 in both. A few are run again in another.
    assert.is_true(5049 <= counter.calls and counter.calls < 5600)
    assert.same({ 8, 8 }, game(9, 8):winning_move().to:state())
    assert.same({ 9, 8 }, game(9, 8):state())
  end)

  it("simplify speeds solving and never shows in moves", function()
    local rule, counter = counted(function(to, ...)
      for index, heap in ipairs({ ... }) do
        for left = 0, heap - 1 do
          to.replace(index, left)
        end
      end
    end)
    local game = nim.tuple_game(rule, {
      simplify = function(to, ...)
        to(nim.position(...))
      end,
    })
    assert.equal(100 ~ 200 ~ 300, game(100, 200, 300):grundy())
    assert.equal("P", game(1, 1, 1):misere():outcome())
    assert.equal(0, counter.calls)
    assert.same({ 1, 4, 5 }, game(3, 4, 5):winning_move().to:state())
    assert.equal(nim.position(3, 4), game(3, 4):simplify())
  end)

  it("simplify need not be idempotent", function()
    local game = nim.string_game(function(to, text)
      return #text > 0 and to(text:sub(2))
    end, {
      simplify = function(to, text)
        to(text:reverse(), "")
      end,
    })
    assert.equal(1, game("abc"):grundy())
    assert.equal(3, game("abc"):remoteness())
  end)

  it("theory answers where it applies, and the search where it does not", function()
    local game = nim.heap_game(take_one, {
      theory = {
        grundy = function(n)
          return n % 1000 == 0 and 0 or nil
        end,
      },
    })
    assert.equal(1, game(HUGE + 7):grundy())
    assert.equal(HUGE + 6, game(HUGE + 7):winning_move().to:state())
  end)

  it("theory may leave reach to the rule, and asks for one at hopeless sizes #slow", function()
    local game = nim.heap_game(take_any, {
      theory = {
        grundy = math.abs,
        reach = function()
          return false
        end,
      },
    })
    assert.equal(7, game(HUGE, 7):winning_move().to:state())
    fails(function()
      game(HUGE, HUGE - 1):winning_move()
    end, "too many to try", "reach")
  end)

  it("summable = false refuses sums and values", function()
    local game = nim.heap_game(take_one, { summable = false })
    assert.equal("N", game(3):outcome())
    assert.equal("P", game(3):misere():outcome())
    local opening = nim.heap_game(function(to, n)
      to(game(n))
    end)
    for _, action in ipairs({
      function()
        return game(3) + nim.position()
      end,
      function()
        game(3, 4)
      end,
      function()
        game(3):grundy()
      end,
      function()
        game:values(3)
      end,
      function()
        opening(3, 4):outcome()
      end,
      function()
        opening(3, 4):remoteness()
      end,
    }) do
      fails(action, "not summable")
    end
  end)

  it("result decides finished states, and has no misère form", function()
    local function ending_in(outcome)
      return nim.heap_game(take_one, {
        result = function()
          return outcome
        end,
      })
    end
    assert.same({ "N", "P" }, { ending_in("N")(0):outcome(), ending_in("N")(3):outcome() })
    assert.is_nil(ending_in("N")(0):winning_move())
    assert.equal("D", ending_in("D")(3):outcome())
    assert.is_nil(ending_in("D")(3):remoteness())
    fails(function()
      ending_in("N"):misere()
    end, "no misere form")
    fails(function()
      ending_in("N")(3):misere()
    end, "no misere form")
  end)

  it("horizon gives what is decided, and refuses the rest", function()
    local game = nim.heap_game(function(to, n)
      if n > 0 then
        to(n + 2)
      end
      if n == 1 then
        to(0)
      end
    end, {
      horizon = function(n)
        return n > 20
      end,
    })
    assert.equal("N", game(1):outcome())
    assert.equal(0, game(1):winning_move().to:state())
    assert.equal(1, game(1):remoteness())
    for _, question in ipairs({ "outcome", "grundy", "remoteness", "genus", "winning_move" }) do
      fails(function()
        game(2)[question](game(2))
      end, "horizon")
    end
    fails(game(1):winning_moves(), "horizon")
  end)

  it("loopy passes to a game that leads into one", function()
    local pass = nim.heap_game(function(to, n)
      to(n)
      take_one(to, n)
    end, { loopy = true })
    local function leading_to(game)
      return nim.heap_game(function(to, n)
        to(game(n))
      end)
    end
    assert.equal("D", leading_to(leading_to(pass))(2):outcome())
    fails(function()
      pass(2):grundy()
    end, "not finite")
    fails(function()
      pass(2):genus()
    end, "no genus")
  end)

  it("loopy sums are won by moves that end them, also beside finished parts", function()
    local game = nim.heap_game(function(to, n)
      if n == 1 then
        to(2)
        to(3, 4)
      elseif n == 2 then
        to(1)
      end
    end, { loopy = true })
    assert.same({ 3, 4 }, game(1, 3):winning_move().to:states())
    assert.is_nil(nim.refute(nim.players.perfect(), game(1, 3)))
  end)

  it("a horizon at the empty heap counts in a sum", function()
    local game = nim.heap_game(take_one, {
      horizon = function(n)
        return n == 0
      end,
    })
    fails(function()
      return (game(0) + nim.position(1)):outcome()
    end, "horizon")
  end)
end)
