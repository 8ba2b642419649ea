-- Numbers as people type them, read exactly or refused.
local failure = require "nimber.failure"

local numbers = { integer = require "nim.typed.integer" }

local LONGEST_TEXT = 200
local BYTE_UNITS = { [""] = 1, k = 1 << 10, m = 1 << 20, g = 1 << 30, t = 1 << 40 }
local TIME_UNITS = { ms = 0.001, [""] = 1, s = 1, m = 60, min = 60, h = 3600, d = 86400 }

---@param least integer
---@return fun(text: string): integer
local function at_least(least)
  return function(text)
    local number = numbers.integer(text)
    if number < least then
      failure.raise("must be at least %d, got %d", least, number)
    end
    return number
  end
end

numbers.natural = at_least(0)
numbers.positive = at_least(1)

---@param text string
---@param pattern string Captures the number and its unit.
---@param units table<string, number>
---@param expected string
---@return number
local function measure(text, pattern, units, expected)
  local digits, unit = text:sub(1, LONGEST_TEXT):lower():match(pattern)
  local size = tonumber(digits)
  if not size or size <= 0 or not units[unit] or #text > LONGEST_TEXT then
    failure.raise("%s is not %s", failure.quote(text), expected)
  end
  return (size + 0.0) * units[unit]
end

---Reads a size in bytes: 4096, 500M, 1.5GiB. The units are powers of 1024.
---@param text string
---@return integer
function numbers.bytes(text)
  local pattern = "^([%d.e]+) ?([kmgt]?)i?b?$"
  local size = measure(text, pattern, BYTE_UNITS, "a size such as 500M or 8G")
  return math.tointeger(math.ceil(size)) or math.maxinteger
end

---Reads a time in seconds: 0.5, 90s, 5m, 2h, 1d.
---@param text string
---@return number
function numbers.seconds(text)
  return measure(text, "^([%d.e-]+) ?(%a*)$", TIME_UNITS, "a time such as 30, 5m or 2h")
end

return numbers
