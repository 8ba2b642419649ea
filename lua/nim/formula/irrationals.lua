-- Quadratic irrationals, found from their size and multiplied exactly.
local notation = require "nim.formula.notation"
local oversized = require "nim.formula.oversized"
local wide = require "nim.wide"

local irrationals = {}

---`(p + sign * sqrt(d)) / q`, which must be positive, as must `q`.
---@alias nim.Irrational { p: integer, sign: integer, d: integer, q: integer }

---The number in lowest terms.
---@param p integer
---@param sign integer
---@param d integer
---@param q integer
---@return nim.Irrational
function irrationals.new(p, sign, d, q)
  for factor = q, 2, -1 do
    if p % factor == 0 and q % factor == 0 and d % (factor * factor) == 0 then
      return irrationals.new(p // factor, sign, d // (factor * factor), q // factor)
    end
  end
  return { p = p, sign = sign, d = d, q = q }
end

---@param r nim.Irrational
---@return number
function irrationals.estimate(r)
  return (r.p + r.sign * math.sqrt(r.d)) / r.q
end

---@param r nim.Irrational
---@return nim.Irrational
function irrationals.reciprocal(r)
  local norm = r.p * r.p - r.d
  local side = norm < 0 and -1 or 1
  return irrationals.new(side * r.p * r.q, -side * r.sign, r.d * r.q * r.q, side * norm)
end

---@param r nim.Irrational
---@return string
function irrationals.text(r)
  local root = ("sqrt(%d)"):format(r.d)
  local top = notation.sum({ r.p == 0 and 0 or 1, r.sign }, { tostring(r.p), root }, 0)
  return r.q == 1 and top or (r.p == 0 and "%s / %d" or "(%s) / %d"):format(top, r.q)
end

---The function from `k` to `floor(k r)`, which may be oversized.
---@param r nim.Irrational
---@return fun(k: integer): any
function irrationals.multiplier(r)
  -- With r = whole + sign * fraction, the multiples of the fraction always fit.
  local whole = r.sign * math.floor(r.sign * irrationals.estimate(r))
  local p = r.sign * (r.p - whole * r.q)
  return function(k)
    local part = wide.floor_quadratic(math.abs(k), p, r.d, r.q) --[[@as integer]]
    return oversized.add_product(k * r.sign < 0 and -part - 1 or part, whole, k)
  end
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
    local sign = middle > -b / (2 * a) and 1 or -1
    local value = (-b + sign * root) / (2 * a)
    if root % 1 ~= 0 and low <= value and value <= high then
      found[#found + 1] = irrationals.new(-b, sign, d, 2 * a)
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
