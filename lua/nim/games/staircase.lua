-- Staircase Nim: move any number of coins one step down. Step 1 is just above the floor.
local errors = require "nim.errors"
local games = require "nim.game"

local function grundy(...)
  local steps, value = { ... }, 0
  for step = 1, #steps, 2 do
    value = value ~ steps[step]
  end
  return value
end

local function rule(to, ...)
  local steps, direction = { ... }, {}
  for step = 1, #steps do
    direction[step] = 0
  end
  for step, coins in ipairs(steps) do
    if coins > 0 then
      direction[step - 1], direction[step] = -1, 1 -- Entry 0, the floor, is never unpacked.
      to.line(table.unpack(direction))
      direction[step - 1], direction[step] = 0, 0
    end
  end
end

---@param steps integer[]
---@param step integer
---@param coins integer
---@return boolean
local function fits_below(steps, step, coins)
  return step == 1 or coins <= math.maxinteger - steps[step - 1]
end

---As in Nim, but an odd step may also grow, with coins from the step above.
local function reach(to, value, ...)
  local steps, change = { ... }, grundy(...) ~ value
  local overflowing
  for odd = 1, #steps, 2 do
    local gain = (steps[odd] ~ change) - steps[odd]
    local step, coins = gain > 0 and odd + 1 or odd, math.abs(gain)
    if not fits_below(steps, step, coins) then
      overflowing = step - 1
    elseif 0 < coins and coins <= (steps[step] or 0) then
      local after = { ... }
      after[step] = after[step] - coins
      if step > 1 then
        after[step - 1] = after[step - 1] + coins
      end
      to(after)
    end
  end
  if overflowing then
    local format = "a move piles more than 2^63 - 1 coins on step %d: it does not fit"
    errors.raise("unsolved", format, overflowing)
  end
end

return games.built_in("tuple", rule, {
  name = "staircase",
  description = "Move any number of coins one step down; coins on the floor are out of play.",
  normalise = function(...)
    if math.min(0, ...) < 0 then
      error("the coins on a step must not be negative", 0)
    end
    return ...
  end,
  describe = function(move)
    local before, after = move.from:state(), move.to:state()
    local step = #before
    while before[step] == after[step] do
      step = step - 1
    end
    local below = step == 1 and "the floor" or "step " .. step - 1
    return ("move %d from step %d to %s"):format(before[step] - after[step], step, below)
  end,
  theory = {
    proved = "Nim on the odd steps, since coins added to one can be moved on at once",
    grundy = grundy,
    reach = reach,
    explain = function(...)
      local steps, odd_steps = { ... }, {}
      for step = 1, #steps, 2 do
        odd_steps[#odd_steps + 1] = steps[step]
      end
      return "the value is the nim-sum of the odd steps: " .. table.concat(odd_steps, ", ")
    end,
    misere = {
      proved = "misère Nim on the odd steps",
      fickle = function(...)
        local steps = { ... }
        for step = 1, #steps, 2 do
          if steps[step] > 1 then
            return false
          end
        end
        return true
      end,
    },
  },
})
