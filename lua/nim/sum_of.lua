-- The sum of a list of positions. Adding them one by one would copy the sum each time.

---@param parts nim.Position[]
---@param first integer
---@param last integer
---@return nim.Position
local function sum_of(parts, first, last)
  if first == last then
    return parts[first]
  end
  local middle = (first + last) // 2
  return sum_of(parts, first, middle) + sum_of(parts, middle + 1, last)
end

---@param parts nim.Position[] At least one.
---@return nim.Position
return function(parts)
  return sum_of(parts, 1, #parts)
end
