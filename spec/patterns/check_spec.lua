local nim = require "nim"
local support = require "spec.patterns.support"

local function multiple_of(modulus)
  return {
    losing = function(n)
      return n % modulus == 0
    end,
  }
end

describe("nim.check", function()
  it("accepts a true claim", function()
    assert.same({ true }, { nim.check(nim.bounded(3), multiple_of(4), { upto = 2000 }) })
    local xor = {
      grundy = function(a, b, c)
        return a ~ b ~ c
      end,
    }
    assert.is_true(nim.check(nim.games.nim, xor, { upto = 7, arity = 3 }))
  end)

  it("gives the counterexample of least sum, then the first in order", function()
    math.randomseed(3)
    for round = 1, 30 do
      local sorted, wrong, expected = round % 2 == 0, {}, nil
      for _ = 1, 6 do
        local point = { math.random(2, 6), math.random(2, 6), math.random(2, 6) }
        if sorted then
          table.sort(point)
        end
        local rank = (point[1] + point[2] + point[3]) .. table.concat(point)
        wrong[table.concat(point)] = true
        if not expected or tonumber(rank) < expected.rank then
          expected = { rank = tonumber(rank), point = point }
        end
      end
      local claim = {
        losing = function(a, b, c)
          return (a ~ b ~ c == 0) ~= (wrong[a .. b .. c] == true)
        end,
      }
      local holds, example =
        nim.check(nim.games.nim, claim, { from = 2, upto = 6, arity = 3, sorted = sorted })
      assert.is_false(holds)
      assert.same(expected.point, example.args)
      assert.equal(nim.position(expected.point), example.position)
      assert.equal(not example.claimed, example.actual)
    end
  end)

  it("prints the move that refutes the claim", function()
    local _, example = nim.check(nim.bounded(3), multiple_of(3), { upto = 50 })
    assert.equal("P", example.position:play(example.move):outcome())
    assert.matches("is N, but the claim says P", tostring(example))
    assert.matches(tostring(example.move), tostring(example), 1, true)

    _, example = nim.check(nim.bounded(3), multiple_of(8), { upto = 50 })
    assert.same(
      { { 4 }, false, true, "P" },
      { example.args, example.claimed, example.actual, example.outcome }
    )
    assert.matches("no move leads to a P%-position", tostring(example))
  end)

  it("refutes the period that subtracting factorials seems to have", function()
    local game = nim.subtraction({ 1, 2, 6, 24, 120, 720, 5040 })
    local seeming = support.about("grundy", nim.guess(game, { upto = 1000 }))
    assert.is_false(seeming.proved)
    local _, example = nim.check(game, seeming, { upto = 6000 })
    assert.same({ 5050, 4 }, { example.args[1], example.actual })
    assert.equal(example.claimed, example.position:play(example.move):grundy())
    assert.matches("has the nim%-value 4", tostring(example))
  end)

  it("never tests a theory against itself", function()
    local claim = multiple_of(3)
    local game = nim.heap_game(support.take(1, 2, 3), { theory = claim })
    assert.equal("P", game(3):outcome())
    assert.is_false(nim.check(game, claim, { upto = 10 }))
    assert.is_false(nim.check(nim.bounded(3):assume(claim), claim, { upto = 10 }))
  end)

  it("does not count a draw as P", function()
    local game = nim.heap_game(function(to, n)
      to(n)
    end, { loopy = true })
    local _, example = nim.check(game, multiple_of(2), { upto = 3 })
    assert.matches("is D, but the claim says P", tostring(example))
  end)

  it("names what is wrong with a claim or its bounds", function()
    local function refuses(message, ...)
      local succeeded, problem = pcall(nim.check, ...)
      assert.is_false(succeeded)
      assert.matches(message, problem, 1, true)
    end
    local game, bounds = nim.bounded(3), { upto = 9 }
    local function always(value)
      return function()
        return value
      end
    end
    refuses("must be { losing = function }", game, always(true), bounds)
    refuses("'losing' must be a function", game, { losing = true }, bounds)
    refuses("true or false, but at 0 it returned a number", game, { losing = always(0) }, bounds)
    refuses("it returned nil", game, { losing = always(nil) }, bounds)
    refuses("an integer, but at 0 it returned a boolean", game, { grundy = always(true) }, bounds)
    refuses("the claim's nim-value at 0", game, { grundy = always(0.5) }, bounds)
    refuses("the claim raised an error at 0", game, multiple_of(0), bounds)
    refuses("needs bounds with 'upto'", game, multiple_of(4))
    refuses("unknown option 'limit'", game, multiple_of(4), { limit = 4 })
    refuses("are empty", game, multiple_of(4), { from = 5, upto = 4 })
    refuses("too large to search", game, multiple_of(4), { upto = support.HUGE })
    refuses("too large to search", game, multiple_of(4), { upto = 9, arity = 30 })
    refuses("must be a game, or a function", game(3), multiple_of(4), bounds)
    refuses("must return a position", always(3), multiple_of(4), bounds)
    refuses("tested nothing", always(nil), multiple_of(4), bounds)
  end)
end)

describe("nim.losing", function()
  it("gives the P-positions in order", function()
    local seen = {}
    for a, b in nim.losing(nim.tuple_game(support.wythoff(1)), { upto = 7 }) do
      seen[#seen + 1] = a .. b
    end
    assert.same({ "00", "12", "21", "35", "47", "53", "74" }, seen)
  end)

  it("honours from, sorted and skipped points, and stays finished", function()
    local next_losing = nim.losing(function(a, b, c)
      return a < b and nim.position(a, b, c) or nil
    end, { from = 1, upto = 5, sorted = true })
    assert.same(
      { { 1, 2, 3 }, { 1, 4, 5 }, {}, {} },
      { { next_losing() }, { next_losing() }, { next_losing() }, { next_losing() } }
    )
  end)

  it("loses no point to an error", function()
    local is_broken = true
    local next_losing = nim.losing(function(n)
      assert(not is_broken, "out of order")
      return nim.position(n)
    end, { upto = 5 })
    assert.error_matches(next_losing, "out of order")
    is_broken = false
    assert.equal(0, next_losing())
  end)
end)

describe("the time budget", function()
  it("covers a whole call of each tool #slow", function()
    local function slow(n)
      local start = os.clock()
      repeat
      until os.clock() > start + 0.001
      return nim.position(n + 1)
    end
    local never, bounds =
      {
        losing = function()
          return false
        end,
      }, { upto = 100000 }
    local settings = nim.configure({ seconds = 0.02 })
    finally(function()
      nim.configure(settings)
    end)
    for _, call in ipairs({
      { nim.guess, slow },
      { nim.check, slow, never, bounds },
      { nim.count, slow, bounds },
      { nim.losing(slow, bounds) },
    }) do
      assert.matches("time budget", (select(2, pcall(table.unpack(call)))))
    end
  end)
end)

describe("nim.check of a whole theory", function()
  local game = nim.bounded(3)

  local function theory(changes, misere_changes)
    local claim = { period = { preperiod = 0, period = 4 }, misere = {} }
    function claim.grundy(n)
      return n % 4
    end
    function claim.reach(to, value, n)
      local taken = (n - value) % 4
      return value < 4 and taken > 0 and taken <= n and to(n - taken) or nil
    end
    function claim.misere.losing(n)
      return n % 4 == 1
    end
    function claim.misere.fickle()
      return true
    end
    function claim.misere.reach(to, _, n)
      return claim.reach(to, 1, n)
    end
    for part, new in pairs({ [claim] = changes, [claim.misere] = misere_changes }) do
      for name, clause in pairs(new) do
        part[name] = clause
      end
    end
    return claim
  end

  local function refuted(claim, clause, heap, is_misere, words)
    local holds, example = nim.check(game, claim, { upto = 30 })
    assert.is_false(holds)
    assert.same({ clause, { heap } }, { example.clause, example.args })
    assert.equal(is_misere, example.position:is_misere())
    assert.matches(words, tostring(example))
  end

  local function never()
    return false
  end

  it("accepts one that is right, or that leaves its moves to the rule", function()
    assert.is_true(nim.check(game, theory(), { upto = 30 }))
    assert.is_true(nim.check(game, theory({ reach = never }, { reach = never }), { upto = 30 }))
  end)

  it("refutes a reach that names an illegal move, or misses a move", function()
    local function as_in_nim(to, value, n)
      return value < n and to(value) or nil
    end
    local function only_down(to, value, n)
      return value < n % 4 and to(n - n % 4 + value) or nil
    end
    refuted(theory({ reach = as_in_nim }), "reach", 4, false, "has no move to bounded%(3%)%(0%)")
    refuted(theory({ reach = only_down }), "reach", 4, false, "value 1 that .* not name: take 3")
    refuted(theory({}, { reach = math.type }), "reach", 2, true, "does not name")
  end)

  it("refutes its part for misère play, and its period", function()
    refuted(theory({}, { losing = never }), "losing", 1, true, "is P, but the claim says N")
    refuted(theory({}, { grundy = math.abs }), "grundy", 0, true, "nim%-value 1")
    refuted(theory({}, { fickle = never }), "fickle", 0, true, "fickle says 0")
    refuted(theory({ period = { preperiod = 2, period = 5 } }), "period", 7, false, "period says 2")
  end)
end)
