local brute = require "spec.misere.brute"
local nim = require "nim"

local HUGE = 1000000000000000000

-- In the model, Nim heaps are the numbers from here up.
local NIM = 1000

local function beside_nim(model)
  return function(heap)
    if heap < NIM then
      return model(heap)
    end
    local options = { {} }
    for smaller = NIM + 1, heap - 1 do
      options[#options + 1] = { smaller }
    end
    return options
  end
end

local function with_nim_heap(heaps, size)
  return { size > 0 and NIM + size or 0, table.unpack(heaps) }
end

local function value_by(outcome, heaps)
  local value = 0
  while outcome(with_nim_heap(heaps, value)) == "N" do
    value = value + 1
  end
  return value
end

local function uses_quotient(position)
  return position:explain():find("misere quotient") ~= nil
end

describe("a misère sum of one game's heaps and Nim heaps", function()
  local kayles = nim.games.kayles

  before_each(function()
    math.randomseed(4)
  end)

  it("has the outcomes, moves and values that a brute force finds #slow", function()
    local by_quotient = 0
    for _, code in ipairs({ "0.77", "0.123", "0.15", "0.75", "0.34" }) do
      local game, model = nim.octal(code), beside_nim(brute.octal(code))
      local outcome = brute.solver(model)
      for size = 1, 3 do
        pcall(game(1).outcome, (game(HUGE) + nim.position(size)):misere()) -- Finds the quotient.
      end
      for _ = 1, 12 do
        local heaps, size = brute.random_heaps(15, 15), math.random(3)
        local position = (nim.position(size) + game(heaps)):misere()
        assert.equal(outcome(with_nim_heap(heaps, size)), position:outcome())
        assert.equal(value_by(outcome, heaps), game:misere()(heaps):grundy())
        local moves = 0
        for move in position:winning_moves() do
          assert.equal("P", position:play(move):outcome())
          moves = moves + 1
        end
        assert.equal(#brute.winning_moves(model, outcome, with_nim_heap(heaps, size)), moves)
        by_quotient = by_quotient + (uses_quotient(position) and 1 or 0)
      end
    end
    assert.is_true(by_quotient > 30)
  end)

  it("plays at any size as with the Kayles heaps that equal them", function()
    for _ = 1, 20 do
      local heap, size = HUGE + math.random(24), math.random(3)
      local position = (kayles(heap, 9) + nim.position(size)):misere()
      assert.equal(kayles:quotient():outcome(heap, 9, size), position:outcome())
      local move = position:winning_move()
      assert.equal("P", (move and position:play(move) or position):outcome())
    end
  end)

  it("takes any other part that plays as a Nim heap", function()
    local position = (kayles(HUGE) + nim.bounded(5)(2) + nim.games.wythoff(1, 0)):misere()
    assert.equal(kayles:quotient():outcome(HUGE, 2, 1), position:outcome())
  end)

  it("gives the genus that a search gives", function()
    local searched = brute.game(brute.octal("0.77"))
    assert.is_true(uses_quotient((kayles(HUGE) + nim.position(2)):misere()))
    for heap = 1, 22 do
      assert.same({ searched(heap):genus() }, { kayles(heap):genus() })
    end
  end)

  it("is refused where neither a quotient nor a search can end #slow", function()
    for _, question in ipairs({
      function()
        return (kayles(HUGE) + nim.position(4)):misere():outcome()
      end,
      function()
        return kayles(70):genus()
      end,
      function()
        return kayles:misere():values(100)
      end,
    }) do
      local _, message, kind = nim.try(question)
      assert.equal("unsolved", kind)
      assert.matches("too large to search", message)
    end
  end)
end)
