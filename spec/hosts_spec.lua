-- Hosts that are not the stand-alone interpreter as it comes.
local hosted = require "spec.faults.hosted"
local nim = require "nim"

local function output_of(command)
  local pipe <close> = assert(io.popen(command .. " 2>&1"))
  return pipe:read("a")
end

local function take_one(to, n)
  return n > 0 and to(n - 1)
end

local function spin()
  while true do
    math.abs(0)
  end
end

-- Gives what nim.try does, while the hook is set.
local function under_hook(hook, mask, count, action)
  debug.sethook(hook, mask, count)
  local results = { nim.try(action) }
  local kept = debug.gethook() == hook
  debug.sethook()
  return kept, table.unpack(results)
end

local function tournament_with(player)
  return nim.tournament({
    players = { player, nim.players.random() },
    starts = { nim.position(3, 4) },
    rounds = 2,
    seed = 1,
  })
end

describe("a host's hook", function()
  it("goes on getting its events under a time budget, and is put back", function()
    local events = { line = 0, count = 0 }
    local game, before = nim.heap_game(take_one), nim.configure({ seconds = 100 })
    local kept, _, value = under_hook(
      function(event)
        events[event] = events[event] + 1
      end,
      "l",
      50,
      function()
        return game(1001):grundy()
      end
    )
    nim.configure(before)
    assert.same({ true, 1 }, { kept, value })
    assert.is_true(events.line > 1000 and events.count > 100)
  end)

  it("sees the lines of a player", function()
    local function move(_, position)
      return position:moves()()
    end
    local line, seen = debug.getinfo(move, "S").linedefined + 1, 0
    under_hook(
      function(_, at)
        seen = seen + (at == line and debug.getinfo(2, "f").func == move and 1 or 0)
      end,
      "l",
      0,
      function()
        return tournament_with({ name = "first", move = move })
      end
    )
    assert.is_true(seen >= 4)
  end)

  it("is not taken for Ctrl-C when it has the same mask and count", function()
    local plain = tostring(tournament_with(nim.players.perfect()).standings)
    local kept, _, result = under_hook(function() end, "crl", 1, function()
      return tournament_with(nim.players.perfect())
    end)
    assert.same({ true, plain }, { kept, tostring(result.standings) })
  end)

  it("can stop an engine in C by counting instructions alone", function()
    local officers, is_solving = nim.octal("0.6"), false
    local _, _, message, kind = under_hook(
      function()
        assert(not is_solving, "watchdog")
      end,
      "",
      100000,
      function()
        is_solving = true
        local _ <close> = setmetatable({}, {
          __close = function()
            is_solving = false
          end,
        })
        return officers:values(100000000)
      end
    )
    officers:forget()
    assert.matches("watchdog", message)
    assert.equal("interrupt", kind)
  end)
end)

describe("the time budget", function()
  for name, call in pairs({
    wrap = coroutine.wrap(spin),
    resume = (function(thread)
      return function()
        error(select(2, coroutine.resume(thread)))
      end
    end)(coroutine.create(spin)),
  }) do
    it("stops a rule that loops in a coroutine made earlier, through " .. name, function()
      local position = nim.heap_game(function()
        call()
      end)(1)
      local before = nim.configure({ seconds = 0.02 })
      local _, message, kind = nim.try(position.outcome, position)
      nim.configure(before)
      assert.matches("time budget", message)
      assert.equal("time", kind)
    end)
  end

  -- Gives the kind of the error that a budget of 0.02 seconds ends a call with.
  local function kind_in_short_time(...)
    local before = nim.configure({ seconds = 0.02 })
    local _, _, kind = nim.try(...)
    nim.configure(before)
    return kind
  end

  for name, catch in pairs({
    pcall = pcall,
    resume = function(action)
      return coroutine.resume(coroutine.create(action))
    end,
  }) do
    it("keeps nothing from a rule that catches its error with " .. name, function()
      local is_stuck = true
      local position = nim.heap_game(function(to, n)
        return catch(function()
          return is_stuck and spin() or take_one(to, n)
        end)
      end)(1)
      assert.equal("time", kind_in_short_time(position.grundy, position))
      is_stuck = false
      assert.equal(1, position:grundy())
    end)

    it("takes no verdict from a claim that catches its error with " .. name, function()
      local claim = {
        losing = function()
          return (catch(spin))
        end,
      }
      assert.equal("time", kind_in_short_time(nim.check, nim.games.nim, claim, { upto = 0 }))
    end)
  end

  it("spares a rule's generator that yields soon, however late it is found", function()
    local generator = coroutine.wrap(function()
      os.execute "sleep 0.2"
      while true do
        for _ = 1, 500 do
          math.abs(0)
        end
        coroutine.yield(1)
      end
    end)
    local game = nim.heap_game(function(to, n)
      return n > 0 and to(n - generator())
    end)
    assert.equal("time", kind_in_short_time(game.values, game, 1000000))
    assert.equal(1, generator())
  end)
end)

describe("a host", function()
  it("without the debug library is told what is missing", function()
    local output = output_of([[lua5.4 -e "debug = nil; require 'nim'"]])
    assert.matches("nim needs Lua's debug library", output)
  end)

  it("may hide the libraries that reach the system", function()
    local script = "package, io, os, coroutine = nil; local nim = require 'nim'; "
      .. "local game = nim.subtraction{ 1, 2 }; game:forget(); "
      .. "print(game(9):outcome(), nim.guess(game, { upto = 60 })[1].proved)"
    assert.equal("P\ttrue\n", output_of(('lua5.4 -e "%s"'):format(script)))
  end)

  it("with the least stack that the manual states gets the error of nesting #native", function()
    assert.is_true(hosted.count("nesting.lua 512") >= 35)
  end)
end)
