local brute = require "spec.misere.brute"
local effort = require "spec.support.effort"
local nim = require "nim"

-- Each row: the first limit at which the quotient has this order, the order, and its P elements.
-- Computed with Aaron Siegel's MisereSolver; those of 0.07 are Plambeck and Siegel's.
local ORDERS = {
  ["0.77"] = "2 6 2, 5 12 3, 9 18 6, 12 24 8, 25 32 9, 27 40 9",
  ["0.123"] = "3 6 2, 8 12 3, 9 20 5",
  ["0.75"] = "2 6 2, 5 8 2",
  ["0.312"] = "2 6 2, 4 12 3",
  ["0.15"] = "6 6 2, 14 8 2, 18 16 4, 20 20 5, 23 30 8, 27 36 9, 29 40 11, 30 42 12",
  ["0.26"] = "3 6 2, 9 8 2, 11 12 3, 13 18 4, 15 24 6, 17 32 7",
  ["4.7"] = "2 6 2, 5 8 2, 8 12 3, 9 18 4, 10 22 5, 11 28 6, 12 34 8",
  ["0.07"] = "2 2 1, 4 6 2, 10 12 3, 14 24 5, 25 144 23, 27 176 28",
}

local function assert_orders(game, rows)
  local before = nil
  for limit, order, p_count in rows:gmatch("(%d+) (%d+) (%d+)") do
    local quotient = game:quotient({ limit = limit })
    assert.same({ tonumber(order), tonumber(p_count) }, { quotient.order, quotient.p_count })
    if before then
      assert.equal(before, game:quotient({ limit = quotient.limit - 1 }).order)
    end
    before = quotient.order
  end
end

local function assert_plays_like(model, quotient, tokens, trials)
  local outcome = brute.solver(model)
  for _ = 1, trials do
    local heaps = brute.random_heaps(quotient.limit or tokens, tokens)
    assert(
      quotient:outcome(heaps) == outcome(heaps),
      brute.key(heaps) .. " in " .. tostring(quotient)
    )
  end
end

local function listed(options)
  return function(heap)
    local moves = {}
    for index, rest in ipairs(options[heap] or {}) do
      moves[index] = type(rest) == "table" and rest or { rest }
    end
    return moves
  end
end

-- The heaps of a name such as "ab^2", from the first heap of each letter.
local function heaps_of(quotient, name)
  local heaps = {}
  for letter, power in name:gmatch("(%l)%^?(%d*)") do
    local heap = 0
    while quotient.heaps[heap] ~= letter do
      heap = heap + 1
    end
    for _ = 1, tonumber(power) or 1 do
      heaps[#heaps + 1] = heap
    end
  end
  return heaps
end

describe("game:quotient", function()
  before_each(function()
    math.randomseed(8)
  end)

  for code, rows in pairs(ORDERS) do
    it("has the known orders for " .. code, function()
      assert_orders(nim.octal(code), rows)
    end)
  end

  it("has the known orders for Nim and Grundy's game", function()
    assert_orders(nim.games.nim, "2 6 2, 4 10 2, 8 18 2, 16 34 2")
    assert_orders(nim.games.grundy, "5 6 2, 13 12 3, 18 24 5, 20 48 7")
  end)

  it("reaches heap 33 of Dawson's Kayles #slow #native", function()
    assert_orders(nim.octal("0.07"), "30 360 65, 31 520 89, 32 552 93, 33 638 109")
  end)

  it("gives Plambeck's solution of Kayles", function()
    local quotient = nim.games.kayles:quotient()
    assert.same({ true, 71, 12 }, { quotient.proved, quotient.preperiod, quotient.period })
    assert.is_nil(quotient.limit)
    assert.equal("a b^2 ac ac^2 d ad^2 e ade adf", table.concat(quotient.p_elements, " "))
    assert.equal(quotient.heaps[76], quotient:element(1000000000000000000))
    assert.equal("ab", quotient:element("1", 2))
    assert.equal("1", quotient:element())
  end)

  it("is proved from the last heap that the theorem needs, whatever is known beyond", function()
    local kayles, needed = nim.games.kayles, 2 * 71 + 2 * 12 + 2 - 1
    for _, limits in ipairs({ { needed - 1, needed }, { math.maxinteger, needed, needed - 1 } }) do
      kayles:forget()
      for _, limit in ipairs(limits) do
        assert.equal(limit >= needed, kayles:quotient({ limit = limit }).proved)
      end
    end
  end)

  it("proves only periods that the same rules go on to show #slow", function()
    local proved = 0
    for trial = 1, 60 do
      local code = ({ "0.4", "0.04", "4.0", "0.0" })[trial] or brute.random_code()
      local quotient = nim.octal(code):quotient({ effort = 0.001 })
      if quotient.proved and quotient.preperiod + quotient.period < 40 then
        proved = proved + 1
        local limit = 4 * (quotient.preperiod + quotient.period) + 20
        local plain = brute.game(brute.octal(code)):quotient({ limit = limit })
        assert.same({ false, quotient.presentation }, { plain.proved, plain.presentation })
        for heap = 0, limit do
          assert(plain.heaps[heap] == quotient:element(heap), code)
        end
      end
    end
    assert.is_true(proved > 15)
  end)

  it("agrees with a brute force on random codes #slow", function()
    for _ = 1, effort(15, 80) do
      local code = brute.random_code()
      assert_plays_like(brute.octal(code), nim.octal(code):quotient({ effort = 0.002 }), 20, 40)
    end
  end)

  it("agrees with a brute force on random custom games #slow", function()
    for _ = 1, effort(15, 80) do
      local options = {}
      for heap = 1, 7 do
        options[heap] = {}
        for index = 1, math.random(0, 4) do
          local rest = math.random(0, heap - 1)
          options[heap][index] = math.random(5) == 1 and { rest, math.random(0, rest // 2), 0 }
            or rest
        end
      end
      local model = listed(options)
      assert_plays_like(model, brute.game(model):quotient({ effort = 0.002 }), 20, 40)
    end
  end)

  it("finds a quotient whose powers have a cycle of six", function()
    local model = listed({
      {},
      { 1 },
      { 0, 2 },
      { 0, 3 },
      { 1, 3, 4 },
      { 5 },
      { 1, 3, 5, 6 },
      { 0, 1, 3, 6, 7 },
      { 4, 5, 7, 8 },
      { 0, 2, 3, 5, 6, 8 },
    })
    local quotient = brute.game(model):quotient({ limit = 10 })
    local first_met, heaps = {}, {}
    while not first_met[quotient:element(heaps)] do
      first_met[quotient:element(heaps)] = #heaps
      heaps[#heaps + 1] = 10
    end
    assert.equal(6, #heaps - first_met[quotient:element(heaps)])
    assert_plays_like(model, quotient, 30, 20)
  end)

  it("lets heap 0 have a move", function()
    local quotient = nim
      .heap_game(function(to, heap)
        to()
        to.range(0, heap - 1)
      end)
      :quotient({ limit = 6 })
    assert.equal(nim.games.nim:quotient({ limit = 7 }).presentation, quotient.presentation)
    assert.equal("P", quotient:outcome(0))
  end)

  it("has relations that hold, and that leave just its elements", function()
    local quotient = nim.octal("0.15"):quotient()
    local rewritten = {}
    for _, relation in ipairs(quotient.relations) do
      local left, right = relation:match("(%S+) = (%S+)")
      assert.equal(right, quotient:element(heaps_of(quotient, left)))
      rewritten[brute.key(heaps_of(quotient, left))] = true
    end
    local is_element = {}
    for _, name in ipairs(quotient.elements) do
      assert.equal(name, quotient:element(heaps_of(quotient, name)))
      is_element[brute.key(heaps_of(quotient, name))] = true
    end
    local function can_rewrite(heaps)
      local key = brute.key(heaps)
      for index = 1, is_element[key] and 0 or #heaps do
        rewritten[key] = rewritten[key] or can_rewrite(brute.replace(heaps, index, {}))
      end
      return rewritten[key] or false
    end
    for _, name in ipairs(quotient.elements) do
      for _, letter in ipairs(quotient.generators) do
        local heaps = heaps_of(quotient, name .. letter)
        assert(can_rewrite(heaps) ~= (is_element[brute.key(heaps)] or false), name .. letter)
      end
    end
  end)

  it("ends with a partial result, or an error, where the quotient keeps growing", function()
    local game = brute.game(brute.octal("0.26"))
    local quotient = game:quotient({ effort = 0.002 })
    assert.is_false(quotient.proved)
    assert.matches("ran out at heap " .. quotient.limit + 1, quotient.stopped)
    assert.matches("stopped: the work", tostring(quotient))
    assert.error_matches(function()
      quotient:outcome(3, 500)
    end, "covers heaps up to %d+, not 500")
    assert.error_matches(function()
      game:quotient({ limit = math.maxinteger, effort = 0.002 })
    end, "known up to heap %d+, with order %d+.*raise the option 'effort'")
    assert.is_true(game:quotient({ effort = 0.02 }).limit > quotient.limit)
  end)

  it("stops at heap 1000 where no theorem applies", function()
    local quotient = brute.game(brute.octal("0.33")):quotient()
    assert.same({ 6, 1000, false }, { quotient.order, quotient.limit, quotient.proved })
    assert.matches("... and 801 more", tostring(quotient), 1, true)
  end)

  it("refuses games that have none, and bad options", function()
    local function at_three(name_move, options)
      return nim.heap_game(function(to, heap)
        return heap == 3 and name_move(to)
      end, options)
    end
    local open = "up to heap 2, with order 1, but a move from heap 3 leaves something other"
    -- stylua: ignore
    local cases = {
      { nim.games.wythoff, nil, "is for heap games" },
      { nim.games.ruler, nil, "misere" },
      { at_three(type, { summable = false }), nil, "not summable" },
      { at_three(function(to) to(3) end), nil, open },
      { at_three(function(to) to.range(1, 4) end), nil, open },
      { at_three(function(to) to.splits(4) end), nil, open },
      { at_three(function(to) to(nim.position(1)) end), nil, open },
      { at_three(type, { horizon = function(heap) return heap > 2 end }), nil, open },
      { nim.games.kayles, { limit = -1 }, "the limit" },
      { nim.games.kayles, { limit = 1.5 }, "the limit" },
      { nim.games.kayles, { effort = 0 }, "above 0" },
      { nim.games.kayles, { limt = 3 }, "unknown option" },
    }
    for _, case in ipairs(cases) do
      assert.error_matches(function()
        case[1]:quotient(case[2])
      end, case[3])
    end
  end)
end)
