local wide = require "nim.wide"

local MAX = math.maxinteger

describe("nim.wide", function()
  it("adds and multiplies, or says that the result does not fit", function()
    assert.equal(MAX, wide.add(MAX - 1, 1))
    assert.equal(-1, wide.add(MAX, math.mininteger))
    assert.is_nil(wide.add(MAX, 1))
    assert.is_nil(wide.add(math.mininteger, -1))
    assert.equal(3037000499 * 3037000499, wide.multiply(3037000499, 3037000499))
    assert.equal(math.mininteger, wide.multiply(-2, 1 << 62))
    assert.equal(0, wide.multiply(0, MAX))
    assert.is_nil(wide.multiply(3037000500, 3037000500))
    assert.is_nil(wide.multiply(-1, math.mininteger))
    assert.is_nil(wide.multiply(math.mininteger, -1))
  end)

  it("floors multiples of a quadratic irrational as counting does", function()
    for _, form in ipairs({ { 1, 5, 2 }, { 0, 2, 1 }, { -1, 13, 2 }, { 7, 0, 3 }, { -2, 4, 1 } }) do
      local p, d, q = table.unpack(form)
      local m = 0
      for n = 0, 500 do
        while (m + 1) * q <= n * p or ((m + 1) * q - n * p) ^ 2 <= n * n * d do
          m = m + 1
        end
        assert.equal(m, wide.floor_quadratic(n, p, d, q))
      end
    end
  end)

  it("is exact at the Fibonacci numbers, where floats fail", function()
    -- F(k) times the golden ratio is just above F(k + 1) for odd k, and just below for even k.
    local current, following = 1, 1
    for k = 1, 91 do
      assert.equal(following - (k + 1) % 2, wide.floor_quadratic(current, 1, 5, 2))
      current, following = following, current + following
    end
    assert.is_nil(wide.floor_quadratic(current, 1, 5, 2))
  end)

  it("reaches 2^63 - 1 and no further", function()
    assert.equal(MAX, wide.floor_quadratic(MAX, MAX, 0, MAX))
    assert.equal(MAX - 1, wide.floor_quadratic(MAX // 2, 0, 4, 1))
    assert.is_nil(wide.floor_quadratic(MAX // 2 + 1, 0, 4, 1))
  end)
end)
