local brute = require "spec.misere.brute"
local effort = require "spec.support.effort"
local nim = require "nim"

local KAYLES = brute.octal("0.77")

-- Kayles, with something more done each time that its rule runs.
local function kayles_with(action)
  local game
  game = brute.game(function(heap)
    action(game, heap)
    return KAYLES(heap)
  end)
  return game
end

describe("a quotient under limits", function()
  local settings

  before_each(function()
    settings = nim.configure({})
  end)

  after_each(function()
    nim.configure(settings)
  end)

  it("goes on after the memory budget ran out at any point, and leaks nothing", function()
    local game = nim.octal("0.123")
    local expected = tostring(game:quotient())
    game:forget()
    collectgarbage()
    local before, failures = nim.memory(), 0
    for room = 0, math.huge, effort(397, 97) do
      nim.configure({ memory = before + math.tointeger(room) + 1 })
      local ok, result = pcall(game.quotient, game)
      nim.configure(settings)
      assert.equal(expected, tostring(game:quotient()))
      game:forget()
      if ok then
        break
      end
      assert.matches("the memory budget", result)
      failures = failures + 1
      collectgarbage()
    end
    collectgarbage()
    assert.is_true(failures > 20)
    assert.is_true(nim.memory() <= before)
  end)

  it("lends its estimate to remoteness, which refuses only what cannot fit", function()
    local kayles = nim.games.kayles
    local _, message, kind = nim.try(kayles(200, 3).remoteness, kayles(200, 3))
    assert.equal("memory", kind)
    assert.matches("too large to search: about %de%+12 sums of heaps of kayles", message)
    assert.equal(100000, nim.octal("0.3")(100000):remoteness())
  end)

  it("reports progress, and goes on after each stop #slow", function()
    local game = brute.game(brute.octal("0.07"))
    local tasks = {}
    nim.configure({
      progress = function(report)
        tasks[report.task] = true
        error("stopped by the user")
      end,
    })
    for _ = 1, 30 do
      assert.error_matches(function()
        game:quotient({ limit = 30 })
      end, "stopped by the user")
    end
    nim.configure(settings)
    assert.is_true(tasks.quotient)
    assert.equal(360, game:quotient({ limit = 30 }).order)
  end)

  it("meets the time budget", function()
    local game = nim.octal("0.26")
    nim.configure({ seconds = 0.02 })
    assert.error_matches(function()
      game:quotient({ effort = math.huge })
    end, "the time budget")
    assert.error_matches(function()
      game:misere()(1000, 2000):outcome()
    end, "the time budget")
    nim.configure(settings)
    assert.equal(24, game:quotient({ limit = 16 }).order)
    game:forget()
  end)

  it("goes on after the rule raised an error", function()
    local is_faulty = true
    local game = kayles_with(function(_, heap)
      assert(heap < 20 or not is_faulty, "faulty rule")
    end)
    assert.error_matches(function()
      game:quotient({ limit = 30 })
    end, "faulty rule")
    is_faulty = false
    assert.equal(40, game:quotient({ limit = 30 }).order)
  end)

  it("lets the rule call forget", function()
    local game = kayles_with(function(game)
      game:forget()
    end)
    assert.equal(40, game:quotient({ limit = 30 }).order)
  end)

  it("lets the rule ask about smaller heaps, but not about its own", function()
    local orders = {}
    local game = kayles_with(function(game, heap)
      if heap == 13 then
        orders[#orders + 1] = game:quotient({ limit = 12 }).order
        assert.equal("P", game:misere()(12):outcome())
        assert.error_matches(function()
          game:quotient({ limit = 13 })
        end, "heap 13 is still being worked on")
      end
    end)
    assert.equal(40, game:quotient({ limit = 30 }).order)
    assert.same({ 24 }, orders)
  end)

  it("outlives its game's forget, and raises an error once it is finalised", function()
    local quotient = nim.games.kayles:quotient()
    nim.games.kayles:forget()
    assert.equal("P", quotient:outcome(20))
    local revived
    setmetatable({ nim.games.kayles:quotient() }, {
      __gc = function(holder)
        revived = holder[1]
      end,
    })
    collectgarbage()
    assert.error_matches(function()
      revived:outcome(20)
    end, "after it was finalised")
  end)
end)
