-- Finds the splits of a huge heap that have a given nim-value, when the values grow by a saltus.
--
-- Heaps whose values lie below some power of two are *small*, and are tried one by one. A *large*
-- heap follows from its value and its residue modulo the period. Given the residues, the sum of the
-- values is known as well as their XOR, and those two tell how many of the values have each bit.

local TOP_BIT = 62

-- The sets of heaps that may have a bit, as masks: by the count of heaps, then by how many have it.
local OWNERS = {
  [2] = { [0] = { 0 }, { 1, 2 }, { 3 }, {} },
  [3] = { [0] = { 0 }, { 1, 2, 4 }, { 3, 5, 6 }, { 7 } },
}

---The first large heap of a residue.
---@alias nim.codes.Line { heap: integer, value: integer }

---@class nim.codes.SaltusSearch
---@field to nim.To
---@field known nim.codes.Heaps
---@field period integer
---@field saltus integer
---@field bound integer The power of two.
---@field small integer[]
---@field lines table<integer, nim.codes.Line> By residue.
---@field parts integer[] The heaps chosen so far.

---@param to nim.To
---@param known nim.codes.Heaps
---@return nim.codes.SaltusSearch
local function prepare(to, known)
  local preperiod, period, saltus = known.table:proof()
  local bound = 1
  for heap = 1, preperiod + period do
    while known:value(heap) >= bound do
      bound = 2 * bound
    end
  end
  local small, lines = {}, {}
  local heap, missing = 0, period
  while missing > 0 do
    heap = heap + 1
    local value = known:value(heap)
    if value < bound then
      small[#small + 1] = heap
    elseif not lines[heap % period] then
      lines[heap % period], missing = { heap = heap, value = value }, missing - 1
    end
  end
  return {
    to = to,
    known = known,
    period = period,
    saltus = saltus,
    bound = bound,
    small = small,
    lines = lines,
    parts = {},
  }
end

---Names the move that leaves large heaps with these values, if there are such heaps.
---@param search nim.codes.SaltusSearch
---@param lines nim.codes.Line[]
---@param values integer[]
---@return boolean named
local function name_values(search, lines, values)
  local heaps = { table.unpack(search.parts) }
  for index, line in ipairs(lines) do
    local rise = values[index] - line.value
    if values[index] < search.bound or rise % search.saltus ~= 0 then
      return false
    end
    heaps[#heaps + 1] = line.heap + rise // search.saltus * search.period
  end
  table.sort(heaps)
  search.to(heaps)
  return true
end

---Deals out the bits from the lowest up. What remains possible depends only on each value's residue
---modulo the saltus and on whether it is large yet, so no dead end is entered twice.
---@param search nim.codes.SaltusSearch
---@param lines nim.codes.Line[]
---@param odd integer The bits that one or three of the values have.
---@param shared integer The bits that two or three of them have.
local function deal_bits(search, lines, odd, shared)
  local fixed_bits = (search.saltus & -search.saltus) - 1 -- The saltus never changes these.
  local dead_ends = {}
  local function deal(place, values)
    if place > TOP_BIT then
      return name_values(search, lines, values)
    end
    local key = place
    for index, value in ipairs(values) do
      if (value ~ lines[index].value) & fixed_bits & ((1 << place) - 1) ~= 0 then
        return false
      end
      key = ("%s %d %s"):format(key, value % search.saltus, value >= search.bound)
    end
    if dead_ends[key] then
      return false
    end
    local named = false
    for _, owners in ipairs(OWNERS[#lines][(odd >> place & 1) + 2 * (shared >> place & 1)]) do
      local dealt = {}
      for index, value in ipairs(values) do
        dealt[index] = value | (owners >> (index - 1) & 1) << place
      end
      named = deal(place + 1, dealt) or named
    end
    dead_ends[key] = not named
    return named
  end
  deal(0, #lines == 2 and { 0, 0 } or { 0, 0, 0 })
end

---Names the splits of `total` into large heaps of the given residues.
---@param search nim.codes.SaltusSearch
---@param lines nim.codes.Line[]
---@param total integer
---@param value integer
local function name_on_lines(search, lines, total, value)
  local sum = 0 -- Unsigned.
  for _, line in ipairs(lines) do
    total, sum = total - line.heap, sum + line.value
  end
  sum = sum + total // search.period * search.saltus
  local shared = (sum - value) >> 1
  local is_possible = total >= 0 and not math.ult(sum, value) and (sum - value) % 2 == 0
  if is_possible and (#lines == 3 or shared & value == 0) then
    deal_bits(search, lines, value, shared)
  end
end

---Names the splits of `total` into `count` large heaps, taking their residues in ascending order.
---@param search nim.codes.SaltusSearch
---@param total integer
---@param count integer
---@param value integer
local function name_large(search, total, count, value)
  local lines, period = search.lines, search.period
  for first = 0, period - 1 do
    if count == 2 and (total - first) % period >= first then
      name_on_lines(search, { lines[first], lines[(total - first) % period] }, total, value)
    end
    for second = first, count == 3 and period - 1 or -1 do
      local third = (total - first - second) % period
      if third >= second then
        name_on_lines(search, { lines[first], lines[second], lines[third] }, total, value)
      end
    end
  end
end

---Names the splits of `total` into `count` heaps whose small ones are from `search.small[from]` on.
---@param search nim.codes.SaltusSearch
---@param from integer
---@param total integer
---@param count integer
---@param value integer
local function name_splits(search, from, total, count, value)
  local parts, known = search.parts, search.known
  for index = from, #search.small do
    local part = search.small[index]
    if part >= total then
      break
    end
    local wanted = value ~ known:value(part)
    parts[#parts + 1] = part
    if count > 2 then
      name_splits(search, index, total - part, count - 1, wanted)
    elseif known:value(total - part) == wanted then
      parts[#parts + 1] = total - part
      search.to(parts)
      parts[#parts] = nil
    end
    parts[#parts] = nil
  end
  name_large(search, total, count, value)
end

---Names the splits of `total` into two or three heaps that meet a goal, some more than once.
---@param to nim.To
---@param goal nim.codes.Goal Its table has a period with a saltus.
---@param total integer
---@param count integer
return function(to, goal, total, count)
  name_splits(prepare(to, goal.known), 1, total, count, goal.value)
end
