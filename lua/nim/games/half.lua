-- Take from 1 up to half the heap, rounded down; a lone last object may be taken.
local games = require "nim.game"

---Were a heap of 1 dead, heap 2k would have the value k, and heap 2k + 1 the value of heap k.
---The move from 1 to 0 swaps the values 0 and 1 throughout.
---@param value integer
---@return integer
local function swapped(value)
  return value <= 1 and 1 - value or value
end

---@param n integer
---@return integer
local function grundy(n)
  if n == 0 then
    return 0
  end
  while n & 1 == 1 do
    n = n >> 1
  end
  return swapped(n >> 1)
end

---The heaps of one value form a chain, each twice the last and one more. One of them at most is
---within a move.
local function reach(to, value, n)
  if n == 1 and value == 0 then
    to(0)
  elseif swapped(value) < n - n // 2 then
    local heap = math.max(1, 2 * swapped(value))
    while heap < n - n // 2 do
      heap = 2 * heap + 1
    end
    if heap < n then
      to(heap)
    end
  end
end

return games.built_in("heap", function(to, n)
  to.range(n == 1 and 0 or n - n // 2, n - 1)
end, {
  name = "half",
  description = "Take from 1 up to half the heap; a lone last object may be taken.",
  theory = {
    proved = "the recurrence G(2k) = k, G(2k + 1) = G(k), with the values 0 and 1 swapped",
    grundy = grundy,
    reach = reach,
    explain = function()
      return "the losing heaps are 0, 2, 5, 11, 23, ...: from 2 on, twice the last and one more"
    end,
    misere = {
      proved = "the same recurrence, without the swap",
      fickle = function(n)
        return grundy(n) <= 1
      end,
    },
  },
})
