-- Integers past 64 bits, so that only the result of a formula has to fit. They take part in `%`,
-- `//`, `~` and comparisons as integers do. A number that fits is always a plain integer.
local overflow = require "nim.formula.overflow"

local oversized = {}

---`high * 2^32 + low`, with `low` from 0 to 2^32 - 1.
---@alias nim.Oversized { high: integer, low: integer }

local BASE = 1 << 32

-- A product of two numbers below SMALL can be added to one below LARGE without wrapping.
local SMALL, LARGE = 1 << 31, 1 << 62

-- Below this, the high half fits an integer.
local LIMIT = 2.0 ^ 94

local Oversized = {}

---@param number any
---@return integer high, integer low
local function halves(number)
  if type(number) == "table" then
    return number.high, number.low
  end
  return number // BASE, number % BASE
end

---@param high integer
---@param low integer
---@return any
local function joined(high, low)
  if high * BASE // BASE == high then
    return high * BASE + low
  end
  return setmetatable({ high = high, low = low }, Oversized)
end

---@param number nim.Oversized
---@param divisor integer Positive.
---@return any quotient, integer remainder
local function divide(number, divisor)
  if divisor >= BASE // 2 then
    overflow()
  end
  local rest = number.high % divisor * BASE + number.low
  return joined(number.high // divisor, rest // divisor), rest % divisor
end

Oversized.__idiv = divide

function Oversized.__mod(number, divisor)
  return (select(2, divide(number, divisor)))
end

function Oversized.__bxor(left, right)
  local left_high, left_low = halves(left)
  local right_high, right_low = halves(right)
  return joined(left_high ~ right_high, left_low ~ right_low)
end

function Oversized.__lt(left, right)
  local left_high, left_low = halves(left)
  local right_high, right_low = halves(right)
  return left_high < right_high or (left_high == right_high and left_low < right_low)
end

function Oversized.__eq(left, right)
  return left.high == right.high and left.low == right.low
end

function Oversized.__le(left, right)
  return left < right or left == right
end

---`total + factor * number`, exactly.
---@param total any
---@param factor integer
---@param number any
---@return any
function oversized.add_product(total, factor, number)
  if -SMALL < number and number < SMALL and -SMALL < factor and factor < SMALL then
    if -LARGE < total and total < LARGE then
      return total + factor * number
    end
  end
  local total_high, total_low = halves(total)
  local high, low = halves(number)
  local estimate = total_high * 2.0 ^ 32 + total_low + factor * (high * 2.0 ^ 32 + low)
  if math.abs(estimate) >= LIMIT then
    overflow()
  end
  -- Integers wrap, so they give the last 64 bits, and the estimate tells how often they wrapped.
  local bits = total_high * BASE + total_low + factor * (high * BASE + low)
  local wraps = math.floor((estimate - bits) / 2.0 ^ 64 + 0.5)
  return joined(wraps * BASE + bits // BASE, bits % BASE)
end

---Any value but an oversized one, which is an error.
---@param value any
---@return any
function oversized.narrow(value)
  return getmetatable(value) == Oversized and overflow() or value
end

---The bits of a number below 2^64.
---@param number any
---@return integer
function oversized.unsigned(number)
  local high, low = halves(number)
  return high >= BASE and overflow() or high * BASE + low
end

return oversized
