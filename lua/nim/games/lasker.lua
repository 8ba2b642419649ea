-- Lasker's Nim: take any amount from a heap, or split a heap in two.
local games = require "nim.game"

-- The value of a heap is its size plus this, by the size modulo 4.
local SHIFTS = { [0] = -1, 0, 0, 1 }

---It swaps 4k - 1 with 4k, so it also gives the heap that has a value.
---@param n integer
---@return integer
local function grundy(n)
  return n == 0 and 0 or n + SHIFTS[n & 3]
end

---Names the splits into values x and y with `x ~ y == value`, where `ending` is x's last 2 bits.
---The endings fix x + y, and so the bits that x and y share; each other bit goes to either one.
---@param to nim.To
---@param value integer
---@param n integer
---@param ending integer
local function reach_by_splits(to, value, n, ending)
  local total = n - SHIFTS[ending] - SHIFTS[(ending ~ value) & 3]
  local shared = (total - value) >> 1
  if math.ult(total, value) or (total - value) & 1 ~= 0 or shared & value ~= 0 then
    return
  elseif ending & ~value ~= shared & 3 then
    return
  end
  local free, chosen = value & ~3, 0
  repeat
    local x = shared | chosen | ending
    local a, b = grundy(x), grundy(x ~ value)
    if 0 < a and a <= b then
      to(a, b)
    end
    chosen = (chosen - free) & free -- The next subset of the free bits.
  until chosen == 0
end

return games.built_in("heap", function(to, n)
  to.range(0, n - 1)
  to.splits(n)
end, {
  name = "lasker",
  description = "Take any amount from a heap, or split a heap in two.",
  theory = {
    proved = "Sprague's solution of Lasker's Nim",
    period = { preperiod = 1, period = 4, saltus = 4 },
    unsigned = true,
    grundy = grundy,
    reach = function(to, value, n)
      if math.ult(grundy(value), n) then
        to(grundy(value))
      end
      for ending = 0, 3 do
        reach_by_splits(to, value, n, ending)
      end
    end,
    explain = function(n)
      local shift = n > 0 and SHIFTS[n & 3] or 0
      local value = shift == 0 and "its size" or ("its size %+d"):format(shift)
      return ("%d is %d modulo 4, so the heap's value is %s"):format(n, n & 3, value)
    end,
    misere = {
      proved = "the tameness of Lasker's Nim: as in Nim, only heaps of 0 and 1 swap their values",
      fickle = function(n)
        return n <= 1
      end,
    },
  },
})
