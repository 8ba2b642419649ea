-- The lottery of `split_first`: a uniform split of n stones into two or more heaps.
local chance = require "nim.chance"
local nim = require "nim"

-- Up to this many stones the splits are numbered, by a table that is square in the stones.
local FEW_STONES = 100

-- At [stones][most]: how many splits have no heap above `most`. One heap counts as a split.
local counts = { [0] = { [0] = 1 } }

---@param stones integer
---@param most integer
---@return integer
local function count_splits(stones, most)
  if not counts[stones] then
    local row = { [0] = 0 }
    for heap = 1, stones do
      row[heap] = row[heap - 1] + count_splits(stones - heap, heap)
    end
    counts[stones] = row
  end
  return counts[stones][math.min(stones, most)]
end

---The splits are numbered from 1 as the rule names them: large heaps first.
---@param n integer
---@param number integer
---@return nim.Position
local function numbered_split(n, number)
  local heaps, rest, heap = {}, n, n - 1
  while rest > 0 do
    local with_heap = heap <= rest and count_splits(rest - heap, heap) or 0
    if number <= with_heap then
      heaps[#heaps + 1], rest = heap, rest - heap
    else
      number, heap = number - with_heap, heap - 1
    end
  end
  return nim.position(heaps)
end

---Fristedt's method: each size from 2 up gains one more heap with the chance `ratio ^ size`. The
---rest are heaps of 1, kept with the chance `ratio ^ rest`, so that every split is equally likely.
---@param n integer
---@param ratio number
---@param rng function
---@return nim.Position?
local function draw_split(n, ratio, rng)
  local heaps, rest, luck = {}, n, chance.fraction(rng)
  for size = n - 1, 2, -1 do
    local chance_of_none = 1 - ratio ^ size
    while luck > chance_of_none do
      if size > rest then
        return nil
      end
      heaps[#heaps + 1], rest, luck = size, rest - size, chance.fraction(rng)
    end
    luck = luck / chance_of_none -- That is uniform again, and spares a draw for each size.
  end
  if luck > ratio ^ rest then
    return nil
  end
  for _ = 1, rest do
    heaps[#heaps + 1] = 1
  end
  return nim.position(heaps)
end

local random_split = {}

---The tickets are 1 over the chance that a draw gives any one split.
---@param n integer
---@return number tickets
---@return function draw
function random_split.by_sizes(n)
  local ratio = math.exp(-math.pi / math.sqrt(6.0 * n)) -- The heaps then add up to about n.
  local tickets = ratio ^ -n
  for size = 2, n - 1 do
    if tickets == math.huge then
      break
    end
    tickets = tickets / (1 - ratio ^ size)
  end
  return tickets, function(rng)
    return draw_split(n, ratio, rng)
  end
end

---@param n integer
---@return number|integer[] tickets
---@return function draw
function random_split.lottery(n)
  if n > FEW_STONES then
    return random_split.by_sizes(n)
  end
  return { n > 0 and count_splits(n, n - 1) or 0 }, function(_, ticket)
    return numbered_split(n, ticket)
  end
end

return random_split
