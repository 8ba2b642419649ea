-- Staircase Nim: move any number of coins one step down. Step 1 is just above the floor.
local errors = require "nim.errors"
local games = require "nim.game"

local FEW_STEPS = 32 -- Their moves are listed sooner than a lottery is set up.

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

---@param steps integer[]
---@param step integer
---@param coins integer
---@return integer[] after
local function moved(steps, step, coins)
  if not fits_below(steps, step, coins) then
    local format = "a move piles more than 2^63 - 1 coins on step %d: it does not fit"
    errors.raise("unsolved", format, step - 1)
  end
  local after = table.move(steps, 1, #steps, 1, {})
  after[step] = after[step] - coins
  if step > 1 then
    after[step - 1] = after[step - 1] + coins
  end
  return after
end

---The highest step that differs, or 0.
---@param before integer[]
---@param after integer[]
---@return integer
local function step_left(before, after)
  local step = #before
  while step > 0 and before[step] == after[step] do
    step = step - 1
  end
  return step
end

local function legal(result, ...)
  local steps, after = { ... }, result:states()[1]
  local step = #result == 1 and #after == #steps and step_left(steps, after) or 0
  if step == 0 or after[step] < 0 or after[step] > steps[step] then
    return false
  end
  local coins = steps[step] - after[step]
  return fits_below(steps, step, coins) and step_left(moved(steps, step, coins), after) == 0
end

---Each step is a book, with a ticket for each coin.
local function lottery(...)
  if select("#", ...) <= FEW_STEPS then
    return nil
  end
  local steps = { ... }
  return steps, function(step, ticket)
    return moved(steps, step, steps[step] - ticket + 1)
  end
end

---As in Nim, but an odd step may also grow, with coins from the step above.
local function reach(to, value, ...)
  local steps, change = { ... }, grundy(...) ~ value
  local overflowing
  for odd = 1, #steps, 2 do
    local gain = (steps[odd] ~ change) - steps[odd]
    local step, coins = gain > 0 and odd + 1 or odd, math.abs(gain)
    if not fits_below(steps, step, coins) then
      overflowing = { step = step, coins = coins }
    elseif 0 < coins and coins <= (steps[step] or 0) then
      to(moved(steps, step, coins))
    end
  end
  if overflowing then
    to(moved(steps, overflowing.step, overflowing.coins)) -- Its error must not hide the others.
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
  legal = legal,
  lottery = lottery,
  describe = function(move)
    local before, after = move.from:state(), move.to:state()
    local step = step_left(before, after)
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
}, {
  read_move = function(steps, numbers)
    return moved(steps, numbers[2], numbers[1])
  end,
})
