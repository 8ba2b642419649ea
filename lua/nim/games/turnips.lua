-- Turnips: turn three equally spaced coins, the rightmost from heads to tails.
local coins = require "nim.coins"

---Which digit of `n - 1` in base 3 is its last 2, counted from 0 at the right.
---@param n integer
---@return integer?
local function last_two(n)
  local rest, column = n - 1, 0
  while rest > 0 and rest % 3 ~= 2 do
    rest, column = rest // 3, column + 1
  end
  return rest > 0 and column or nil
end

local function grundy(n)
  local column = last_two(n)
  return column and coins.odious(column) or 0
end

---Builds the spacing from its last digit in base 3. `middle` and `left` are the coming digits
---of the two places less 1; a coin is `open` until its last 2 has given it its value.
local function reach(to, value, n)
  local dead_ends = {}
  local function extend(spacing, column, unit, wanted, middle, middle_open, left, left_open)
    if middle == 0 or not (middle_open or left_open) and wanted ~= 0 then
      if wanted == 0 and spacing > 0 then
        to(n - 2 * spacing, n - spacing)
      end
      return wanted == 0
    end
    local key = ("%d %d %s %d %s"):format(wanted, middle, middle_open, left, left_open)
    if dead_ends[key] then
      return false
    end
    local found, odious = false, coins.odious(column)
    for digit = 0, math.min(2, left // 2) do
      local middle_ends = middle_open and (middle - digit) % 3 == 2
      local left_ends = left_open and (left - 2 * digit) % 3 == 2
      found = extend(
        spacing + digit * unit,
        column + 1,
        unit * 3,
        middle_ends == left_ends and wanted or wanted ~ odious,
        (middle - digit) // 3,
        middle_open and not middle_ends,
        (left - 2 * digit) // 3,
        left_open and not left_ends
      ) or found
    end
    dead_ends[key] = not found
    return found
  end
  if n > 0 then
    extend(0, 0, 1, value, n - 1, true, n - 1, true)
  end
end

local function rule(to, n)
  for spacing = 1, (n - 1) // 2 do
    to(n - 2 * spacing, n - spacing)
  end
end

local function allows(places, n)
  return #places == 2 and places[2] - places[1] == n - places[2]
end

return coins.built_in(rule, allows, {
  name = "turnips",
  description = "Turn three equally spaced coins, the rightmost from heads to tails.",
  lottery = function(n)
    return (n - 1) // 2,
      function(rng)
        local spacing = rng(1, (n - 1) // 2)
        return n - 2 * spacing, n - spacing
      end
  end,
  theory = {
    proved = "the solution of Turnips in base 3 (Berlekamp, Conway and Guy)",
    grundy = grundy,
    reach = reach,
    explain = function(n)
      local column = last_two(n)
      if column then
        local text =
          "in base 3 the last 2 of %d is digit %d from the right, so the value is odious number %d"
        return text:format(n - 1, column + 1, column + 1)
      elseif n > 0 then
        return ("in base 3, %d has no digit 2, so the value is 0"):format(n - 1)
      end
    end,
  },
})
