-- The values of one take-and-break game under one convention.
local core = require "nim.core"

-- A subtraction set with a larger member is simplified before a larger heap is tabulated.
local HUGE_AMOUNT = 1 << 16

---@class nim.codes.Heaps
---@field table nim.codes.Table
---@field is_misere boolean
---@field huge_set integer[]?
---@field simpler table<integer, { heaps: nim.codes.Heaps, unit: integer }> By count of members.
local Heaps = {}
Heaps.__index = Heaps

---@param source nim.codes.Source
---@param is_misere boolean
---@param grounds integer? Of its answers, where the table is a theory of the game.
---@return nim.codes.Heaps
function Heaps.new(source, is_misere, grounds)
  local set = not source.all_but and source.amounts or {}
  return setmetatable({
    table = core.heap_table(source, is_misere, grounds),
    is_misere = is_misere,
    huge_set = (set[#set] or 0) > HUGE_AMOUNT and set or nil,
    simpler = {},
  }, Heaps)
end

---The values in normal play as they are if a period holds for ever.
---@param source nim.codes.Source
---@param period { preperiod: integer, period: integer, saltus: integer }
---@return nim.codes.Heaps
function Heaps.assuming(source, period)
  local heaps = Heaps.new(source, false)
  heaps.table:assume(period.preperiod, period.period, period.saltus)
  heaps.huge_set = nil
  return heaps
end

---@param set integer[]
---@param heap integer
---@return integer count Of the members that are at most the heap.
local function count_usable(set, heap)
  local low, high = 0, #set
  while low < high do
    local middle = (low + high + 1) // 2
    if set[middle] <= heap then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---The game of the first `count` members, counted in units of their greatest common divisor.
---@param count integer
---@return { heaps: nim.codes.Heaps, unit: integer }
function Heaps:simplify(count)
  local set = assert(self.huge_set)
  local unit = set[1]
  for index = 2, count do
    local other = set[index]
    while other > 0 do
      unit, other = other, unit % other
    end
  end
  -- With many members, the heaps between them would each get a table of their own.
  local is_sparse = count == #set or set[count + 1] // 2 > (set[count] or 0)
  if unit == 1 and (count == #set or not is_sparse) then
    return { heaps = self, unit = 1 }
  end
  local amounts = {}
  for index = 1, count do
    amounts[index] = set[index] // unit
  end
  return { heaps = Heaps.new({ amounts = amounts }, self.is_misere), unit = unit }
end

---The nim-value of a heap, if a simpler game gives it and the table does not have it yet.
---@param heap integer
---@return integer?
function Heaps:simpler_value(heap)
  if self.huge_set and heap > HUGE_AMOUNT and not self.table:lookup(heap) then
    local count = count_usable(self.huge_set, heap)
    local simpler = self.simpler[count] or self:simplify(count)
    self.simpler[count] = simpler
    if simpler.heaps ~= self then
      return simpler.heaps:value(heap // simpler.unit)
    end
  end
  return nil
end

---The nim-value of a heap, or an error that says why it is out of reach.
---@param heap integer
---@return integer
function Heaps:value(heap)
  return self.table:lookup(heap) or self:simpler_value(heap) or self.table:solve(heap)
end

---A line on where a heap's value comes from.
---@param heap integer
---@return string?
function Heaps:explain(heap)
  self:value(heap)
  local preperiod, period, saltus, _, theorem = self.table:proof()
  if not preperiod or heap < preperiod + period then
    return nil
  end
  local rounds = (heap - preperiod) // period
  local growth = saltus > 0 and (" and saltus %d"):format(saltus) or ""
  local gain = saltus > 0 and (" plus %d * %d"):format(rounds, saltus) or ""
  return ("from heap %d the values have period %d%s, "):format(preperiod, period, growth)
    .. ("proved by %s, so heap %d "):format(theorem, heap)
    .. ("has the value of heap %d%s"):format(heap - rounds * period, gain)
end

function Heaps:forget_simpler()
  for _, simpler in pairs(self.simpler) do
    simpler.heaps.table:forget()
  end
  self.simpler = {}
end

return Heaps
