local effort = require "spec.support.effort"
local nim = require "nim"
local support = require "spec.patterns.support"

local HUGE, MAX = support.HUGE, math.maxinteger
local about = support.about

local function says(text, finding)
  assert.matches(text, finding.text, 1, true)
end

-- Holds a finding to the brute force at every point up to `upto`.
local function holds(finding, value_of, upto, point)
  point = point or {}
  if #point == finding.arity then
    local value = value_of(table.unpack(point))
    local claimed = (finding.grundy or finding.losing)(table.unpack(point))
    if claimed ~= (finding.grundy and value or value == 0) then
      error(("%s\nfails at %s"):format(finding.text, table.concat(point, ", ")))
    end
    return
  end
  for entry = finding.from, upto do
    holds(finding, value_of, upto, { entry, table.unpack(point) })
  end
end

describe("nim.guess on one heap", function()
  it(
    "finds the periods of random subtraction games, and they hold ten times as far #slow #native",
    function()
      math.randomseed(11)
      for round = 1, effort(6, 12) do
        local rule = support.take(math.random(1, 3), math.random(2, 6), math.random(4, 8))
        local game, is_misere = nim.heap_game(rule), round % 3 == 0
        local findings =
          nim.guess(is_misere and game:misere() or game, { from = round % 4, upto = 300 })
        holds(about("grundy", findings), support.brute(rule, is_misere), 3000)
        holds(about("losing", findings), support.brute(rule, is_misere), 3000)
      end
    end
  )

  it("prints a period with its exceptions and its evidence", function()
    local game = nim.heap_game(function(to, n)
      support.take(1, 2, n % 2 == 0 and n > 0 and n // 2 or 1)(to, n)
    end)
    local finding = nim.guess(game, { upto = 200 })[1]
    assert.equal(
      "P when n mod 3 is 1; but P at 0 and 3, N at 1 and 4 (checked up to 200)",
      tostring(finding)
    )
    assert.same({ false, 200, "period" }, { finding.proved, finding.checked, finding.kind })
    assert.is_true(finding.losing(MAX))
  end)

  it("finds an arithmetic period, and refuses a value that does not fit", function()
    local lasker = nim.heap_game(function(to, n)
      to.range(0, n - 1)
      to.splits(n)
    end)
    local finding = about("grundy", nim.guess(lasker, { upto = 100 }))
    assert.same(
      { HUGE - 1, HUGE + 4, MAX - 1 },
      { finding.grundy(HUGE), finding.grundy(HUGE + 3), finding.grundy(MAX - 1) }
    )
    assert.error_matches(function()
      finding.grundy(MAX)
    end, "does not fit")
    assert.error_matches(function()
      finding.grundy(1e18)
    end, "n ")
  end)

  it("says 'proved' only where a theorem covers the rules", function()
    local finding = nim.guess(nim.subtraction({ 1, 3, 4 }), { upto = 200 })[1]
    assert.is_true(finding.proved)
    assert.not_matches("checked", finding.text)
    finding = nim.guess(nim.heap_game(support.take(1, 3, 4)), { upto = 200 })[1]
    assert.is_false(finding.proved)
    assert.not_matches("proved", finding.text)
  end)

  it("works around skipped points", function()
    local even_total = nim.tuple_game(function(to, n, mine, theirs)
      for amount = 1, math.min(2, n) do
        to(n - amount, theirs, (mine + amount) % 2)
      end
    end, {
      result = function(_, mine)
        return mine == 0 and "N" or "P"
      end,
    })
    local findings = nim.guess(function(n)
      return n % 2 == 1 and even_total(n, 0, 0) or nil
    end, { upto = 100 })
    assert.equal(1, #findings)
    says("P when n mod 4 is 1", findings[1])
  end)

  it("finds digit rules and recurrences for taking a share of the heap #slow #native", function()
    for _, share in ipairs({ { 1, 2 }, { 1, 3 }, { 2, 3 }, { 3, 4 } }) do
      local rule = support.take_up_to(function(n)
        return n * share[1] // share[2]
      end)
      local findings = nim.guess(nim.heap_game(rule), { upto = 400 })
      local value_of = support.brute(function(to, n)
        rule(to, n)
      end)
      holds(about("grundy", findings), value_of, 900)
    end
    local findings = nim.guess(nim.heap_game(support.half), { upto = 400 })
    says("G(2k) = k, G(2k + 1) = G(k)", about("grundy", findings))
    assert.equal(1907348632812, about("grundy", findings).grundy(HUGE - 1))
    says("x(k) = 2x(k-1) + 1", about("losing", findings))
    assert.same({ true, false }, { findings[1].losing(MAX), findings[1].losing(MAX - 1) })
  end)

  it("finds digit rules that hold up to 2^63 - 1", function()
    local function digit_sum(n, base)
      return n > 0 and n % base + digit_sum(n // base, base) or 0
    end
    for _, value_of in ipairs({
      function(n)
        return n & -n
      end,
      function(n)
        return n ~ n >> 1
      end,
      function(n)
        return digit_sum(n, 2) % 2
      end,
      function(n)
        return digit_sum(n, 3)
      end,
    }) do
      local finding =
        about("grundy", nim.guess(support.with_values(value_of), { from = 1, upto = 250 }))
      for _, n in ipairs({ 12345, HUGE, 1 << 62, MAX }) do
        assert.equal(value_of(n), finding.grundy(n))
      end
      assert.is_nil(finding.grundy(0))
    end
  end)

  it("finds the Fibonacci numbers, and the squares", function()
    local game = nim.tuple_game(support.take_away(2))
    local finding = nim.guess(function(n)
      return game(n, n - 1)
    end, { from = 1, upto = 150 })[1]
    says("x(k) = x(k-1) + x(k-2)", finding)
    assert.is_true(finding.losing(7540113804746346429)) -- The 92nd, and the last below 2^63.
    assert.is_false(finding.losing(7540113804746346428))
    finding = nim.guess(
      support.losing_where(function(n)
        return math.sqrt(n) % 1 == 0
      end),
      { upto = 200 }
    )[1]
    assert.same({ true, false }, { finding.losing(3037000499 * 3037000499), finding.losing(MAX) })
  end)

  it("sees a known game in disguise #slow #native", function()
    local skittles = nim.heap_game(function(to, n)
      for taken = 1, 2 do
        for left = 0, n - 1 - taken do
          to(left + 1, n - taken - left)
        end
      end
    end)
    local findings = nim.guess(skittles, { from = 1, upto = 120 })
    says("the same values as 0.77 at heap n - 1", about("grundy", findings))
    assert.equal(nim.games.kayles(HUGE):grundy(), about("grundy", findings).grundy(HUGE + 1))
  end)

  it("invents nothing #slow #native", function()
    assert.equal(
      "no formula found up to " .. effort(1000, 3000),
      tostring(nim.guess(nim.games.subtract_square, { upto = effort(1000, 3000) }))
    )
    for _, finding in ipairs(nim.guess(nim.octal("0.6"), { upto = effort(600, 3000) })) do
      assert.is_nil(finding.grundy, finding.text)
    end
    for code, upto in pairs({ ["0.F6"] = effort(nil, 1900), ["{2+}=.0"] = 300 }) do
      for _, finding in ipairs(nim.guess(nim.octal(code), { upto = upto })) do
        assert.is_true(nim.check(nim.octal(code), finding, { upto = 2000 }), finding.text)
      end
    end
    math.randomseed(2)
    for round = 1, 12, effort(4, 1) do
      local function noise()
        return math.random(0, round)
      end
      assert.equal(0, #nim.guess(support.with_values(noise), { upto = 40 * round }))
    end
  end)

  it("finds ever longer runs of one outcome #slow #native", function()
    local function divide(to, n)
      for divisor = 2, n > 1 and 9 or 0 do
        to((n - 1) // divisor + 1)
      end
    end
    local finding = nim.guess(nim.heap_game(divide))[1]
    says("18x(k-2) - 17", finding)
    local value_of = support.brute(divide)
    for _, n in ipairs({ 52488, 52489, 104976, 104977, HUGE, MAX }) do
      assert.equal(value_of(n) == 0, finding.losing(n))
    end
  end)

  it("does not take a lull in the exceptions for their end", function()
    for upto = 300, 1000, 100 do
      local family = support.losing_where(function(n)
        return (n % 3 == 0) ~= (n == 5 or n == 28 or n == 134 or n == 663)
      end)
      assert.equal(0, #nim.guess(family, { upto = upto }))
    end
  end)
end)

describe("nim.guess on several heaps", function()
  local function finds(text, rule, bounds, beyond, is_misere)
    local game = nim.tuple_game(rule)
    local finding = nim.guess(is_misere and game:misere() or game, bounds)[1]
    says(text, finding)
    holds(finding, support.brute(rule, is_misere), beyond)
    return finding
  end

  it("finds Beatty pairs, in exact arithmetic #slow #native", function()
    local finding = finds("r = (1 + sqrt(5)) / 2", support.wythoff(1), { upto = 35 }, 55)
    -- Neighbouring Fibonacci numbers are a pair when the smaller has an even index.
    assert.is_true(finding.losing(4660046610375530309, 2880067194370816120))
    assert.is_false(finding.losing(4660046610375530309, 7540113804746346429))
    finds("r = sqrt(2)", support.wythoff(2), { upto = 40 }, 55)
    finds("y = x + 2k + 1", support.wythoff(2), { upto = 45 }, 55, true)
  end)

  it("finds Beatty pairs whose differences are uneven", function()
    local r, s, pairs_of = math.sqrt(3), (3 + math.sqrt(3)) / 2, {}
    for k = 0, 500 do
      pairs_of[math.floor(k * r)], pairs_of[math.floor(k * s)] =
        math.floor(k * s), math.floor(k * r)
    end
    local finding = nim.guess(
      support.losing_where(function(a, b)
        return pairs_of[a] == b
      end),
      { upto = 70, arity = 2, sorted = true }
    )[1]
    says("r = sqrt(3)", finding)
    for a = 0, 800 do
      assert.is_true(finding.losing(a, pairs_of[a]) and not finding.losing(a, pairs_of[a] + 1))
    end
  end)

  it("finds nim-sums and their relatives #slow #native", function()
    finds("(a mod 3) xor (b mod 3) xor (c mod 3)", support.heaps({ 2, 2, 2 }), { upto = 9 }, 14)
    finds("if no term is above 1", support.heaps({}), { upto = 7 }, 10, true)
    finds("a xor c", support.staircase, { upto = 6 }, 9)
    finds("adds up to 0 mod 3", support.two_of_three, { upto = 7 }, 9)
    finds("f2(n) = n mod 5", support.heaps({ 2, 4 }), { upto = 30, arity = 2 }, 50)
  end)

  it("carries a formula for sorted entries over to any order", function()
    local rule = support.heaps({})
    finds("a xor b xor c", rule, { upto = 9, arity = 3, sorted = true }, 10)
  end)

  it("narrows a formula to the states that the rules allow", function()
    local finding = nim.guess(nim.tuple_game(support.no_equal_heaps), { upto = 10, arity = 3 })[1]
    says("(a + 1) xor (b + 1) xor (c + 1) = 0", finding)
    assert.is_true(finding.losing(MAX, 0, MAX) == nil and finding.losing(0, HUGE - 1, HUGE))
  end)

  it("finds ratios, differences, gaps and tables of remainders #slow #native", function()
    finds("below (1 + sqrt(5)) / 2", support.euclid, { upto = 30 }, 70)
    finds("n = |a - b|", function(to, a, b)
      for k = 1, a // 2 do
        to(a - 2 * k, b + k)
      end
      for k = 1, b // 2 do
        to(a + k, b - 2 * k)
      end
    end, { upto = 20 }, 40)
    finds("a mod 13", support.no_repeats, { upto = 90, arity = 2 }, 130)
    finds("written greedily", support.take_away(2), { upto = 60 }, 100)
    local coins = nim.tuple_game(function(to, ...)
      local places = { [0] = -1, ... }
      for index = 1, #places do
        for place = places[index - 1] + 1, places[index] - 1 do
          to.replace(index, place)
        end
      end
    end)
    says(
      "a xor (c - b - 1)",
      nim.guess(function(a, b, c)
        return a < b and b < c and coins(a, b, c) or nil
      end, { upto = 14 })[1]
    )
  end)

  it("guesses a sum of heaps from one heap", function()
    local finding = nim.guess(nim.heap_game(support.half), { upto = 1001, arity = 3 })[1]
    assert.equal(HUGE // 2 ~ 1907348632812 ~ 5, finding.grundy(HUGE, HUGE - 1, 10))
  end)

  it("extends a formula for sorted entries only to a symmetric game", function()
    local bounds = { upto = 30, arity = 2, sorted = true }
    assert.is_true(nim.guess(nim.tuple_game(support.wythoff(1)), bounds)[1].losing(5, 3))
    assert.is_nil(nim.guess(nim.tuple_game(support.heaps({ 1, 2 })), bounds)[1].losing(5, 3))
  end)
end)

describe("nim.guess", function()
  it("goes less far on a costly family, and as far each time #soak", function()
    local game = nim.tuple_game(support.take_away(2))
    local function opening(n)
      return game(n, n - 1)
    end
    local first = nim.guess(opening, { from = 1 })[1]
    assert.is_true(100 < first.checked and first.checked < 50000)
    assert.equal(first.text, nim.guess(opening, { from = 1 })[1].text)
  end)

  it("holds a user's kind to the same standard", function()
    local function kind_of(answer)
      return {
        name = "mine",
        losing = function(data)
          assert.is_true(data.upto <= 100 and data.at[data.upto + 1] == nil)
          return { text = "P at my numbers", parameters = 1, answer = answer }
        end,
      }
    end
    local function is_cube(n)
      return math.floor(n ^ (1 / 3) + 0.5) ^ 3 == n
    end
    local family = support.losing_where(is_cube)
    assert.equal(
      "P at my numbers (checked up to 200)",
      tostring(nim.guess(family, { upto = 200, kinds = { kind_of(is_cube) } }))
    )
    local nearly = kind_of(function(n)
      return is_cube(n) or n == 199
    end)
    assert.equal(0, #nim.guess(family, { upto = 200, kinds = { nearly } }))
    assert.error_matches(function()
      nim.guess(family, { upto = 200, kinds = { kind_of(nil) } })
    end, "the answer of a formula of kind 'mine' must be a function")
  end)

  it("refuses bad bounds, and passes on an error in the rule", function()
    for message, bounds in pairs({
      ["too large to search"] = { upto = HUGE },
      ["takes at most 16"] = { arity = 17 },
      ["'from' of nim.guess"] = { from = -1 },
      ["needs a name"] = { kinds = { {} } },
      ["list of kinds"] = { kinds = { name = "mine" } },
    }) do
      assert.error_matches(function()
        nim.guess(nim.games.nim, bounds)
      end, message)
    end
    assert.error_matches(function()
      nim.guess(nim.heap_game(function(_, n)
        assert(n < 30, "my slip")
      end))
    end, "my slip")
  end)
end)

describe("nim.guess on a game that refuses some states", function()
  it("skips the points that are no position", function()
    local rows = nim.guess(nim.games.chomp, { arity = 2, upto = 40 })
    assert.is_true(rows[1].losing(1000001, 1000000))
    assert.is_false(rows[1].losing(1000002, 1000000))
    assert.is_true(nim.check(nim.games.chomp, rows[1], { arity = 2, upto = 12 }))
    assert.equal(12, nim.count(nim.games.chomp, { arity = 2, upto = 12 }))
  end)
end)
