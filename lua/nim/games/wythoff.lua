-- Wythoff's game: take from one of two heaps, or the same amount from both.
-- The losing pairs are (floor(k * phi), floor(k * phi) + k), where phi is the golden ratio.
local games = require "nim.game"
local wide = require "nim.wide"

-- Each convention gives the smaller heap of the losing pair with a difference, and the heap that
-- loses together with another. Either is nil where it would pass 2^63 - 1.
local normal, misere = {}, {}

---@param difference integer
---@return integer?
function normal.smaller(difference)
  return wide.floor_quadratic(difference, 1, 5, 2)
end

---@param heap integer
---@return integer?
function normal.partner(heap)
  local below = wide.floor_quadratic(heap, -1, 5, 2) --[[@as integer]] -- heap / phi
  return normal.smaller(below + 1) ~= heap and below or wide.add(heap, below + 1)
end

-- In misère play (0, 1) and (2, 2) lose, in place of (0, 0) and (1, 2).
---@param difference integer
---@return integer?
function misere.smaller(difference)
  return ({ [0] = 2, 0 })[difference] or normal.smaller(difference)
end

---@param heap integer
---@return integer?
function misere.partner(heap)
  return ({ [0] = 1, 0, 2 })[heap] or normal.partner(heap)
end

---@param pairs_of table `normal` or `misere`.
---@param proved string
---@return nim.Theory
local function theory(pairs_of, proved)
  return {
    proved = proved,
    losing = function(a, b)
      return pairs_of.smaller(math.abs(a - b)) == math.min(a, b)
    end,
    reach = function(to, _, a, b)
      local new_a, new_b = pairs_of.partner(b), pairs_of.partner(a)
      local smaller = pairs_of.smaller(math.abs(a - b))
      if new_a and new_a < a then
        to(new_a, b)
      end
      if new_b and new_b < b then
        to(a, new_b)
      end
      if smaller and smaller < math.min(a, b) then
        local taken = math.min(a, b) - smaller
        to(a - taken, b - taken)
      end
    end,
    explain = function(a, b)
      local difference = math.abs(a - b)
      local smaller = pairs_of.smaller(difference)
      local larger = smaller and wide.add(smaller, difference)
      local pair = larger and ("(%d, %d)"):format(smaller, larger) or "larger than 2^63 - 1"
      return ("the pair of Wythoff numbers that differ by %d, which loses alone, is %s"):format(
        difference,
        pair
      )
    end,
  }
end

local known = theory(normal, "Wythoff's theorem")
known.misere = theory(misere, "Fraenkel's solution of the misere game, which is tame")
function known.misere.fickle(a, b)
  return a <= 2 and b <= 2 and (normal.partner(a) == b or misere.partner(a) == b)
end

return games.built_in("tuple", function(to)
  to.line(1, 0)
  to.line(0, 1)
  to.line(1, 1)
end, {
  name = "wythoff",
  description = "Take any amount from one of two heaps, or the same amount from both.",
  unordered = true,
  normalise = function(a, b, extra)
    if not b or extra then
      error("a state of Wythoff's game is two heaps", 0)
    elseif a < 0 or b < 0 then
      local format = "heap %d of Wythoff's game must not be negative, got %d"
      error(format:format(a < 0 and 1 or 2, a < 0 and a or b), 0)
    end
    return a, b
  end,
  describe = function(move)
    local a, b = table.unpack(move.from:state())
    local new_a, new_b = table.unpack(move.to:state())
    local heaps = new_a == a and "the second heap"
      or new_b == b and "the first heap"
      or "both heaps"
    local taken = math.max(a - new_a, b - new_b)
    return ("take %d from %s, leaving (%d, %d)"):format(taken, heaps, new_a, new_b)
  end,
  theory = known,
})
