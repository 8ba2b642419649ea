-- An integer as people type it, read exactly or refused. The command uses this too.
local arguments = require "nim.arguments"
local errors = require "nim.errors"
local quote = require("nim.safe_text").quote

-- Lua's integers wrap, so each result is right modulo 2^64. A float is carried beside it, and
-- tells whether the true result fits. Below this size the float's error is far under 2^64.
local LARGEST_STEP = 2.0 ^ 80
local LONGEST_TEXT = 200

local NOT_A_NUMBER = "is not a whole number; write it like 12, 1e18 or 10^18+1"
local TOO_LARGE = "is too large; the limit is 2^63-1"

---@alias nim.TypedAmount { wrapped: integer, rough: number }

---@param wrapped integer
---@param rough number
---@return nim.TypedAmount
local function amount(wrapped, rough)
  if math.abs(rough) > LARGEST_STEP then
    error(TOO_LARGE, 0)
  end
  return { wrapped = wrapped, rough = rough }
end

---@param a nim.TypedAmount
---@param b nim.TypedAmount
---@return nim.TypedAmount
local function times(a, b)
  return amount(a.wrapped * b.wrapped, a.rough * b.rough)
end

---@param base nim.TypedAmount
---@param exponent number
---@return nim.TypedAmount
local function power(base, exponent)
  local result = amount(1, 1.0)
  -- By then a base of 0 or 1 has settled, and any other is too large.
  for _ = 1, math.min(exponent, 100) do
    result = times(result, base)
  end
  return result
end

---@param digits string
---@param base integer
---@return nim.TypedAmount
local function from_digits(digits, base)
  local result = amount(0, 0.0)
  for character in digits:gmatch "." do
    local digit = tonumber(character, base)
    result = amount(result.wrapped * base + digit, result.rough * base + digit)
  end
  return result
end

---Reads 12, 12.0, 1.5e3 or 0xff.
---@param text string
---@return nim.TypedAmount
local function literal(text)
  if text:find "^0x%x+$" then
    return from_digits(text:sub(3), 16)
  end
  local mantissa, exponent = text:match "^(.*)e(%d+)$"
  local whole, fraction = (mantissa or text):match "^(%d+)%.?(%d*)$"
  if not whole then
    error(NOT_A_NUMBER, 0)
  elseif not exponent and #whole <= 3 and #fraction == 3 then
    error("is ambiguous; write it without the point", 0)
  end
  fraction = fraction:gsub("0+$", "")
  local shift = (tonumber(exponent) or 0) - #fraction
  if shift < 0 then
    error(NOT_A_NUMBER, 0)
  end
  return times(from_digits(whole .. fraction, 10), power(amount(10, 10.0), shift))
end

---Reads a product of powers: 3*10^17.
---@param text string
---@return nim.TypedAmount
local function product(text)
  local result = amount(1, 1.0)
  for factor in (text .. "*"):gmatch "([^*]*)%*" do
    local base, exponent = factor:match "^(.-)^(.*)$"
    result =
      times(result, base and power(literal(base), literal(exponent).rough) or literal(factor))
  end
  return result
end

---@param typed string
---@return integer
local function evaluate(typed)
  local text = typed:lower():gsub("%*%*", "^"):gsub("(%d)_%f[%d]", "%1")
  if text:find "%.%d*[1-9]%d*e%+[1-9]%d" then
    error("looks rounded by a spreadsheet; write all its digits", 0)
  elseif not text:find "0x" then
    text = text:gsub("e%+", "e")
  end
  -- 3+4 could be two heaps and 10-3-2 three, so only a large number may have a sum in it.
  if text:find "%d[+-]" and not text:find "[e^]" then
    error(NOT_A_NUMBER, 0)
  end
  local sum = amount(0, 0.0)
  for sign, term in (text:find "^[+-]" and text or "+" .. text):gmatch "([+-])([^+-]*)" do
    local value, direction = product(term), sign == "-" and -1 or 1
    sum = amount(sum.wrapped + direction * value.wrapped, sum.rough + direction * value.rough)
  end
  if math.abs(sum.rough - sum.wrapped) > 2.0 ^ 62 then
    error(TOO_LARGE, 0)
  end
  return sum.wrapped
end

---Reads an integer, or a sum of products of powers such as 10^18+1.
---@param text string
---@return integer
return function(text)
  if #text <= 18 and text:find "^%d+$" then
    return math.tointeger(tonumber(text)) --[[@as integer]]
  elseif #text > LONGEST_TEXT then
    arguments.fail("%s is too long for a number", quote(text))
  end
  text = text:match "^%s*(.-)%s*$"
  local is_read, result = errors.tolerate(evaluate, text)
  if not is_read then
    arguments.fail("%s %s", quote(text), result)
  end
  return result
end
