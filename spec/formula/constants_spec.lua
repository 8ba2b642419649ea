local Family = require "nim.family"
local constants_of = require "nim.guess.constants"
local nim = require "nim"
local support = require "spec.patterns.support"

-- The constants from 100 on, of a game or of a family in one argument.
local function large_constants(source)
  local large = {}
  for _, constant in ipairs(constants_of(Family.new(source, "a spec"), { { 1 }, { 2 } })) do
    large[#large + 1] = constant >= 100 and constant or nil
  end
  return large
end

local function game_of(source, globals)
  return nim.heap_game(assert(load(source, "=rule", "t", globals or {}))())
end

describe("the constants of a rule", function()
  it("are read from its code, however Lua stores them", function()
    local rule = load([[
      local to, n = ...
      local function inner() return 70000, 2.5e6, "some text" end
      if n == 101 or n > 102 then to(n - 103, math.min(n, 60000), 1 << 40, -500, 300.0) end
    ]]) --[[@as function]]
    local expected = { 101, 102, 103, 300, 500, 60000, 70000, 2500000, 1 << 40 }
    assert.same(expected, large_constants(nim.heap_game(rule)))
    assert.same(expected, large_constants(nim.heap_game(load(string.dump(rule, true)))))
    assert.same({}, large_constants(nim.heap_game(print)))
  end)

  it("are found in upvalues, helpers, tables and the globals that it names", function()
    local source = [[
      local limit, amounts, set = 1000, { 1, { 2000 } }, { [3000] = true }
      local settings = { used = 4000, unused = 4001 }
      amounts[3] = amounts
      local function helper() return 5000, NAMED end
      return function() return limit, amounts, set, settings.used, helper() end
    ]]
    local game = game_of(source, { NAMED = 6000, OTHER = 6001 })
    assert.same({ 1000, 2000, 3000, 4000, 5000, 6000 }, large_constants(game))
  end)

  it("leave out caches, counters and infinity", function()
    local source = [[
      local cache, log, calls, state, never = {}, {}, 0, { last = 0 }, math.maxinteger
      local function remember(n) cache[n] = n; table.insert(log, n) end
      return function(to, n)
        calls, state.last, TOTAL = calls + 1, n, (TOTAL or 0) + n
        remember(n)
        if cache[n] > 0 and n < math.min(never, math.huge, math.maxinteger) then to(n - 1) end
      end
    ]]
    local game = game_of(source, { math = math, table = table })
    assert.equal("P", game(500):outcome())
    assert.same({}, large_constants(game))
  end)

  it("include those of the options that affect play, and of a family's games", function()
    local game = nim.heap_game(support.take(1, 700), {
      normalise = function(n)
        return n % 800
      end,
      show = function(n)
        return tostring(n + 900)
      end,
    })
    assert.same(
      { 600, 700, 800 },
      large_constants(function(n)
        return game(n % 600)
      end)
    )
  end)
end)

describe("nim.guess and the constants of a rule", function()
  it("drops a formula that fails past one #slow #native", function()
    assert.equal(0, #nim.guess(nim.heap_game(support.take(1, 2, 60000))))
  end)

  it("raises the bound of a formula that holds past one, alike each time #soak", function()
    local game = nim.heap_game(support.take(1, 2, 60001))
    local finding = nim.guess(game)[1]
    assert.equal("G(n) = n mod 3 (checked up to 240004)", finding.text)
    assert.equal(240004, finding.checked)
    assert.equal(finding.text, nim.guess(game)[1].text)
  end)

  it("raises the bound past a constant that lies just beyond it #slow #native", function()
    local finding = nim.guess(nim.heap_game(support.take(1, 2, 13001)))[1]
    assert.equal("G(n) = n mod 3 (checked up to 52004)", finding.text)
  end)

  it("names the constants that it did not pass", function()
    local function text_for(...)
      return nim.guess(nim.heap_game(support.take(1, 2, ...)), { upto = 200 })[1].text
    end
    local opening = "G(n) = n mod 3 (checked up to 200"
    assert.equal(opening .. ")", text_for(100))
    assert.equal(opening .. ", but not past the rule's constant 60000)", text_for(60000))
    assert.equal(opening .. ", but not past the rule's constants 300 and 400)", text_for(400, 300))
    assert.matches("constants from 301 to 306", text_for(301, 302, 303, 304, 305, 306))
  end)

  it("names one that is out of reach, or that the rule fails before #slow #native", function()
    local finding = nim.guess(nim.heap_game(support.take(1, 2, 3000000000)))[1]
    assert.matches("up to 50000, but not past the rule's constant 3000000000", finding.text)
    finding = nim.guess(nim.heap_game(function(to, n)
      support.take(1, 2)(to, n < 55000 and n or nil)
    end))[1]
    assert.matches("up to 54999, but not past the rule's constant 55000", finding.text)
  end)

  it("looks along the axes of several entries #slow #native", function()
    local function family(a, b)
      return nim.position(b < 3000 and a ~ b or 0)
    end
    assert.equal(0, #nim.guess(family))
    assert.matches("constant 3000", nim.guess(family, { upto = 20 })[1].text)
  end)

  it("says nothing of them in a proved finding", function()
    local finding = nim.guess(nim.subtraction({ 1, 2, 100 }), { upto = 400 })[1]
    assert.is_true(finding.proved)
    assert.not_matches("constant", finding.text)
  end)

  it("knows what a built-in game was made from #slow #native", function()
    local game = nim.subtraction({ 1, 2, 60000 })
    assert.equal(0, #nim.guess(game))
    assert.matches("constant 60000", nim.guess(game, { upto = 200 })[1].text)
    assert.matches("constant 500", nim.guess(nim.bounded(500), { upto = 200 })[1].text)
    local by_predicate = nim.subtraction(function(amount)
      return amount <= 2 or amount == 900
    end)
    assert.matches("constant 900", nim.guess(by_predicate, { upto = 200 })[1].text)
  end)
end)
