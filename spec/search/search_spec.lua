local effort = require "spec.support.effort"
local fails = require "spec.support.fails"
local nim = require "nim"

local HUGE = 1000000000000000000

-- Values by the definition, for a rule that names its moves one by one.
local function values_by_definition(rule, last)
  local values = {}
  for n = 0, last do
    local seen = {}
    rule(function(heap, other)
      seen[values[heap] ~ (other and values[other] or 0)] = true
    end, n)
    values[n] = 0
    while seen[values[n]] do
      values[n] = values[n] + 1
    end
  end
  return values
end

local function spelled_out(rule)
  return function(leave, n)
    local forms = {
      range = function(low, high)
        for heap = low, high do
          leave(heap)
        end
      end,
      splits = function(total)
        for heap = 1, total // 2 do
          leave(heap, total - heap)
        end
      end,
    }
    rule(forms, n)
  end
end

describe("the search", function()
  it("solves wide ranges from the top, where small heaps are never reached #slow", function()
    math.randomseed(6)
    for round = 1, effort(30, 300) do
      local floor, share, least = math.random(60), math.random(2, 6), math.random(40)
      local function rule(to, n)
        if n > floor then
          to.range(math.max(floor, n - least - n // share), n - 1 - round % 3)
        end
        if n > 4 * floor and round % 2 == 0 then
          to.range(n // 4 + 1, n // 3)
        end
      end
      local expected, game = values_by_definition(spelled_out(rule), 700), nim.heap_game(rule)
      for _ = 1, 12 do
        local heap = math.random(300, 700)
        assert.equal(expected[heap] == 0 and "P" or "N", game(heap):outcome())
      end
      for _ = 1, 12 do
        local heap = math.random(700)
        assert.equal(expected[heap], game(heap):grundy())
      end
    end
  end)

  it("does not visit a wide range heap by heap #slow", function()
    local thirds = nim.bounded(function(n)
      return n // 3
    end)
    assert.equal(100000, thirds(300000):grundy())
    thirds:forget()
    assert.equal("N", thirds(300000):outcome())
  end)

  it("goes a million moves deep #slow #native", function()
    local game = nim.heap_game(function(to, n)
      return n > 0 and to(n - 1)
    end)
    assert.equal("N", game(1000001):outcome())
    assert.equal(1000001, game(1000001):remoteness())
  end)

  it("stays small when deep states have many moves #slow", function()
    local settings = nim.configure({ memory = nim.memory() + 100000000 })
    finally(function()
      nim.configure(settings)
    end)
    local game = nim.heap_game(function(to, n)
      for left = n - 1, 1, -1 do
        to(left)
      end
    end)
    assert.equal("N", game(2600):outcome())
    assert.equal(2599, game(2600):grundy())
  end)

  it("stops at the first winning move", function()
    local game = nim.heap_game(function(to, n)
      assert(n == 0 or n == HUGE, "this state need not be searched")
      to.range(0, n - 1)
    end)
    assert.equal(HUGE, game(HUGE):winning_move().taken)
  end)

  it("refuses a hopeless size at once", function()
    fails(function()
      (nim.games.wythoff(HUGE, HUGE) + nim.position(1)):outcome()
    end, "too large to search")
    fails(function()
      nim.games.wythoff:grid(HUGE, HUGE)
    end, "memory budget")
    fails(function()
      nim.position(HUGE, 1):remoteness()
    end, "too large to search")
  end)

  it("compares whole keys, short and long", function()
    local game = nim.tuple_game(function(to, first)
      to(nim.position(first & 3))
    end)
    for length = 1, 20 do
      for shift = 0, 63 do
        local state = {}
        for index = 1, length do
          state[index] = 1 << shift
        end
        assert.equal(shift <= 1 and 0 or 1, game(state):grundy())
      end
    end
  end)

  it("gives bulk forms the values of their moves, in any order of asking #slow", function()
    math.randomseed(1)
    for _ = 1, 12 do
      local ranges, taken = {}, math.random(0, 4)
      for index = 1, math.random(0, 6) do
        ranges[index] =
          { divisor = math.random(1, 4), gap = math.random(1, 9), width = math.random(90) }
      end
      local function rule(to, n)
        for _, range in ipairs(ranges) do
          local high = n // range.divisor - range.gap
          to.range(math.max(0, high - range.width), high)
        end
        to.splits(n - taken)
      end
      local expected, game = values_by_definition(spelled_out(rule), 400), nim.heap_game(rule)
      for _, n in ipairs({ 150, 30, 300 }) do
        assert.equal(expected[n] == 0 and "P" or "N", game(n):outcome())
        assert.equal(expected[n + 1], game(n + 1):grundy())
      end
      assert.same(expected, game:values(400):totable())
    end
  end)

  it("splits heaps whose values are too large for its tables", function()
    local game = nim.heap_game(function(to, n)
      to.splits(n)
    end, {
      theory = {
        grundy = function(n)
          return n == 2 and HUGE or nil
        end,
      },
    })
    assert.same({ [0] = 0, 0, HUGE, 0, 1, 0 }, game:values(5):totable())
  end)

  it("follows lines that raise entries, from negative ones too", function()
    local game = nim.tuple_game(function(to)
      to.line(1, -2)
    end)
    local ends = {}
    for move in game(4, -3):moves() do
      ends[#ends + 1] = move.to:state()
    end
    assert.same({ { 0, 5 }, { 1, 3 }, { 2, 1 } }, ends)
    assert.equal(3, game(4, -3):grundy())
    assert.equal(4, game(4, 0):grundy())
    assert.is_true(game(-1, 5):is_over())
  end)

  it("forgets, and frees the memory", function()
    local most = 1
    local game = nim.heap_game(function(to, n)
      to.range(math.max(0, n - most), n - 1)
    end)
    collectgarbage()
    local before = nim.memory()
    assert.same({ 0, 7 }, { game(500):grundy(), game(3, 4):remoteness() })
    game:forget()
    assert.is_true(nim.memory() <= before)
    most = 2
    assert.same({ 2, 5 }, { game(500):grundy(), game(3, 4):remoteness() })
  end)
end)

describe("a grid", function()
  it("checks its arguments and prints", function()
    local grid = nim.games.wythoff:grid(1, 2)
    assert.equal("  0   1   2\n  1   2   0", tostring(grid))
    assert.equal(1, nim.games.wythoff:misere():grid(0, 0):get(0, 0.0))
    fails(function()
      grid:get(2, 0)
    end, "outside the grid")
    fails(function()
      nim.games.nim:grid(1, 1)
    end, "for tuple games")
    fails(function()
      nim.games.wythoff:values(1)
    end, "for heap games")
    fails(function()
      nim.games.chomp:grid(1, 5)
    end, "row", "search_spec.lua")
  end)
end)
