-- One wing of Beatty pairs: the P-positions on one side of the diagonal, by rising index.
local irrationals = require "nim.formula.irrationals"
local notation = require "nim.formula.notation"
local wide = require "nim.wide"

local beatty_wings = {}

---@class nim.Wing
---@field text string
---@field parameters integer
---@field pair fun(k: integer): integer?, integer? The smaller and the larger heap.
---@field index fun(low: integer, high: integer): integer The only `k` that could give these.

local FEWEST_PAIRS = 4
local SIMPLE_HEIGHT = 12
local LARGEST_SHIFT = 2

-- Far more than the relative error of a few floating-point operations.
local FLOAT_SLACK = 2.0 ^ -45

---@param wing nim.Wing
---@param pairs_seen integer[][]
---@return boolean
local function gives_later_half(wing, pairs_seen)
  local last = pairs_seen[#pairs_seen]
  local k = wing.index(last[1], last[2])
  for back = 0, math.max(FEWEST_PAIRS, #pairs_seen // 2) - 1 do
    local low, high = wing.pair(math.max(k - back, 0))
    if low ~= pairs_seen[#pairs_seen - back][1] or high ~= pairs_seen[#pairs_seen - back][2] then
      return false
    end
  end
  return true
end

---Wythoff's kind, where the differences are `step * k + rest`. That the two heaps share out all
---large numbers between them fixes everything but a shift of both.
---@param pairs_seen integer[][]
---@return nim.Wing?
local function with_even_differences(pairs_seen)
  local last, before = pairs_seen[#pairs_seen], pairs_seen[#pairs_seen - 1]
  local step = (last[2] - last[1]) - (before[2] - before[1])
  if step < 1 then
    return nil
  end
  local rest, r = (last[2] - last[1]) % step, irrationals.new(2 - step, step * step + 4, 2)
  local function unshifted(difference)
    local multiple = r.times(difference)
    return multiple and (multiple - 2 * rest) // step
  end
  local shift = last[1] - unshifted(last[2] - last[1])
  local wing = { parameters = 1 + (rest == 0 and 0 or 1) + (shift == 0 and 0 or 1) }
  function wing.pair(k)
    local difference = wide.sum_of_products(step, k, 1, rest)
    local low = difference and unshifted(difference)
    low = low and wide.add(low, shift)
    return low, low and difference and wide.add(low, difference)
  end
  function wing.index(low, high)
    return (high - low) // step
  end
  local difference = notation.sum(step, "k", rest, "")
  local floor = rest == 0 and "floor(k r)"
    or ("floor(((%s) r - %d) / %d)"):format(difference, 2 * rest, step)
  wing.text = ("x = %s and y = x + %s, with r = %s"):format(
    notation.sum(1, floor, shift, ""),
    difference,
    r.text
  )
  return gives_later_half(wing, pairs_seen) and wing or nil
end

---@param r nim.Irrational
---@param s nim.Irrational
---@param k integer The index of `last`.
---@param last integer[]
---@return nim.Wing
local function with_slopes(r, s, k, last)
  local low_shift, high_shift = last[1] - r.times(k), last[2] - s.times(k)
  local wing = { parameters = (low_shift == 0 and high_shift == 0) and 3 or 5 }
  function wing.pair(index)
    local low, high = r.times(index), s.times(index)
    return low and wide.add(low, low_shift), high and wide.add(high, high_shift)
  end
  function wing.index(low)
    local estimate = math.max(0, (low - (low_shift + 0.0)) / r.value)
    local least = math.floor(estimate * (1 - FLOAT_SLACK))
    return wide.last_where(least, math.ceil(estimate * (1 + FLOAT_SLACK)), function(index)
      local multiple = r.times(index)
      return multiple ~= nil and multiple - low <= -low_shift
    end)
  end
  local x, y =
    notation.sum(1, "floor(k r)", low_shift, ""), notation.sum(1, "floor(k s)", high_shift, "")
  wing.text = ("x = %s and y = %s, with r = %s and s = %s"):format(x, y, r.text, s.text)
  return wing
end

---Any simple slopes with `1 / r + 1 / s = 1`, which Rayleigh showed to share out the integers.
---@param pairs_seen integer[][]
---@return nim.Wing?
local function with_any_slopes(pairs_seen)
  local last, steps = pairs_seen[#pairs_seen], #pairs_seen // 2
  local slope = (last[2] - pairs_seen[#pairs_seen - steps][2]) / steps
  if slope - 1 / steps <= 1 then
    return nil
  end
  for _, s in ipairs(irrationals.between(slope - 1 / steps, slope + 1 / steps, SIMPLE_HEIGHT)) do
    local partner = s.value / (s.value - 1)
    local r = irrationals.between(partner - 1e-9, partner + 1e-9, 4 * SIMPLE_HEIGHT)[1]
    local nearest = math.ceil(last[2] / s.value)
    for k = math.max(0, nearest - LARGEST_SHIFT), r and nearest + LARGEST_SHIFT or -1 do
      local wing = with_slopes(r, s, k, last)
      if gives_later_half(wing, pairs_seen) then
        return wing
      end
    end
  end
  return nil
end

---@param pairs_seen integer[][] The smaller heap first, in rising order.
---@return nim.Wing?
function beatty_wings.fit(pairs_seen)
  if #pairs_seen < FEWEST_PAIRS then
    return nil
  end
  return with_even_differences(pairs_seen) or with_any_slopes(pairs_seen)
end

return beatty_wings
