-- A search that is stopped goes on from where it was. A progress function stops these, so that
-- nothing depends on the clock but how often.
local nim = require "nim"

local DEPTH = 30000

-- Calls `solve` until it succeeds, and stops it at its first report each time.
local function in_slices(solve, between)
  local before = nim.configure({ progress = error })
  local succeeded, result, slices = false, nil, 0
  while not succeeded and slices < 2000 do
    local kind
    succeeded, result, kind = nim.try(solve)
    assert(succeeded or kind == "interrupt", result)
    slices = slices + 1
    if between then
      between(slices)
    end
  end
  nim.configure(before)
  assert(succeeded, "it makes no progress")
  assert(slices > 3, "it was hardly stopped")
  return result
end

local function chain(options)
  local counter = { calls = 0 }
  return nim.heap_game(function(to, n)
    counter.calls = counter.calls + 1
    return n > 0 and to(n - 1)
  end, options),
    counter
end

describe("a stopped search", function()
  for _, method in ipairs({ "outcome", "grundy", "remoteness" }) do
    it("goes on with its " .. method .. ", however deep it was", function()
      local game, counter = chain()
      local expected = chain()(DEPTH + 1)
      assert.equal(
        expected[method](expected),
        in_slices(function()
          return game(DEPTH + 1)[method](game(DEPTH + 1))
        end)
      )
      assert.is_true(counter.calls < DEPTH + 100)
    end)
  end

  it("goes on in a sum as a whole, and in a loopy game", function()
    for heap, options in pairs({ [DEPTH] = {}, [2500] = { loopy = true } }) do
      local game = chain(options)
      local moves = in_slices(function()
        return game(heap, 1):remoteness()
      end)
      assert.equal(heap + 1, moves)
    end
  end)

  it("gives way to other questions, to forget and to the collector", function()
    local game = chain()
    local meddlers = {
      function()
        assert.equal(1, game(7):grundy())
      end,
      function()
        game:forget()
      end,
      function()
        pcall(game.values, chain(), DEPTH)
        collectgarbage()
      end,
    }
    local value = in_slices(function()
      return game(DEPTH + 1):grundy()
    end, function(slices)
      local before = nim.configure({ progress = false })
      pcall(slices % 2 == 0 and meddlers[slices // 2] or os.clock)
      nim.configure(before)
    end)
    assert.equal(1, value)
  end)

  it("holds no memory once its game is gone", function()
    local function settled()
      collectgarbage()
      collectgarbage()
      return nim.memory()
    end
    local memory, before = settled(), nim.configure({ progress = error })
    local _, _, kind = nim.try(function()
      return chain()(DEPTH):grundy()
    end)
    nim.configure(before)
    assert.equal("interrupt", kind)
    assert.is_true(settled() <= memory)
  end)
end)

describe("the work that bounds a guess #soak", function()
  it("is the same however many instructions a rule spends on a move", function()
    local function reach(padding)
      return nim.guess(nim.heap_game(function(to, n)
        for taken = 1, n // 2 do
          for _ = 1, padding do
            taken = taken + 0
          end
          to(n - taken)
        end
      end))[1].checked
    end
    assert.equal(reach(0), reach(3))
  end)
end)
