-- Lua that is legal, but that no careful user would write.
local fails = require "spec.support.fails"
local nim = require "nim"
local rules = require "spec.faults.rules"

-- Take one or two, with `mischief(game, to, n)` run between the two moves.
local function mischievous(mischief, options)
  local game
  game = nim.heap_game(function(to, n)
    if n >= 1 then
      to(n - 1)
    end
    mischief(game, to, n)
    if n >= 2 then
      to(n - 2)
    end
  end, options)
  return game
end

local function count(iterator)
  local items = 0
  for _ in iterator do
    items = items + 1
  end
  return items
end

-- Each way into the solver, with its answer for "take one or two".
-- stylua: ignore
local ENTRIES = {
  grundy = { 2, function(game) return game(20):grundy() end },
  outcome = { "P", function(game) return game(21):outcome() end },
  values = { 2, function(game) return game:values(20)[20] end },
  move = { 2, function(game) return game(20):winning_move().taken end },
  moves = { 2, function(game) return count(game(20):moves()) end },
  misere = { "P", function(game) return game:misere()(19):outcome() end },
  sum = { 14, function(game) return game(21, 0):remoteness() end },
  genus = { "2^2.0", function(game) return game(20):genus() end },
  quotient = { 6, function(game) return game:quotient({ limit = 8 }).order end },
}

-- Runs `judge(passed, result, answer, name, loopy)` on the mischief through each entry. The
-- mischief must run, and the right answer must come once it stops.
local function through_each_entry(mischief, judge, wrap)
  for name, entry in pairs(ENTRIES) do
    for _, loopy in ipairs({ false, name ~= "genus" and name ~= "quotient" }) do
      local is_on, has_run = true, false
      local game = mischievous(function(...)
        has_run = true
        return is_on and mischief(...)
      end, { loopy = loopy })
      local passed, result = pcall(wrap and wrap(entry[2]) or entry[2], game)
      assert.is_true(has_run, name)
      judge(passed, result, entry[1], name, loopy)
      is_on = false
      assert.equal(entry[1], entry[2](game), name)
    end
  end
end

-- The mischief returns true each time that it has done its deed, which must happen.
local function is_harmless(mischief)
  local deeds = 0
  through_each_entry(function(...)
    deeds = deeds + (mischief(...) == true and 1 or 0)
  end, function(_, result, answer, name)
    assert.equal(answer, result, name)
  end)
  assert.is_true(deeds > 0, "there was no mischief")
end

local function is_refused(mischief, words, wrap)
  through_each_entry(mischief, function(passed, result, _, name)
    assert.is_false(passed, name .. " raised no error")
    assert.matches(words, result, 1, true)
  end, wrap)
end

describe("a rule", function()
  it("may ask the solver about smaller states of its own game", function()
    is_harmless(function(game, _, n)
      return n > 0 and assert(game(n // 2):grundy() == n // 2 % 3)
    end)
  end)

  it("gets an error when it asks about the state that it is expanding", function()
    through_each_entry(function(game, _, n)
      game(n):grundy()
    end, function(passed, message, _, name, loopy)
      assert.is_false(passed, name)
      assert.matches(loopy and "48 levels deep" or "the rule makes a cycle", message)
    end)
  end)

  it("may fill the tables of its own game while they are in use", function()
    local is_inside = false
    is_harmless(function(game, _, n)
      if n == 3 and not is_inside then
        is_inside = true
        pcall(game.values, game, 300)
        is_inside = false
        return true
      end
    end)
  end)

  it("gets an error when it calls forget inside a search", function()
    through_each_entry(function(game)
      game:forget()
    end, function(passed, result, answer, name, loopy)
      if passed and (loopy or name == "moves" or name == "quotient") then -- These search nothing.
        assert.equal(answer, result, name)
      else
        assert.matches("cannot forget while it is being solved", result)
      end
    end)
  end)

  it("may collect garbage #slow", function()
    is_harmless(function(_, _, n)
      rules.heaps()(5):grundy()
      return n % 10 == 0 and collectgarbage() == 0
    end)
  end)

  it("may not yield", function()
    is_refused(function()
      coroutine.yield("yielded")
    end, "attempt to yield", coroutine.wrap)
  end)

  it("may name its moves from a coroutine of its own", function()
    is_harmless(function(_, to, n)
      return n >= 1 and coroutine.wrap(function()
        to(n - 1)
        return true
      end)()
    end)
  end)

  it("may raise any value", function()
    local unprintable = setmetatable({}, { __tostring = error })
    for value, words in pairs({
      [{}] = "table: ",
      [unprintable] = "stack overflow",
      [false] = "false",
      [1234567] = "1234567",
      [("long"):rep(1000)] = "longlong",
      ["%s%n\0"] = "%s%n",
    }) do
      is_refused(function()
        error(value)
      end, words)
    end
  end)

  it("may catch the errors of to", function()
    is_harmless(function(_, to, n)
      assert(not (pcall(to, -1) or pcall(to.range, {}, n) or pcall(to, 0, "x")))
      return n >= 2 and pcall(to, n - 2)
    end)
  end)

  it("may overflow the stack", function()
    local function recurse(text)
      return (text:gsub(".", recurse))
    end
    is_refused(function()
      recurse("x")
    end, "stack overflow")
  end)

  it("cannot use the to of a rule that has returned", function()
    local kept
    local game = mischievous(function(_, to)
      kept = to
    end)
    assert.equal(2, game(5):grundy())
    local range = kept.range
    assert.error_matches(function()
      kept(0)
    end, "returned")
    fails(function()
      range(0, 1)
    end, "after its rule has returned")
    local thief = mischievous(function()
      kept(0)
    end)
    fails(function()
      thief(5):grundy()
    end, "after its rule has returned")
  end)

  it("may name its moves from another game's rule, for which it waits", function()
    local game = nim.heap_game(function(to, n)
      local other = nim.heap_game(function()
        to.range(math.max(0, n - 2), n - 1)
      end)
      other(1):grundy()
    end)
    for name, entry in pairs(ENTRIES) do
      assert.equal(entry[1], entry[2](game), name)
    end
  end)

  it("gets an error, or a move that it named, when it changes its moves", function()
    local step = 1
    local game = nim.heap_game(function(to, n)
      return n >= step and to(n - step)
    end)
    assert.equal("N", game(9):outcome())
    step = 2
    assert.error_matches(function()
      game(9):winning_move()
    end, "same moves")
    game:forget()
    assert.equal("P", game(9):outcome())
  end)

  it("cannot outlast the time budget by catching its error", function()
    local settings = nim.configure({ seconds = 0.01 })
    finally(function()
      nim.configure(settings)
    end)
    local game = mischievous(function()
      while true do
        pcall(function()
          while true do
            math.abs(0)
          end
        end)
      end
    end)
    assert.error_matches(function()
      game(3):grundy()
    end, "time budget")
  end)
end)

describe("an iterator", function()
  it("may be abandoned, and leaves no memory behind", function()
    local function abandon()
      for _, position in ipairs({ nim.position(1 << 60, 5), rules.heaps()(50, 7) }) do
        assert.truthy(position:moves()())
        assert.truthy(position:winning_moves()())
      end
    end
    local function memory_after(work)
      work()
      collectgarbage()
      collectgarbage()
      return nim.memory()
    end
    assert.is_true(memory_after(abandon) >= memory_after(abandon))
  end)

  it("outlives its game's tables, and stays finished", function()
    local game = rules.heaps()
    local position = game(200, 200, 200)
    local expected, listed = count(position:winning_moves()), 0
    local iterator = position:winning_moves()
    local freed = 0
    while iterator() do
      listed, freed = listed + 1, freed + nim.memory()
      game:forget()
      freed = freed - nim.memory()
    end
    assert.is_true(freed > 0)
    assert.is_true(expected > 1)
    assert.equal(expected, listed)
    assert.is_nil(iterator())
  end)

  it("may be called by the rule that it runs", function()
    local calls, iterator = 0, nil
    local game = mischievous(function()
      calls = calls + (iterator and 1 or 0)
      return iterator and pcall(iterator)
    end)
    iterator = game(9):moves()
    assert.is_true(count(iterator) <= 2 and calls > 0)
    iterator = nil
    assert.equal(2, count(game(9):moves()))
  end)
end)

describe("objects", function()
  -- One of each type, with a question for it and the answer.
  local function specimens()
    local game, code = rules.one_or_two(), nim.octal("0.3003")
    -- stylua: ignore
    return {
      { game, "P", function(object) return object(9):outcome() end },
      { code, 1, function(object) return object:values(9)[1] end },
      { game(8), 2, function(object) return object:grundy() end },
      { game(8):winning_move(), "6", function(object) return tostring(object.to:state()) end },
      { game:values(8), 2, function(object) return object[8] end },
      { code:values(8), 1, function(object) return object[1] end },
      { rules.lines():grid(3, 3), 3, function(object) return object:get(3, 0) end },
      { game(8):moves(), 2, count },
    }
  end

  local function methods_of(object)
    local methods, metatable = {}, debug.getmetatable(object) or {}
    for _, source in ipairs({ metatable, metatable.__index }) do
      for _, method in pairs(type(source) == "table" and source or {}) do
        methods[#methods + 1] = type(method) == "function" and method or nil
      end
    end
    for name in ("outcome grundy play values get max counts totable forget"):gmatch("%S+") do
      local found, method = pcall(function()
        return object[name]
      end)
      methods[#methods + 1] = found and method or nil
    end
    return methods
  end

  local function answer_or_refuse(list)
    for _, specimen in ipairs(list) do
      local passed, answer = pcall(specimen[3], specimen[1])
      assert.equal(passed and specimen[2] or "string", passed and answer or type(answer))
    end
  end

  it("answer rightly or refuse after they were finalised", function()
    local revived
    local function abandon()
      -- Finalisers run newest first, so this one runs after those of the objects.
      local keeper = setmetatable({}, {
        __gc = function(self)
          revived = self.specimens
          answer_or_refuse(revived)
        end,
      })
      keeper.specimens = specimens()
    end
    abandon()
    collectgarbage()
    collectgarbage()
    assert.equal(8, #revived)
    table.remove(revived) -- The iterator is used up.
    answer_or_refuse(revived)
  end)

  it("refuse methods of other types", function()
    local strangers = { io.stdout, {}, 5, "text", print, false }
    for _, specimen in ipairs(specimens()) do
      strangers[#strangers + 1] = specimen[1]
    end
    local calls = 0
    for _, specimen in ipairs(specimens()) do
      for _, method in ipairs(methods_of(specimen[1])) do
        for _, stranger in ipairs(strangers) do
          if debug.getmetatable(stranger) ~= debug.getmetatable(specimen[1]) then
            local passed, message = pcall(method, stranger, stranger)
            assert.is_true(passed or type(message) == "string")
            calls = calls + (passed and 0 or 1)
          end
        end
      end
    end
    assert.is_true(calls > 100)
    assert.error_matches(function()
      nim.position(1).outcome(nim.games.nim)
    end, "osition")
  end)

  it("may be used by finalisers that run in the middle of a search #slow", function()
    local wrong, runs = 0, 0
    local game
    local function meddle()
      local passed, value = pcall(function()
        return game(4):grundy()
      end)
      wrong, runs = wrong + (passed and value ~= 1 and 1 or 0), runs + 1
      pcall(game.forget, runs % 500 == 0 and game)
    end
    local meddler, calls = { __gc = meddle }, 0
    game = mischievous(function()
      setmetatable({}, meddler)
      calls = calls + 1
      collectgarbage(calls == 1000 and "collect" or "step", 8) -- Steps alone may not end a cycle.
    end)
    assert.equal(2, game(2000):grundy())
    assert.is_true(runs > 0)
    assert.equal(0, wrong)
  end)
end)
