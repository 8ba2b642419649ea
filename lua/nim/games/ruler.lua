-- Ruler: turn any run of neighbouring coins, the rightmost from heads to tails.
local coins = require "nim.coins"
local errors = require "nim.errors"

local LONGEST_RUN = require("nim.coins.places").MOST_TURNED

---What is left by turning the coins from `first` to `n`.
---@param first integer
---@param n integer
---@return integer[]
local function heads_after(first, n)
  if n - first > LONGEST_RUN then
    local format = "turning coins %d to %d does not fit: a move leaves at most 2^22 heads"
    errors.raise("unsolved", format, first, n)
  end
  local heads = { 0 }
  for place = first, n - 1 do
    heads[place - first + 1] = place
  end
  return heads
end

---The values of coins 1 to m add up to the Gray code of m, so one run at most has each value.
local function reach(to, value, n)
  local decoded = value
  for _, shift in ipairs({ 1, 2, 4, 8, 16, 32 }) do
    decoded = decoded ~ (decoded >> shift)
  end
  local untouched = (n - 1) ~ decoded
  if n > 0 and untouched < n then
    to(heads_after(untouched + 1, n))
  end
end

local function rule(to, n)
  for first = n, 1, -1 do
    to(heads_after(first, n))
  end
end

local function allows(places, n)
  return #places == 0 or places[1] == n - #places
end

return coins.built_in(rule, allows, {
  name = "ruler",
  description = "Turn any run of neighbouring coins, the rightmost from heads to tails.",
  lottery = function(n)
    return n, function(rng)
      return heads_after(rng(1, n), n)
    end
  end,
  theory = {
    proved = "the solution of Ruler by the ruler function (Berlekamp, Conway and Guy)",
    grundy = function(n)
      return n & -n
    end,
    reach = reach,
    explain = function(n)
      if n > 0 then
        return ("the value is the largest power of 2 that divides %d"):format(n)
      end
    end,
  },
})
