-- Pairs decided by the ratio of the larger entry to the smaller, as in Euclid's game.
local arithmetic = require "nim.formula.nodes.arithmetic"
local compound = require "nim.formula.nodes.compound"
local conditions = require "nim.formula.nodes.conditions"
local irrationals = require "nim.formula.irrationals"
local sample = require "nim.guess.sample"

local SIMPLE_HEIGHT = 6
local SIMPLE_DENOMINATOR = 3
local LARGEST_DENOMINATOR = 5

local A, B = table.unpack(arithmetic.variables(2))
local HIGH, LOW = arithmetic.max({ A, B }), arithmetic.min({ A, B })

---Pairs with equal entries or an empty heap are where such games end, so they are set apart.
---@param low integer
---@param high integer
---@return string
local function region_of(low, high)
  return (low == 0 and "axis") or (low == high and "diagonal") or "open"
end

---The simplest fraction that admits the ratio `inside` and not the ratio `outside`.
---@param inside number
---@param outside number
---@param largest_denominator integer
---@return nim.Node?
local function rational_cone(inside, outside, largest_denominator)
  for q = 1, largest_denominator do
    local p = math.floor(outside * q)
    if p / q >= inside then
      local relation = p / q < outside and "is at most" or "is below"
      return conditions.ratio({ HIGH, LOW, relation = relation, bound = { p = p, q = q } })
    end
  end
  return nil
end

---@param inside number
---@param outside number
---@return nim.Node?
local function irrational_cone(inside, outside)
  local bound = irrationals.between(inside, outside, SIMPLE_HEIGHT)[1]
  return bound and conditions.ratio({ HIGH, LOW, relation = "is below", bound = bound })
end

---In a small sample 8 / 5 passes for the golden ratio, so such fractions come last.
---@param inside number
---@param outside number
---@return nim.Node?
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
---@return nim.Fit?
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
  local root = inner and cone or conditions.negation({ cone, style = "unless" })
  for _, edge in ipairs({
    { conditions.comparison({ A, B, relation = "=" }), seen = edges.diagonal, usual = inner },
    { conditions.equals(LOW, 0), seen = edges.axis, usual = not inner },
  }) do
    local is_implied = edge.seen == nil or edge.seen == edge.usual
    local answer = arithmetic.constant({ value = edge.seen })
    root = compound.case({ root, edge[1], answer, is_implied = is_implied })
  end
  return { tree = root, parameters = 3, targets = remainders }
end

return { name = "ratio", losing = fit }
