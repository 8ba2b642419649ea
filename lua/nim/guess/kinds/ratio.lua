-- Pairs decided by the ratio of the larger entry to the smaller, as in Euclid's game.
local irrationals = require "nim.formula.irrationals"
local sample = require "nim.guess.sample"
local wide = require "nim.wide"

local SIMPLE_HEIGHT = 6
local SIMPLE_DENOMINATOR = 3
local LARGEST_DENOMINATOR = 5

---@alias nim.Cone { text: string, contains: fun(low: integer, high: integer): boolean }

---Pairs with equal entries or an empty heap are where such games end, so they are set apart.
---@param low integer
---@param high integer
---@return string
local function region_of(low, high)
  return (low == 0 and "min(a, b) = 0") or (low == high and "a = b") or "open"
end

---The simplest fraction that admits the ratio `inside` and not the ratio `outside`.
---@param inside number
---@param outside number
---@param largest_denominator integer
---@return nim.Cone?
local function rational_cone(inside, outside, largest_denominator)
  for q = 1, largest_denominator do
    local p = math.floor(outside * q)
    if p / q >= inside then
      local most = p / q < outside and 0 or -1
      return {
        text = (most == 0 and "at most " or "below ") .. (q == 1 and p or p .. " / " .. q),
        contains = function(low, high)
          return wide.compare_products(high, q, low, p) <= most
        end,
      }
    end
  end
  return nil
end

---@param inside number
---@param outside number
---@return nim.Cone?
local function irrational_cone(inside, outside)
  local bound = irrationals.between(inside, outside, SIMPLE_HEIGHT)[1]
  return bound
    and {
      text = "below " .. bound.text,
      contains = function(low, high)
        return high <= (bound.times(low) or math.maxinteger)
      end,
    }
end

---In a small sample 8 / 5 passes for the golden ratio, so such fractions come last.
---@param inside number
---@param outside number
---@return nim.Cone?
local function cone_between(inside, outside)
  return rational_cone(inside, outside, SIMPLE_DENOMINATOR)
    or irrational_cone(inside, outside)
    or rational_cone(inside, outside, LARGEST_DENOMINATOR)
end

---@param point integer[]
---@return table<string, integer[]>
local function remainders(_, point)
  local targets, low, high = {}, math.min(point[1], point[2]), sample.height(point)
  for times = 0, low > 0 and 2 or -1 do
    if high // low > times then
      targets["remainder " .. times] =
        sample.moved(point, point[1] == high and 1 or 2, high % low + times * low)
    end
  end
  return targets
end

---@param data nim.Sample
---@return nim.Formula?
local function fit(data)
  if data.arity ~= 2 then
    return nil
  end
  local edges = {}
  local least, most = { [true] = math.huge, [false] = math.huge }, { [true] = 0, [false] = 0 }
  for index, point in ipairs(data.points) do
    local low, high, answer =
      math.min(point[1], point[2]), sample.height(point), data.answers[index]
    edges[region_of(low, high)] = answer
    if region_of(low, high) == "open" then
      least[answer], most[answer] =
        math.min(least[answer], high / low), math.max(most[answer], high / low)
    end
  end
  local inner = most[true] < most[false]
  local is_split = 0 < most[inner] and most[inner] < least[not inner]
  local cone = is_split and cone_between(most[inner], least[not inner])
  if not cone then
    return nil
  end
  local formula = { parameters = 3, targets = remainders }
  formula.text = ("P %s max(a, b) / min(a, b) is %s"):format(
    inner and "when" or "unless",
    cone.text
  )
  for _, edge in ipairs({ { "a = b", inner }, { "min(a, b) = 0", not inner } }) do
    if edges[edge[1]] == not edge[2] then
      formula.text = ("%s; %s when %s"):format(formula.text, edge[2] and "not P" or "P", edge[1])
    end
  end
  function formula.answer(a, b)
    local low, high = math.min(a, b), math.max(a, b)
    if region_of(low, high) ~= "open" then
      return edges[region_of(low, high)]
    end
    return cone.contains(low, high) == inner
  end
  return formula
end

return { name = "ratio", losing = fit }
