-- Mock Turtles: turn one, two or three coins, the rightmost from heads to tails.
local coins = require "nim.coins"

local function grundy(n)
  return n == 0 and 0 or coins.odious(n - 1)
end

---A value without its last bit is the coin's place less 1. One coin gives an odious value, and two
---give any other.
local function reach(to, value, n)
  local bits = value >> 1
  if value == 0 then
    to.range(0, math.min(0, n - 1))
  elseif coins.odious(bits) == value then
    if bits < n - 1 then
      to(bits + 1)
    end
  else
    local top = bits
    while top & (top - 1) ~= 0 do
      top = top & (top - 1)
    end
    local right = top
    while right < n - 1 do
      to((right ~ bits) + 1, right + 1)
      right = (right + 1) | top
    end
  end
end

local function rule(to, n)
  to.range(0, n - 1)
  for right = 2, n - 1 do
    for left = 1, right - 1 do
      to(left, right)
    end
  end
end

local function allows(places)
  return #places <= 2
end

return coins.built_in(rule, allows, {
  name = "mock_turtles",
  description = "Turn one, two or three coins, the rightmost from heads to tails.",
  lottery = function(n)
    return n ^ 2,
      function(rng)
        local left, right = rng(0, n - 1), rng(0, n - 1)
        if left == 0 then
          return right
        elseif left < right then
          return left, right
        end
      end
  end,
  theory = {
    proved = "the solution of Mock Turtles by odious numbers (Berlekamp, Conway and Guy)",
    unsigned = true,
    grundy = grundy,
    reach = reach,
    explain = function(n)
      if n > 0 then
        return ("the value is number %d among those with an odd count of binary ones"):format(n)
      end
    end,
  },
})
