-- Binary columns that add up to 0 modulo some number: Nim with modulus 2, Moore's Nim above that.
local columns = {}

---@param heaps integer[]
---@param bit integer
---@return integer
local function ones_in(heaps, bit)
  local ones = 0
  for _, heap in ipairs(heaps) do
    ones = ones + (heap & bit ~= 0 and 1 or 0)
  end
  return ones
end

---@param heaps integer[]
---@return integer
local function union(heaps)
  local bits = 0
  for _, heap in ipairs(heaps) do
    bits = bits | heap
  end
  return bits
end

---@param heaps integer[]
---@return integer
function columns.xor(heaps)
  local total = 0
  for index = 1, #heaps do
    total = total ~ heaps[index]
  end
  return total
end

---Whether no heap is above 1, which is where misère play differs.
---@param heaps integer[]
---@return boolean
function columns.are_small(heaps)
  return union(heaps) & ~1 == 0
end

---Whether each column adds up to 0.
---@param heaps integer[]
---@param modulus integer
---@return boolean
function columns.balance(heaps, modulus)
  local bits = union(heaps)
  while bits ~= 0 do
    local bit = bits & -bits
    if ones_in(heaps, bit) % modulus ~= 0 then
      return false
    end
    bits = bits ~ bit
  end
  return true
end

---Moore's move. From the top column down, a heap once lowered is free in all lower columns;
---when too few are free to fill a column, more heaps are lowered to empty it.
---@param heaps integer[]
---@param modulus integer
---@return integer[]
function columns.balanced(heaps, modulus)
  local result, free = { table.unpack(heaps) }, {}
  for place = 63, 0, -1 do
    local bit = 1 << place
    local excess = ones_in(result, bit) % modulus
    if excess > 0 and modulus - excess <= #free then
      for index = 1, modulus - excess do
        result[free[index]] = result[free[index]] | bit
      end
    else
      for index, heap in ipairs(result) do
        if excess > 0 and heap & bit ~= 0 then
          result[index], free[#free + 1], excess = heap & ~(bit | (bit - 1)), index, excess - 1
        end
      end
    end
  end
  return result
end

---The move into a misère ending: all large heaps fall to 1, then the excess of ones is removed.
---@param heaps integer[]
---@param modulus integer
---@return integer[]
function columns.misere_ending(heaps, modulus)
  local result, large, ones = {}, {}, {}
  for index, heap in ipairs(heaps) do
    result[index] = heap == 0 and 0 or 1
    if heap ~= 0 then
      table.insert(heap == 1 and ones or large, index)
    end
  end
  local order = table.move(ones, 1, #ones, #large + 1, large)
  for index = 1, math.min(#order, (#order - 1) % modulus) do
    result[order[index]] = 0
  end
  return result
end

return columns
