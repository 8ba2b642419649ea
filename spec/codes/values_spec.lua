local model = require "spec.support.code_model"
local nim = require "nim"

local SUFFIXES = { "", "!", "?", "=" }
local E18 = 1000000000000000000

local function first_values(game, first, last)
  return table.concat(game:values(last):totable(), ",", first, last)
end

local function random_set(size, largest)
  local list, set = {}, {}
  for index = 1, size do
    list[index] = math.random(largest)
    set[list[index]] = true
  end
  return list, set
end

local function values_by_taking(allows, last, end_value)
  local values = {}
  for heap = 0, last do
    local seen = {}
    for amount = 1, heap do
      seen[allows(amount) and values[heap - amount] or -1] = true
    end
    seen[-1] = nil
    values[heap] = next(seen) and 0 or end_value
    while seen[values[heap]] do
      values[heap] = values[heap] + 1
    end
  end
  return values
end

describe("the values of take-and-break games", function()
  local settings
  before_each(function()
    settings = nim.configure({})
    math.randomseed(5)
  end)
  after_each(function()
    nim.configure(settings)
  end)

  it("are the published ones", function()
    -- OEIS A002186, A002188 and A014586; the last two are from the tests of CGSuite.
    assert.equal("0,1,2,3,1,4,3,2,1,4,2,6,4,1,2,7", first_values(nim.games.kayles, 0, 15))
    assert.equal("0,0,0,1,0,2,1,0,2,1,0,2,1,3,2,1", first_values(nim.games.grundy, 0, 15))
    assert.equal("0,1,0,1,2,3,2,3,4,5,3", first_values(nim.games.subtract_square, 20, 30))
    assert.equal("1,2,0,1,2,3,4,5,3,4,5,6,7,8,6", first_values(nim.octal("0.3F"), 1, 15))
    assert.equal("1,0,1,2,3,2,3,4,5,4,5,6,7,6,7", first_values(nim.all_but({ 2, 3, 7 }), 1, 15))
  end)

  for name, kind in pairs({
    ["three heaps"] = { most_heaps = 3, suffixes = SUFFIXES, last = 45 },
    ["five heaps"] = { most_heaps = 5, suffixes = SUFFIXES, last = 20 },
    ["any number of heaps"] = { most_heaps = 4, suffixes = SUFFIXES, or_more = true, last = 17 },
    ["a tail"] = { most_heaps = 3, suffixes = SUFFIXES, tail = true, last = 22 },
    ["two heaps"] = { most_heaps = 2, suffixes = SUFFIXES, last = 100 },
  }) do
    it("match a listing of partitions, with " .. name .. " #slow", function()
      for _ = 1, 25 do
        local rules = model.random(kind)
        local game = nim.octal(rules.code)
        game:values(math.random(kind.last))
        assert.same(model.values(rules, kind.last), game:values(kind.last):totable(), rules.code)
      end
    end)
  end

  it("match Lasker's formula and Nim through their tails", function()
    local lasker, plain = nim.octal("4.[3]"):values(600), nim.octal("0.[3]"):values(600)
    for heap = 1, 600 do
      assert.equal(heap + ({ [0] = -1, 0, 0, 1 })[heap % 4], lasker[heap])
      assert.equal(heap, plain[heap])
    end
  end)

  it("do not depend on the steps in which many-heap splits are computed", function()
    for _, code in ipairs({ "{2+}!.0", "0.{3?+}7", "0.8!G" }) do
      local game = nim.octal(code)
      local at_once = game:values(600):totable()
      game:forget()
      for last = 0, 600, 20 do
        game:values(last)
      end
      assert.same(at_once, game:values(600):totable())
    end
  end)

  it("match the definition for lists and predicates, in both conventions", function()
    for _ = 1, 15 do
      local list, set = random_set(math.random(0, 5), 12)
      local function listed(amount)
        return set[amount]
      end
      local function unlisted(amount)
        return not set[amount]
      end
      for game, allows in pairs({
        [nim.subtraction(list)] = listed,
        [nim.all_but(list)] = unlisted,
        [nim.subtraction(unlisted)] = unlisted,
      }) do
        assert.same(values_by_taking(allows, 80, 0), game:values(80):totable())
        assert.same(values_by_taking(allows, 80, 1), game:misere():values(80):totable())
      end
    end
  end)

  it("cost nothing for huge members", function()
    local game = nim.subtraction({ 1, 2, math.maxinteger })
    assert.equal("0,1,2,0,1", first_values(game, 0, 4))
    assert.equal(E18 % 3, game(E18):grundy())
    assert.equal(E18 // 1000000007 % 2, nim.subtraction({ 1000000007 })(E18):grundy())
    assert.equal(9, nim.all_but({ E18 })(9):grundy())
  end)

  it("are the same whether or not a set with large members is simplified", function()
    for _, list in ipairs({ { 3, 7, 70001 }, { 30000, 70000 }, { 4, 6, 66000, 150001 } }) do
      local game, alone = nim.subtraction(list), {}
      for heap = 60000, 200000, 4999 do
        game:forget()
        alone[heap] = game(heap):grundy()
      end
      local values = game:values(200000)
      for heap, value in pairs(alone) do
        assert.equal(values[heap], value)
      end
    end
  end)

  it("come in order from pairs", function()
    local listed = {}
    for heap, value in pairs(nim.games.kayles:values(4)) do
      listed[#listed + 1] = heap .. "=" .. value
    end
    assert.equal("0=0 1=1 2=2 3=3 4=1", table.concat(listed, " "))
  end)

  it("outlive forget, which frees the rest", function()
    local game = nim.octal("0.6F1")
    collectgarbage()
    local before = nim.memory()
    local values = game:values(300)
    local text, full = tostring(values), nim.memory()
    game:forget()
    assert.equal(text, tostring(values))
    assert.is_true(nim.memory() - before < (full - before) / 4)
  end)

  it("go on after any memory budget has stopped them", function()
    for _, code in ipairs({ "0.3F", "{2+}?.0[8!1]", "0.161", "0.30[3]" }) do
      local game = nim.octal(code)
      game:forget()
      local expected = game:values(300):totable()
      game:forget()
      collectgarbage()
      collectgarbage()
      local room, ok, values = 0, false, nil
      while not ok do
        nim.configure({ memory = nim.memory() + room })
        ok, values = pcall(game.values, game, 300)
        assert.is_true(ok or values:find("memory budget") ~= nil)
        room = 2 * room + 100
      end
      nim.configure(settings)
      assert.same(expected, values:totable())
    end
  end)

  it("go on after being stopped at every poll #slow", function()
    for _, code in ipairs({ "{2+}!.[08?]", "0.F6" }) do
      local game = nim.octal(code)
      game:forget()
      local expected, stops = game:values(700):totable(), 0
      game:forget()
      nim.configure({ seconds = 1e-9 })
      while select(3, nim.try(game.values, game, 700)) == "time" do
        stops = stops + 1
      end
      nim.configure(settings)
      assert.is_true(stops > 1, code)
      assert.same(expected, game:values(700):totable())
    end
  end)

  it("report progress towards the whole request", function()
    local game, reports = nim.octal("0.F6"), {}
    game:forget()
    nim.configure({
      progress = function(report)
        reports[#reports + 1] = report
      end,
    })
    game:values(900)
    assert.same({ "values", 901 }, { reports[1].task, reports[1].total })
    assert.is_true(reports[1].done > 0 and reports[1].done < 901)
  end)

  it("are an error, not a crash, for a game that a finaliser has revived", function()
    local revived
    setmetatable({ nim.octal("0.7076") }, {
      __gc = function(holder)
        revived = holder[1]
      end,
    })
    collectgarbage()
    collectgarbage()
    assert.error_matches(function()
      revived:values(10)
    end, "finalised")
    assert.equal(10, #nim.octal("0.7076"):values(10))
  end)

  it("are refused out of reach, with what is known #slow", function()
    local ok, message = pcall(function()
      return nim.games.subtract_square(E18):outcome()
    end)
    assert.is_false(ok)
    assert.matches("no proved period: no period shows up to heap %d+", message)
    assert.equal(
      nim.games.subtract_square(200000):grundy(),
      nim.games.subtract_square:values(200000)[200000]
    )
    local odd = nim.subtraction(function(amount)
      return amount == 1 or amount == 3
    end)
    ok, message = pcall(odd(E18).grundy, odd(E18))
    assert.is_false(ok)
    assert.matches("a period of 2 .* is not proved", message)
  end)
end)

describe("a predicate", function()
  it("is asked once about each amount, and about none above the heap", function()
    local asked = {}
    local game = nim.subtraction(function(amount)
      asked[#asked + 1] = amount
      return amount % 3 == 1
    end)
    game(3):grundy()
    game:values(6)
    assert.same({ 1, 2, 3, 4, 5, 6 }, asked)
  end)

  it("may fail, and work later", function()
    local is_broken = true
    local game = nim.subtraction(function(amount)
      assert(amount < 5 or not is_broken, "broken")
      return amount <= 5
    end)
    assert.error_matches(function()
      game:values(20)
    end, "broken")
    is_broken = false
    assert.equal(20 % 6, game(20):grundy())
  end)

  it("may ask its own game about smaller heaps, and forget it", function()
    local game
    game = nim.subtraction(function(amount)
      game:forget()
      return game(amount - 1):outcome() == "P"
    end)
    local values = game:values(60):totable()
    local function allows(amount)
      return values[amount - 1] == 0
    end
    assert.same(values_by_taking(allows, 60, 0), values)
  end)

  it("that needs its own answer is an error", function()
    local game
    game = nim.subtraction(function(amount)
      return game(amount):outcome() == "P"
    end)
    assert.error_matches(function()
      game:values(5)
    end, "levels deep")
  end)
end)
