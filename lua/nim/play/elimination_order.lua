-- The order in which Gaussian elimination keeps a symmetric matrix sparse: always a shortest row
-- next. Eliminating a row links all the rows that it is linked to.
local sorted_keys = require "nim.sorted_keys"

---@param set table<integer, true>
---@param members integer[]
---@param excluded integer
---@return integer added
local function add_all(set, members, excluded)
  local added = 0
  for index = 1, #members do
    local member = members[index]
    if not set[member] and member ~= excluded then
      set[member], added = true, added + 1
    end
  end
  return added
end

---@param size integer
---@param links { one: integer, other: integer }[] The entries off the diagonal.
---@return integer[] order
---@return integer[][] columns For each row, those that it is linked to when its turn comes.
return function(size, links)
  local linked, lengths, by_length, shortest = {}, {}, {}, 0
  -- A row stays filed under its old lengths too, and is passed over there.
  local function file(row, length)
    lengths[row], shortest = length, math.min(shortest, length)
    table.insert(by_length[length], row)
  end

  for row = 1, size do
    linked[row], by_length[row - 1] = {}, {}
  end
  for _, link in ipairs(links) do
    linked[link.one][link.other], linked[link.other][link.one] = true, true
  end
  for row = 1, size do
    file(row, #sorted_keys(linked[row]))
  end

  local order, columns = {}, {}
  while #order < size do
    local row = table.remove(by_length[shortest])
    if not row then
      shortest = shortest + 1
    elseif lengths[row] == shortest then
      order[#order + 1], columns[row] = row, sorted_keys(linked[row])
      lengths[row], linked[row] = nil, nil
      for _, other in ipairs(columns[row]) do
        linked[other][row] = nil
        file(other, lengths[other] - 1 + add_all(linked[other], columns[row], other))
      end
    end
  end
  return order, columns
end
