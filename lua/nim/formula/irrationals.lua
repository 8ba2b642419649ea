-- Quadratic irrationals, found from their size and multiplied exactly.
local notation = require "nim.formula.notation"
local wide = require "nim.wide"

local irrationals = {}

---@class nim.Irrational
---@field value number Only an estimate.
---@field text string
---@field times fun(k: integer): integer? The floor of a multiple, or nil past 2^63 - 1.

---`(p + sqrt(d)) / q`, which must be positive.
---@param p integer
---@param d integer
---@param q integer
---@return nim.Irrational
function irrationals.new(p, d, q)
  return {
    value = (p + math.sqrt(d)) / q,
    text = notation.quadratic(p, d, q),
    times = function(k)
      return wide.floor_quadratic(k, p, d, q)
    end,
  }
end

---`(p - sqrt(d)) / q`, computed as a whole number less an irrational of the other form.
---@param p integer
---@param d integer
---@param q integer
---@return nim.Irrational
local function conjugate(p, d, q)
  local value = (p - math.sqrt(d)) / q
  local whole = math.ceil(value)
  local rest = irrationals.new(whole * q - p, d, q)
  return {
    value = value,
    text = (notation.quadratic(p, d, q):gsub("%+", "-")),
    times = function(k)
      return k == 0 and 0 or wide.sum_of_products(whole, k, -1, rest.times(k) + 1)
    end,
  }
end

---The irrational roots of `a x^2 + b x + c` from `low` to `high`, with `a` and `|b|` adding up to
---at most `height`. The simplest come first.
---@param low number Positive.
---@param high number
---@param height integer
---@return nim.Irrational[]
function irrationals.between(low, high, height)
  local found, middle = {}, (low + high) / 2
  local function try(a, b)
    local c = math.floor(0.5 - (a * middle + b) * middle)
    local d = b * b - 4 * a * c
    local root = d > 0 and math.sqrt(d) or 0
    local is_larger_root = middle > -b / (2 * a)
    local value = (-b + (is_larger_root and root or -root)) / (2 * a)
    if root % 1 ~= 0 and low <= value and value <= high then
      found[#found + 1] = (is_larger_root and irrationals.new or conjugate)(-b, d, 2 * a)
    end
  end
  for size = 1, height do
    for a = 1, size do
      try(a, a - size)
      if a < size then
        try(a, size - a)
      end
    end
  end
  return found
end

return irrationals
