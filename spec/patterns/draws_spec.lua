-- Claims about N, P and D, and the horizon. spec/oracle/compare.lua tests p:drawing_moves.
local fails = require "spec.support.fails"
local nim = require "nim"

-- Take one token. A heap of 4 or more may also stay as it is.
local function dawdle(to, n)
  if n > 0 then
    to(n - 1)
  end
  if n >= 4 then
    to(n)
  end
end

local function outcome(n)
  return n >= 4 and "D" or n % 2 == 0 and "P" or "N"
end

local function parity(n)
  return n % 2 == 0 and "P" or "N"
end

describe("a claim of outcomes", function()
  local game = nim.heap_game(dawdle, { loopy = true })

  it("is checked, and its counterexample has the drawing move", function()
    assert.is_true(nim.check(game, { outcome = outcome }, { upto = 30 }))
    local holds, example = nim.check(game, { outcome = parity }, { upto = 30 })
    assert.same({ false, "P", "D" }, { holds, example.claimed, example.actual })
    assert.matches("the drawing move is", tostring(example))
    fails(function()
      nim.check(game, { outcome = tostring }, { upto = 3 })
    end, 'must return "N", "P" or "D"')
  end)

  it("is assumed", function()
    local assumed = game:assume({ outcome = outcome })
    for _, heap in ipairs({ 2, 3, 4, 5, 1 << 60 }) do
      assert.equal(outcome(heap), assumed(heap):outcome())
    end
  end)

  it("is proved where play ends, unless it speaks of a draw", function()
    local ending = nim.heap_game(function(to, n)
      to.range(math.max(0, n - 1), n - 1)
    end)
    assert.truthy(nim.prove(ending, { claim = { outcome = parity } }))
    local function far_draw(n)
      return n == 1 << 40 and "D" or parity(n)
    end
    local theorem, _, example = nim.prove(ending, { claim = { outcome = far_draw } })
    assert.is_nil(theorem)
    assert.same({ { 1 << 40 }, "D", "P" }, { example.args, example.claimed, example.actual })
  end)
end)

describe("p:drawing_moves", function()
  it("has none at once in a huge game that always ends", function()
    assert.is_nil(nim.position(1 << 60, 5):drawing_moves()())
  end)
end)

describe("an error at the horizon", function()
  it("names the state that was asked about", function()
    local game = nim.heap_game(function(to, n)
      to(n + 1)
    end, {
      name = "climb",
      horizon = function(n)
        return n >= 50
      end,
    })
    for _, method in ipairs({ "outcome", "grundy", "winning_move", "remoteness", "explain" }) do
      fails(function()
        game(7)[method](game(7))
      end, "horizon", "when asked about climb(7)")
    end
    fails(function()
      game:values(3)
    end, "when asked about climb(0)")
  end)
end)
