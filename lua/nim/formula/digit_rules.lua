-- Rules such as G(2k) = k and G(2k + 1) = G(k), run forwards and backwards.
local overflow = require "nim.formula.overflow"
local wide = require "nim.wide"

local digit_rules = {}

---`G(modulus * k + residue) = factor * G(stride * k + offset) + slope * k + constant`
---@class nim.DigitRule
---@field modulus integer
---@field residue integer
---@field factor integer With 0, the rule refers to no other value.
---@field stride integer
---@field offset integer
---@field slope integer
---@field constant integer

---@class nim.DigitRules
---@field [integer] nim.DigitRule
---@field from integer
---@field given table<integer, integer> The values that the rules start from.

-- A search backwards gives up after this many steps.
local MOST_STEPS = 200000

---@param rules nim.DigitRules
---@param n integer
---@return integer?
function digit_rules.value(rules, n)
  if rules.given[n] or n < rules.from then
    return rules.given[n]
  end
  for _, rule in ipairs(rules) do
    if n % rule.modulus == rule.residue then
      local k, earlier = n // rule.modulus, 0 ---@type integer, integer?
      if rule.factor ~= 0 then
        local source = rule.stride * k + rule.offset
        earlier = source < n and digit_rules.value(rules, source) or nil
      end
      return earlier
        and (
          wide.sum_of_products(rule.factor, earlier, rule.slope, k, 1, rule.constant) or overflow()
        )
    end
  end
  return nil
end

---The last `k` up to `top` at which a rule gives `value`, or a negative number.
---@param rule nim.DigitRule
---@param value integer
---@param top integer
---@param search fun(value: integer, n: integer): integer
---@return integer
local function last_k(rule, value, top, search)
  local rest = value - rule.constant
  if rule.factor == 0 and rule.slope == 0 then
    return rest == 0 and top or -1
  elseif rule.factor == 0 then
    return (rest % rule.slope == 0 and rest // rule.slope <= top) and rest // rule.slope or -1
  elseif rest % rule.factor ~= 0 then
    return -1
  end
  local source = rule.stride * top + rule.offset + 1
  repeat
    source = search(rest // rule.factor, source - 1)
  until source < 0 or (source - rule.offset) % rule.stride == 0
  return source < 0 and -1 or (source - rule.offset) // rule.stride
end

---The last point up to `n` with this value; nil if there is none, false if that cannot be told.
---@param rules nim.DigitRules
---@param wanted integer
---@param n integer
---@return integer|false|nil
function digit_rules.previous(rules, wanted, n)
  for _, rule in ipairs(rules) do
    if rule.factor ~= 0 and rule.slope ~= 0 then
      return false
    end
  end
  local known, steps = {}, 0
  local function search(value, bound)
    steps = steps + 1
    if bound < rules.from or value < 0 or steps > MOST_STEPS then
      return -1
    end
    known[value] = known[value] or {}
    if known[value][bound] then
      return known[value][bound]
    end
    local best = -1
    for point, given in pairs(rules.given) do
      best = (given == value and point <= bound) and math.max(best, point) or best
    end
    for _, rule in ipairs(rules) do
      local top = (bound - rule.residue) // rule.modulus
      local descends = rule.factor == 0 or rule.stride * top + rule.offset < bound
      local k = (top >= 0 and descends) and last_k(rule, value, top, search) or -1
      local point = rule.modulus * k + rule.residue
      if k >= 0 and rules.given[point] then
        point = search(value, point - 1) -- The rule is overruled there, but may hold further down.
      end
      best = math.max(best, point)
    end
    known[value][bound] = best
    return best
  end
  local found = search(wanted, n)
  if steps > MOST_STEPS then
    return false
  end
  return found >= rules.from and found or nil
end

return digit_rules
