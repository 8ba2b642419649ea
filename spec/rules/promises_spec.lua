-- What a rule or a theory seems to say, and where the solver must not take it at its word.
local fails = require "spec.support.fails"
local nim = require "nim"

local HUGE = 1000000000000000000

local function take_one(to, n)
  return n > 0 and to(n - 1)
end

local function outcomes(game, last)
  local letters = {}
  for n = 0, last do
    letters[n + 1] = game(n):outcome()
  end
  return table.concat(letters)
end

describe("a position that a theory calls not losing", function()
  local function bounce(to, n)
    to.range(math.max(0, n - 2), n - 1)
    return n == 3 and to(4)
  end
  local function drawn_at_one(n)
    return n == 1 and "D" or "P"
  end
  local function take_two(to, n)
    return n >= 2 and to(n - 2)
  end
  local loopy = nim.heap_game(bounce, { loopy = true })
  local function enter_late(to, n)
    return n > 0 and to(n == 1 and loopy(3) or n - 1)
  end

  for name, case in pairs({
    ["in a loopy game"] = { bounce, { loopy = true } },
    ["with a result of D"] = { take_two, { result = drawn_at_one } },
    ["on the way into a loopy game"] = { enter_late, {} },
  }) do
    it("may be a draw " .. name, function()
      local rule, options = table.unpack(case)
      local truth = outcomes(nim.heap_game(rule, options), 9)
      local theory = {
        losing = function(n)
          return truth:sub(n + 1, n + 1) == "P"
        end,
      }
      assert.matches("D", truth)
      for n = 0, 9 do
        local trusting = nim.heap_game(rule, options):assume(theory)
        assert.equal(truth:sub(n + 1, n + 1), trusting(n):outcome())
      end
      options.theory = theory
      assert.equal(truth, outcomes(nim.heap_game(rule, options), 9))
    end)
  end

  it("is told from a draw by its moves, at any size", function()
    local game = nim.heap_game(take_two, { result = drawn_at_one }):assume({
      losing = function(n)
        return n % 4 == 0
      end,
    })
    assert.same({ "P", "D" }, { game(HUGE):outcome(), game(HUGE + 1):outcome() })
    assert.equal(HUGE, game(HUGE + 2):winning_move().to:state())
  end)

  it("may be a draw in misère play", function()
    local game = nim.heap_game(function(to, n)
      return n > 0 and to(n)
    end, { loopy = true })
    local function never()
      return false
    end
    assert.equal("ND", outcomes(game:misere():assume({ losing = never }), 1))
  end)
end)

describe("forget", function()
  for way, use in pairs({
    ["moves into it"] = function(to, a, n)
      to(a(n))
    end,
    ["asks for its value"] = function(to, a, n)
      return a(n):grundy() == 0 and to()
    end,
    ["reads its table"] = function(to, a, n)
      return a:values(n)[n] == 0 and to()
    end,
    ["lists its moves"] = function(to, a, n)
      return a(n):moves()().taken == 3 and to()
    end,
    ["reaches it through a game that is soon collected"] = function(to, a, n)
      local passing = nim.heap_game(function(inner)
        inner(a(n))
      end)
      return passing(0):outcome() == "N" and to()
    end,
  }) do
    it("reaches a game that " .. way, function()
      local most = 1
      local function make()
        local a = nim.heap_game(function(to, n)
          for taken = math.min(n, most), 1, -1 do
            to(n - taken)
          end
        end)
        local b = nim.heap_game(function(to, n)
          return n > 0 and use(to, a, n)
        end)
        local c = nim.heap_game(function(to, n)
          to(b(n))
        end)
        return a,
          function()
            return outcomes(b, 9)
              .. outcomes(c, 9)
              .. outcomes(c:misere(), 9)
              .. c(3, 6):remoteness()
          end
      end
      local a, solve = make()
      local before = solve()
      collectgarbage()
      most = 3
      a:forget()
      assert.not_equal(before, solve())
      assert.equal(select(2, make())(), solve())
    end)
  end

  it("reaches an assumed game, and spares one that is unrelated", function()
    local amount, calls = 1, 0
    local game = nim.heap_game(function(to, n)
      return n >= amount and to(n - amount)
    end)
    local trusting = game:assume({ grundy = function() end })
    local other = nim.heap_game(function(to, n)
      calls = calls + 1
      to(nim.position(n))
    end)
    assert.same({ 1, 0 }, { trusting(1):grundy(), other(1):grundy() })
    amount, calls = 2, 0
    game:forget()
    nim.games.nim:forget()
    assert.same({ 0, 0, 0 }, { trusting(1):grundy(), other(1):grundy(), calls })
  end)
end)

describe("a move to a misère position", function()
  local function into_misere(to, n)
    to(nim.position(n):misere())
  end

  it("is an error in normal play, and plays in misère play", function()
    for _, options in ipairs({ {}, { loopy = true } }) do
      local game = nim.heap_game(into_misere, options)
      assert.same({ "P", "N" }, { game:misere()(0):outcome(), game:misere()(1):outcome() })
      assert.equal(3, game:misere()(1, 0):remoteness())
      assert.matches("is N", game:misere()(1):explain())
      for method in ("outcome grundy winning_move remoteness random_move"):gmatch("%S+") do
        fails(function()
          game(1, 0)[method](game(1, 0))
        end, "normal play", "misere")
      end
      fails(game(1):moves(), "normal play")
    end
  end)

  it("cannot be played by hand in normal play", function()
    local move = { index = 1, to = nim.position(1):misere() }
    fails(function()
      nim.position(3):play(move)
    end, "illegal move", "misere")
    assert.equal(move.to, nim.position(3):misere():play(move))
  end)
end)

describe("what a rule returns", function()
  it("is an error if it is a table in place of moves", function()
    local game = nim.heap_game(function(_, n)
      return n > 0 and { n - 1 } or {}
    end)
    assert.equal("P", game(0):outcome())
    for _, method in ipairs({ "outcome", "is_over", "random_move" }) do
      fails(function()
        game(3)[method](game(3))
      end, "call `to`")
    end
  end)

  it("is otherwise ignored", function()
    local game = nim.heap_game(function(to, n)
      take_one(to, n)
      return n > 0 and { n } or "done"
    end)
    assert.equal(1, game:values(99)[99])
  end)
end)

describe("the option unordered", function()
  local function lopsided(to, a, b)
    to.line(1, 0)
    return b > 0 and to(a, b - 1)
  end

  it("is refused, every time, where two orders have different moves", function()
    for _, loopy in ipairs({ false, true }) do
      local game = nim.tuple_game(lopsided, { name = "g", unordered = true, loopy = loopy })
      for _, position in ipairs({ game(2, 0), game(2, 0), game(2, 0):misere(), game(300, 300) }) do
        fails(function()
          position:outcome()
        end, "unordered", "has a move to g(", "none like it")
      end
    end
  end)

  it("is refused for later entries, later states and results", function()
    local function third_is_slow(to, a, b, c)
      to.line(1, 0, 0)
      to.line(0, 1, 0)
      return c > 0 and to(a, b, c - 1)
    end
    local function late(to, a, b)
      for entry, heap in ipairs({ a, b }) do
        to.replace(entry, heap > 40 and heap - entry or heap // 2 - 1)
      end
    end
    local function until_negative(to, a, b)
      return math.min(a, b) >= 0 and late(to, a, b)
    end
    local function first_wins(a, b)
      return a > b and "N" or "P"
    end
    for _, position in ipairs({
      nim.tuple_game(third_is_slow, { unordered = true })(3, 3, 3),
      nim.tuple_game(until_negative, { unordered = true })(90, 90),
      nim.tuple_game(math.type, { unordered = true, result = first_wins })(1, 2),
    }) do
      fails(function()
        position:outcome()
      end, "the order of its entries matters")
    end
  end)
end)

describe("a game that reads its arguments", function()
  local function to_even(n)
    return n + n % 2
  end

  for _, option in ipairs({ "normalise", "start" }) do
    it("has tables and a quotient that agree with its calls, by " .. option, function()
      local game = nim.heap_game(take_one, { [option] = to_even })
      local quotient = game:quotient({ limit = 5 })
      for n = 0, 5 do
        assert.equal(game(n):grundy(), game:values(5)[n])
        assert.equal(game:misere()(n):grundy(), game:misere():values(5)[n])
        assert.equal(game:misere()(n, 3):outcome(), quotient:outcome(n, 3))
        assert.equal(quotient:element(n), quotient.heaps[n])
      end
      assert.same({ 5, 1 }, { quotient.limit, game:period({ limit = 50 }).period })
      local pairs_game = nim.tuple_game(function(to)
        to.line(1, 0)
        to.line(0, 1)
      end, {
        [option] = function(a, b)
          return to_even(a), b
        end,
      })
      assert.equal(pairs_game(3, 1):grundy(), pairs_game:grid(3, 2):get(3, 1))
    end)
  end

  it("still tabulates a heap that it refuses", function()
    local function positive(n)
      return n > 0 and n or error("no empty heap")
    end
    assert.equal("0 1 0", tostring(nim.heap_game(take_one, { normalise = positive }):values(2)))
  end)
end)

describe("the arity of a game", function()
  local function two_heaps(to, a, b)
    for index, n in ipairs({ a, b }) do
      for left = 0, n - 1 do
        to.replace(index, left)
      end
    end
  end

  it("is what its rule names, unless the game completes a state", function()
    local function same(...)
      return ...
    end
    assert.equal(11, nim.count(nim.tuple_game(two_heaps), { upto = 10 }))
    assert.equal(11, nim.count(nim.tuple_game(two_heaps, { normalise = same }), { upto = 10 }))
    assert.matches("a xor b", nim.guess(nim.tuple_game(two_heaps), { upto = 12 })[1].text)
    assert.equal(6, nim.count(nim.games.fibonacci, { upto = 10 }))
  end)
end)

describe("a heap at the horizon", function()
  it("does not hide a win in another game", function()
    local game = nim.heap_game(function(to, n)
      if n == 3 then
        to(2, 0)
      elseif n == 2 then
        to.range(0, 1)
      end
    end, {
      horizon = function(n)
        return n == 1
      end,
    })
    local loopy = nim.heap_game(take_one, { loopy = true })
    local move = (game(3) + loopy(1)):winning_move()
    assert.same({ 2, 1 }, { move.index, move.taken })
  end)
end)
