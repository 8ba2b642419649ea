-- Recipes for a move to a given answer that list no moves: "the nearest smaller heap with that
-- value", "down the diagonal to a losing pair". They know the formula, and nothing of the rules.
local sample = require "nim.guess.sample"

local recipes = {}

---A recipe gives moves by name. A move is a list of points: one, or the parts of a split heap.
---@alias nim.Recipe fun(wanted: nim.Answer, point: integer[]): table<string, integer[][]>

-- How far a recipe looks where the formula cannot be run backwards.
local NEARBY_HEAPS = 2000
local NEARBY_STEPS = 40

local MOST_TAKEN_IN_A_SPLIT = 6
local NEAREST = 3
local LARGEST_MODULUS = 3
local FRACTIONS = { { 1, 2 }, { 1, 3 }, { 2, 3 }, { 1, 4 }, { 3, 4 } }

---The last heap up to `n` with this answer; nil if there is none, false if that cannot be told.
---@param formula nim.Formula
---@param wanted nim.Answer
---@param n integer
---@return integer|false|nil
function recipes.previous(formula, wanted, n)
  local found = n >= 0 and formula.previous ~= nil and formula.previous(wanted, n)
  if found ~= false then
    return found
  end
  for heap = n, math.max(0, n - NEARBY_HEAPS), -1 do
    if formula.answer(heap) == wanted then
      return heap
    end
  end
  if n <= NEARBY_HEAPS then
    return nil
  end
  return false
end

---Among the nearest few heaps with this answer, the first whose distance has this remainder.
---@param formula nim.Formula
---@param wanted nim.Answer
---@param n integer
---@param remainder integer
---@param modulus integer
---@return integer?
local function nearest_by(formula, wanted, n, remainder, modulus)
  local heap = n
  for _ = 1, 2 * modulus do
    local found = recipes.previous(formula, wanted, heap - 1)
    if not found or (n - found) % modulus == remainder then
      return found or nil
    end
    heap = found
  end
  return nil
end

---@param formula nim.Formula
---@param taken integer
---@return nim.Recipe
local function split(formula, taken)
  return function(wanted, point)
    local rest = point[1] - taken
    for small = 1, math.min((rest - 1) // 2, NEARBY_HEAPS) do
      local left, right = formula.answer(small), formula.answer(rest - small)
      if left and right and left ~ right == wanted then
        return { ["take " .. taken .. " and split"] = { { small }, { rest - small } } }
      end
    end
    return {}
  end
end

---@param formula nim.Formula
---@param may_split boolean
---@return nim.Recipe[]
local function for_a_heap(formula, may_split)
  local list = {}
  local function last_up_to(name, bound_of)
    list[#list + 1] = function(wanted, point)
      local bound = bound_of(point[1], wanted)
      local heap = bound and recipes.previous(formula, wanted, bound)
      return { [name] = heap and { { heap } } or nil }
    end
  end
  for rank = 1, NEAREST do
    last_up_to("nearest " .. rank, function(n, wanted)
      for _ = 2, rank do
        n = n and recipes.previous(formula, wanted, n - 1)
      end
      return n and n - 1
    end)
  end
  for modulus = 2, LARGEST_MODULUS do
    for remainder = 0, modulus - 1 do
      last_up_to(("nearest by %d mod %d"):format(remainder, modulus), function(n, wanted)
        return nearest_by(formula, wanted, n, remainder, modulus)
      end)
    end
  end
  for _, fraction in ipairs(FRACTIONS) do
    last_up_to(table.concat(fraction, "/"), function(n)
      return (n - 1) // fraction[2] * fraction[1]
    end)
  end
  last_up_to("take all", function()
    return 0
  end)
  for taken = 0, may_split and MOST_TAKEN_IN_A_SPLIT or -1 do
    list[#list + 1] = split(formula, taken)
  end
  return list
end

---Lowers entry `lowered` by some amount, and adds `sign` times that amount to entry `other`.
---@alias nim.Direction { lowered: integer, other: integer, sign: integer }

---@param direction nim.Direction
---@param point integer[]
---@param amount integer
---@return integer[]
local function along(direction, point, amount)
  local target = sample.moved(point, direction.lowered, point[direction.lowered] - amount)
  target[direction.other] = target[direction.other] + direction.sign * amount
  return target
end

---@param arity integer
---@return nim.Direction[]
local function directions_of(arity)
  local directions = {}
  for lowered = 1, arity do
    directions[#directions + 1] = { lowered = lowered, other = lowered, sign = 0 }
    for other = math.max(1, lowered - 2), math.min(arity, lowered + 2) do
      directions[#directions + 1] = other ~= lowered
          and { lowered = lowered, other = other, sign = 1 }
        or nil
      directions[#directions + 1] = other > lowered
          and { lowered = lowered, other = other, sign = -1 }
        or nil
    end
  end
  return directions
end

---@param formula nim.Formula
---@param wanted nim.Answer
---@param target integer[]
---@return boolean
local function has_answer(formula, wanted, target)
  return math.min(table.unpack(target)) >= 0 and formula.answer(table.unpack(target)) == wanted
end

---The first fitting amount from each of these places: the start of the line, its end, and where the
---lowered entry meets another.
---@param formula nim.Formula
---@param direction nim.Direction
---@param name string
---@param arity integer
---@return nim.Recipe[]
local function searches_along(formula, direction, name, arity)
  local list = {}
  local function search(place, start_of, step)
    list[#list + 1] = function(wanted, point)
      local start = start_of(point, point[direction.lowered])
      for count = 0, NEARBY_STEPS do
        local amount = start + step * count
        local target = amount > 0 and along(direction, point, amount)
        if target and has_answer(formula, wanted, target) then
          return { [name .. place] = { target } }
        end
      end
      return {}
    end
  end
  search(" from its start", function()
    return 1
  end, 1)
  search(" from its end", function(point, heap)
    return direction.sign < 0 and math.min(heap, point[direction.other]) or heap
  end, -1)
  for met = 1, direction.sign == 0 and arity or 0 do
    if met ~= direction.lowered then
      search(" beside " .. met, function(point, heap)
        return heap - point[met] - NEARBY_STEPS // 2
      end, 1)
    end
  end
  return list
end

---The formula's own targets. Each is also tried sorted, and with a second entry moving as well.
---@param formula nim.Formula
---@param directions nim.Direction[]
---@return nim.Recipe
local function from_formula(formula, directions)
  return function(wanted, point)
    local moves = {}
    local function offer(name, target)
      moves[name] = has_answer(formula, wanted, target) and { target } or nil
    end
    for name, target in pairs(formula.targets(wanted, point)) do
      local sorted = { table.unpack(target) }
      table.sort(sorted)
      offer(name, target)
      offer(name .. " sorted", sorted)
      for index, direction in ipairs(directions) do
        local amount = point[direction.lowered] - target[direction.lowered]
        if direction.sign ~= 0 and amount > 0 then
          offer(name .. " along " .. index, along(direction, point, amount))
        end
      end
    end
    return moves
  end
end

---All recipes for a formula.
---@param formula nim.Formula
---@param arity integer
---@param may_split boolean Whether the answers are nim-values of heaps.
---@return nim.Recipe[]
function recipes.of(formula, arity, may_split)
  if arity == 1 then
    return for_a_heap(formula, may_split)
  end
  local directions = directions_of(arity)
  local list = { formula.targets and from_formula(formula, directions) }
  for index, direction in ipairs(directions) do
    local searches = searches_along(formula, direction, "line " .. index, arity)
    table.move(searches, 1, #searches, #list + 1, list)
  end
  return list
end

return recipes
