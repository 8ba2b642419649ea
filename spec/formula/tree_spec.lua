local arithmetic = require "nim.formula.nodes.arithmetic"
local compound = require "nim.formula.nodes.compound"
local conditions = require "nim.formula.nodes.conditions"
local formulas = require "nim.formula"
local irrationals = require "nim.formula.irrationals"
local leaves = require "nim.formula.nodes.leaves"
local tree = require "nim.formula.tree"

local MAX = math.maxinteger
local A, B = table.unpack(arithmetic.variables(2))
local WORDING = { about = "grundy", variables = { "a", "b" }, name = "G", not_losing = "N" }

local function random_tree(depth)
  if depth == 0 then
    return ({ A, B, arithmetic.constant({ value = math.random(-9, 9) }) })[math.random(3)]
  end
  local x, y = random_tree(math.random(0, depth - 1)), random_tree(depth - 1)
  local choices = {
    arithmetic.sum({ math.random(-3, 3), math.random(-3, 3) }, { x, y }, math.random(-2, 2)),
    arithmetic.sum({ math.random(-3, 3) }, { y }, 0),
    arithmetic.quotient({ y, divisor = math.random(2, 5) }),
    arithmetic.quotient({ y, divisor = math.random(2, 5), style = "floor" }),
    arithmetic.mod({ y, modulus = math.random(2, 7) }),
    arithmetic.xor({ x, y }),
    arithmetic.min({ x, y }),
    arithmetic.max({ x, y }),
    arithmetic.gcd({ x, y }),
    depth < 3 and arithmetic.square({ y }) or y,
  }
  return choices[math.random(#choices)]
end

local function gcd(x, y)
  return y == 0 and math.abs(x) or gcd(y, x % y)
end

-- Lua reads the text, with its own precedences. They make a missing bracket change the value.
local function value_of_text(text, a, b)
  local code = text:gsub("(%d)([%a(])", "%1*%2"):gsub(" mod ", " %% "):gsub(" xor ", " ~ ")
  local scope = { a = a, b = b, min = math.min, max = math.max, floor = math.floor, gcd = gcd }
  return assert(load("return " .. code, text, "t", scope))()
end

describe("a formula's tree", function()
  it("has the value that its text has", function()
    math.randomseed(7)
    for _ = 1, 1500 do
      local root = random_tree(math.random(4))
      local text, answer = tree.text(root, WORDING), formulas.answer_of(root)
      for _ = 1, 3 do
        local a, b = math.random(0, 30), math.random(0, 30)
        assert.equal(value_of_text(text, a, b), answer(a, b), text)
      end
    end
  end)

  it("has brackets only where a reader needs them", function()
    local shifted = arithmetic.sum({ 1 }, { A }, 1)
    local halved = arithmetic.quotient({ shifted, divisor = 2 })
    for text, root in pairs({
      ["(a + 1) xor b"] = arithmetic.xor({ shifted, B }),
      ["((a + 1) // 2) mod 3"] = arithmetic.mod({ halved, modulus = 3 }),
      ["-b - 2(a + 1)"] = arithmetic.sum({ -1, -2 }, { B, shifted }, 0),
      ["min(a + 1, b)"] = arithmetic.min({ shifted, B }),
      ["|a - b|"] = arithmetic.abs({ arithmetic.sum({ 1, -1 }, { A, B }, 0) }),
      ["a xor b = 0"] = conditions.equals(arithmetic.xor({ A, B }), 0),
    }) do
      assert.equal(text, tree.text(root, WORDING))
    end
  end)

  it("is exact where its parts pass 2^63", function()
    math.randomseed(8)
    for _ = 1, 500 do
      local a, b, f, g =
        math.random(0, MAX), math.random(0, MAX), math.random(9), math.random(-9, 9)
      local sum, m = arithmetic.sum({ f, g }, { A, B }, 5), math.random(20, 1000)
      local rest = f * (a % m) + g * (b % m) + 5
      assert.equal(rest % m, formulas.answer_of(arithmetic.mod({ sum, modulus = m }))(a, b))
      assert.equal(
        f * (a // m) + g * (b // m) + rest // m,
        formulas.answer_of(arithmetic.quotient({ sum, divisor = m }))(a, b)
      )
    end
    local tripled = arithmetic.sum({ 3 }, { A }, 0)
    assert.equal(5, formulas.answer_of(arithmetic.min({ tripled, B }))(MAX, 5))
    assert.equal(5, formulas.answer_of(arithmetic.xor({ tripled, B, tripled }))(MAX, 5))
  end)

  it("refuses a result that does not fit", function()
    local answer = formulas.answer_of(arithmetic.sum({ 1, 1 }, { A, B }, 0))
    assert.equal(MAX, answer(MAX - 1, 1))
    assert.error_matches(function()
      answer(MAX, 1)
    end, "does not fit")
  end)

  it("multiplies by either root of a quadratic, and by its reciprocal", function()
    for _, r in ipairs({ irrationals.new(1, 1, 5, 2), irrationals.new(6, -1, 12, 2) }) do
      for _, slope in ipairs({ r, irrationals.reciprocal(r) }) do
        local answer = formulas.answer_of(arithmetic.multiple({ A, slope = slope }))
        for k = -200, 200 do
          assert.equal(math.floor(k * irrationals.estimate(slope)), answer(k))
        end
      end
      assert.near(
        1,
        irrationals.estimate(r) * irrationals.estimate(irrationals.reciprocal(r)),
        1e-9
      )
    end
  end)

  it("passes names down, and leaves a user's text alone", function()
    local thirds = arithmetic.mod({ A, modulus = 3 })
    local mine = leaves.opaque({ text = "G(n) is mine", answer = math.abs })
    local root = compound.with_definitions({
      arithmetic.xor({
        compound.application({ thirds, B, name = "f" }),
        compound.application({ mine, A, name = "g" }),
      }),
    })
    assert.equal(
      "G(a, b) = f(b) xor g(a), where f(n) = n mod 3; and G(n) is mine",
      tree.statement(root, WORDING)
    )
    assert.equal(2 ~ 7, formulas.answer_of(root)(7, 5))
  end)

  it("chooses between cases, and says nothing outside its domain", function()
    local rising = compound.restriction({ A, conditions.rising({}) })
    local root = compound.case({ rising, conditions.equals(B, 0), B })
    local answer = formulas.answer_of(root)
    assert.same({ 2, 0 }, { answer(2, 3), answer(2, 0), answer(2, 1) })
    assert.equal(
      "where the entries are in rising order: G(a, b) = a; but if b = 0, G(a, b) = b",
      tree.statement(root, WORDING)
    )
  end)

  it("equals another by structure", function()
    local function seeded(seed)
      math.randomseed(seed)
      return random_tree(4)
    end
    for seed = 1, 50 do
      local left, right = seeded(seed), seeded(seed + 1)
      assert.is_true(tree.equal(left, seeded(seed)))
      assert.equal(tree.text(left, WORDING) == tree.text(right, WORDING), tree.equal(left, right))
    end
    assert.is_false(tree.equal(arithmetic.xor({ A, B }), arithmetic.xor({ A, B, B })))
  end)
end)
