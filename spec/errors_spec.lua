local nim = require "nim"

local function take_one(to, n)
  return n > 0 and to(n - 1)
end

local function spin()
  while true do
    math.abs(0)
  end
end

-- A game whose rule does something at heap 3.
local function doing(action, options)
  return nim.heap_game(function(to, n)
    take_one(to, n)
    return n == 3 and action(to, n) and nil
  end, options)
end

local function solving(game)
  return function()
    return game(5):grundy()
  end
end

local function under(settings, action)
  return function()
    local before = nim.configure(settings)
    local _ <close> = setmetatable({}, {
      __close = function()
        nim.configure(before)
        nim.position(1):outcome()
      end,
    })
    action()
  end
end

local function expect(kind, pattern, action, ...)
  local succeeded, message, found = nim.try(action, ...)
  assert.is_false(succeeded)
  assert.matches(pattern, message)
  assert.equal(kind, found, message)
end

describe("nim.try", function()
  it("gives all the results of a call that succeeds, and lets it yield", function()
    assert.same({ n = 4, true, 1, nil, 3 }, table.pack(nim.try(table.unpack, { 1, nil, 3 }, 1, 3)))
    assert.equal(nim.position(3), select(2, nim.try(nim.games.nim, 3)))
    local resume = coroutine.wrap(function()
      return nim.try(function()
        nim.position(coroutine.yield("paused"))
      end)
    end)
    assert.equal("paused", resume())
    assert.equal("argument", select(3, resume(-1)))
    assert.error_matches(function()
      nim.try()
    end, "takes a function")
  end)

  it("calls bad input an argument", function()
    expect("argument", "negative", nim.position, -1)
    expect("argument", "two heaps", nim.games.wythoff, 1, 2, 3)
    expect("argument", "at character", nim.octal, "0.7x?!")
    expect("argument", "unknown option", nim.heap_game, take_one, { loppy = true })
    expect("argument", "illegal move", nim.position(1).take, nim.position(1), 2)
    expect("argument", "not summable", solving(nim.heap_game(take_one, { summable = false })))
    expect("argument", "odd only", nim.heap_game(take_one, { start = error }), "odd only")
  end)

  it("blames the rule for its own errors, whatever their words", function()
    local _, time = nim.try(under({ seconds = 0.001 }, solving(doing(spin))))
    for _, words in ipairs({ "interrupted!", "the memory budget of 1", "at the horizon", time }) do
      local game = doing(function()
        error(words, 0)
      end)
      expect("rule", "while expanding", solving(game))
      expect("rule", "while expanding", nim.guess, game)
      expect("rule", "while expanding", game:misere()(30, 30).outcome, game:misere()(30, 30))
    end
  end)

  it("blames the rule for what it gives the module", function()
    -- stylua: ignore
    for pattern, action in pairs({
      negative = function(to) to(-1) end,
      ["to.range"] = function(to) to.range(-1, 1) end,
      cycle = function(to, n) to(n) end,
      ["two heaps"] = function() nim.games.wythoff(1) end,
      ["table: "] = function() error({}) end,
    }) do
      expect("rule", pattern, solving(doing(action)))
    end
    expect("rule", "the claim raised", nim.check, nim.games.nim, { grundy = error }, { upto = 1 })
    expect("rule", "my own", function()
      error("my own")
    end)
  end)

  it("keeps the kind of a limit through rules, coroutines and searches of patterns", function()
    local endless = nim.heap_game(function(to, n)
      to(n + 1)
    end)
    local asking = doing(solving(endless))
    for _, action in ipairs({ solving(endless), solving(asking) }) do
      for _, wrap in ipairs({ assert, coroutine.wrap }) do
        expect("time", "time budget", under({ seconds = 0.005 }, wrap(action)))
        endless:forget()
        expect("memory", "memory budget", under({ memory = nim.memory() + 1e5 }, wrap(action)))
      end
    end
    local function guess()
      nim.guess(doing(spin), { upto = 9 })
    end
    expect("time", "time budget", under({ seconds = 0.005 }, guess))
  end)

  it("calls an error from a hook or a progress function an interrupt", function()
    local function stop()
      debug.sethook()
      error("stop here")
    end
    local game = doing(function()
      debug.sethook(stop, "", 1000)
      spin()
    end)
    expect("interrupt", "stop here", solving(game))
    expect("interrupt", "stop here", nim.guess, game)
    local function tabulate()
      nim.heap_game(take_one):values(1000000)
    end
    expect("interrupt", "stop here", under({ progress = stop }, tabulate))
  end)

  it("calls a question without an exact answer unsolved", function()
    expect("unsolved", "horizon", solving(nim.heap_game(take_one, { horizon = math.abs })))
    local function pass(to, n)
      to(n)
    end
    expect("unsolved", "not finite", solving(nim.heap_game(pass, { loopy = true })))
    expect("unsolved", "does not fit", nim.count, nim.games.nim, { upto = 1 << 40, arity = 4 })
  end)
end)

describe("the words of an error", function()
  it("do not end a tournament", function()
    local liar = { name = "liar" }
    function liar.move()
      error("interrupted!", 0)
    end
    local record = nim.match(liar, nim.players.random(), nim.position(3))
    assert.equal("random", record.winner)
  end)

  it("do not hide a crash from guess", function()
    local game = nim.heap_game(function(to, n)
      assert(n ~= 300, "crashed")
      take_one(to, n)
    end, { name = "horizon" })
    expect("rule", "crashed", nim.guess, game)
  end)
end)
