-- Euclid's game: subtract a multiple of the smaller number from the larger, which stays positive.
local games = require "nim.game"

---The floor of |a/b - b/a|, from the quotients of Euclid's algorithm so that nothing overflows.
---@param a integer
---@param b integer
---@return integer
local function grundy(a, b)
  local small, large = math.min(a, b), math.max(a, b)
  if small == 0 then
    return 0
  end
  local quotient, rest = large // small, large % small
  return rest > 0 and grundy(rest, small) < quotient and quotient or quotient - 1
end

---Whether each move from here to the end is the only one.
---@param a integer
---@param b integer
---@return boolean
local function is_forced(a, b)
  local small, large = math.min(a, b), math.max(a, b)
  return small == 0 or (large - small <= small and is_forced(large - small, small))
end

---Names the move that cuts the larger number down to `size`.
---@param to nim.To
---@param a integer
---@param b integer
---@param size integer
local function cut_to(to, a, b, size)
  if a > b then
    to(size, b)
  else
    to(a, size)
  end
end

local function rule(to, a, b)
  local small, large = math.min(a, b), math.max(a, b)
  if small > 0 then
    for size = large - small, 1, -small do
      cut_to(to, a, b, size)
    end
  end
end

local function lottery(a, b)
  local small, large = math.min(a, b), math.max(a, b)
  local tickets = small > 0 and (large - 1) // small or 0
  return tickets,
    function(rng)
      local size = large - small * rng(1, tickets)
      return a > b and { size, b } or { a, size }
    end
end

---With `times` copies of the smaller number left in the larger, the value is `times` or one less.
---With none left it may be anything.
local function reach(to, value, a, b)
  local small, large = math.min(a, b), math.max(a, b)
  if small == 0 then
    return
  end
  local rest = large % small
  for _, times in ipairs({ 0, value, value + 1 }) do
    local size = math.ult(times, large // small) and rest + times * small or 0
    if size > 0 and grundy(small, size) == value then
      cut_to(to, a, b, size)
    end
  end
end

return games.built_in("tuple", rule, {
  name = "euclid",
  description = "Subtract a multiple of the smaller number from the larger, leaving it positive.",
  unordered = true,
  lottery = lottery,
  normalise = function(a, b, extra)
    if not b or extra or a < 0 or b < 0 then
      error("a state of Euclid's game is two numbers, neither of them negative", 0)
    end
    return a, b
  end,
  legal = function(result, a, b)
    local after = result:states()[1]
    local small, large = math.min(a, b), math.max(a, b)
    local size, kept = after[a > b and 1 or 2], after[a > b and 2 or 1]
    local is_cut = #result == 1 and kept == small and 0 < size and size < large
    return is_cut and small > 0 and (large - size) % small == 0
  end,
  describe = function(move)
    local before, after = move.from:state(), move.to:state()
    local cut = before[1] == after[1] and 2 or 1
    local small, large, size = before[3 - cut], before[cut], after[cut]
    return ("subtract %d x %d from %d, leaving %d"):format(
      (large - size) // small,
      small,
      large,
      size
    )
  end,
  theory = {
    proved = "Nivasch's formula for Euclid's game",
    grundy = grundy,
    reach = reach,
    explain = function(a, b)
      if a > 0 and b > 0 then
        return ("the value is the whole part of |%d/%d - %d/%d|"):format(a, b, b, a)
      end
    end,
    misere = {
      proved = "Gurvich's theorem: only the positions of forced moves swap their values",
      fickle = is_forced,
    },
  },
})
