-- Moore's Nim: take from up to k heaps at once.
local arguments = require "nim.arguments"
local chance = require "nim.chance"
local games = require "nim.game"

local TOP_BIT = 1 << 62
-- So many heaps can be lowered in 2^1024 ways or more, which no float holds.
local TOO_MANY_HEAPS = 1024

---Iterates over the ways to pick `size` of the numbers 1 to `count`, reusing one rising array.
---@param count integer
---@param size integer At most `count`.
---@return fun(): integer[]?
local function combinations(count, size)
  local picks
  return function()
    local moved = 0
    if picks then
      moved = size
      while moved > 0 and picks[moved] == count - size + moved do
        moved = moved - 1
      end
      if moved == 0 then
        return nil
      end
      picks[moved] = picks[moved] + 1
    end
    picks = picks or {}
    for index = moved + 1, size do
      picks[index] = (picks[index - 1] or 0) + 1
    end
    return picks
  end
end

---@param heaps integer[]
---@param bit integer
---@return integer
local function column_sum(heaps, bit)
  local sum = 0
  for _, heap in ipairs(heaps) do
    sum = sum + (heap & bit ~= 0 and 1 or 0)
  end
  return sum
end

---@param number integer Not negative.
---@param k integer
---@return integer remainder Modulo k + 1, which may not fit an integer.
local function remainder(number, k)
  return number <= k and number or number % (k + 1)
end

---What the last column of a losing position adds up to. In misère play that is 1 once a move can
---leave no heap above 1.
---@param heaps integer[]
---@param k integer
---@param misere boolean
---@return integer
local function last_target(heaps, k, misere)
  return misere and column_sum(heaps, ~1) <= k and 1 or 0
end

---Names every way to bring each column to its target, from the highest one down. A heap is `cut`
---once it has lost a bit, and its lower bits are then free. Moore's proof shows that every choice
---in one column can be completed, so each move comes quickly.
---@param to nim.To
---@param heaps integer[]
---@param k integer
---@param target integer Of the last column.
local function balance(to, heaps, k, target)
  local cut, is_cut = {}, {}
  local settle

  local function flip(indices, picks, bit)
    for _, pick in ipairs(picks) do
      heaps[indices[pick]] = heaps[indices[pick]] ~ bit
    end
  end

  local function cut_and_settle(holders, picks, bit)
    local sizes = {}
    for order, pick in ipairs(picks) do
      local index = holders[pick]
      sizes[order], cut[#cut + 1], is_cut[index] = heaps[index], index, true
      heaps[index] = heaps[index] & ~(2 * bit - 1)
    end
    settle(bit >> 1)
    for order = #picks, 1, -1 do
      local index = table.remove(cut)
      heaps[index], is_cut[index] = sizes[order], false
    end
  end

  function settle(bit)
    if bit == 0 then
      return #cut > 0 and to(heaps)
    end
    local holders = {}
    for index, heap in ipairs(heaps) do
      if heap & bit ~= 0 and not is_cut[index] then
        holders[#holders + 1] = index
      end
    end
    for cleared = 0, math.min(#holders, k - #cut) do
      local short = (bit == 1 and target or 0) - remainder(#holders - cleared, k)
      local raised = short < 0 and short + k + 1 or short
      if raised <= #cut then
        for raises in combinations(#cut, raised) do
          flip(cut, raises, bit)
          for picks in combinations(#holders, cleared) do
            cut_and_settle(holders, picks, bit)
          end
          flip(cut, raises, bit)
        end
      end
    end
  end

  settle(TOP_BIT)
end

---@param k integer
---@param misere boolean
---@param proved string
---@return table
local function theory(k, misere, proved)
  return {
    proved = proved,
    losing = function(...)
      local heaps = { ... }
      for shift = 1, 62 do
        if remainder(column_sum(heaps, 1 << shift), k) ~= 0 then
          return false
        end
      end
      return remainder(column_sum(heaps, 1), k) == last_target(heaps, k, misere)
    end,
    reach = function(to, _, ...)
      local heaps = { ... }
      balance(to, heaps, k, last_target(heaps, k, misere))
    end,
    explain = function(...)
      local heaps, sums, largest = { ... }, {}, math.max(1, ...)
      for shift = 62, 0, -1 do
        if 1 << shift <= largest then
          sums[#sums + 1] = column_sum(heaps, 1 << shift)
        end
      end
      local text =
        "the binary columns add up to %s; a position loses when each is a multiple of %d + 1%s"
      local exception = last_target(heaps, k, misere) == 1 and ", but the last is 1 more" or ""
      return text:format(table.concat(sums, " "), k, exception)
    end,
  }
end

---Names the moves that lower 1 to `count` of the heaps from `first` on.
---@param to nim.To
---@param heaps integer[]
---@param first integer
---@param count integer
local function lower(to, heaps, first, count)
  for index = first, #heaps do
    local size = heaps[index]
    for left = size - 1, 0, -1 do
      heaps[index] = left
      to(heaps)
      if count > 1 then
        lower(to, heaps, index + 1, count - 1)
      end
    end
    heaps[index] = size
  end
end

---@param size integer Of one more heap.
---@param later number[] The ways to lower up to so many of the other heaps, from 0.
---@return number[]
local function ways_with(size, later)
  local ways = { [0] = 1.0 }
  for count = 1, #later do
    ways[count] = later[count] + size * later[count - 1]
  end
  return ways
end

---There is a ticket for each way to lower up to `k` heaps. The one that lowers none is blank.
---@param heaps integer[]
---@param k integer
---@return number tickets
---@return function? draw
local function lottery(heaps, k)
  k = math.min(k, column_sum(heaps, ~0))
  if k >= TOO_MANY_HEAPS then
    return math.huge
  end
  -- At [first][count]: the ways to lower up to `count` of the heaps from `first` on.
  local ways = { [#heaps + 1] = {} }
  for count = 0, k do
    ways[#heaps + 1][count] = 1.0
  end
  for first = #heaps, 1, -1 do
    local later = ways[first + 1]
    ways[first] = heaps[first] == 0 and later or ways_with(heaps[first], later)
    if ways[first][k] == math.huge then
      return math.huge
    end
  end
  return ways[1][k],
    function(rng)
      local after, count = { table.unpack(heaps) }, k
      for index, size in ipairs(heaps) do
        local chance_of_staying = ways[index + 1][count] / ways[index][count]
        if chance.fraction(rng) > chance_of_staying then
          after[index], count = rng(0, size - 1), count - 1
        end
      end
      return count < k and after or nil
    end
end

---@param move nim.Move
---@return string
local function describe(move)
  local after, takes = move.to:state(), {}
  for index, size in ipairs(move.from:state()) do
    if after[index] < size then
      takes[#takes + 1] = ("%d from heap %d"):format(size - after[index], index)
    end
  end
  return ("take %s, leaving (%s)"):format(table.concat(takes, " and "), table.concat(after, ", "))
end

---@param k integer
---@return nim.Game
local function define(k)
  local normal = theory(k, false, "Moore's theorem")
  normal.misere = theory(k, true, "Moore's theorem, with the misère ending for heaps of 0 and 1")
  return games.built_in("tuple", function(to, ...)
    lower(to, { ... }, 1, k)
  end, {
    name = ("moore(%d)"):format(k),
    description = ("Take any amounts from up to %d heaps at once."):format(k),
    unordered = true,
    normalise = function(...)
      arguments.natural(math.min(0, ...), "a heap of Moore's Nim")
      return ...
    end,
    legal = function(result, ...)
      local heaps, after, lowered = { ... }, result:states()[1], 0
      for index, size in ipairs(heaps) do
        if #after ~= #heaps or after[index] > size then
          return false
        end
        lowered = lowered + (after[index] < size and 1 or 0)
      end
      return #result == 1 and 1 <= lowered and lowered <= k
    end,
    lottery = function(...)
      return lottery({ ... }, k)
    end,
    describe = describe,
    theory = normal,
  })
end

---Take from up to `k` heaps at once. The heaps are one tuple: `nim.moore(2)(5, 8, 10)`.
---@param k integer
---@return nim.Game
return function(k)
  k = arguments.positive(k, "k, the number of heaps in a move of nim.moore,")
  return games.shared("moore " .. k, k, function()
    return define(k)
  end)
end
