-- Sets of places in a row of coins, as rising lists.
local text = require "nim.text"

local places = {}

-- Each coin that is turned to heads is a component, so a move can be too large to write down.
places.MOST_TURNED = 1 << 22

local SHORTEST_RUN = 7

---@param position nim.Position Of a row of coins.
---@return integer[]
function places.of_heads(position)
  local named, heads = position:states(), {}
  table.sort(named)
  for _, place in ipairs(named) do
    if place == heads[#heads] then
      heads[#heads] = nil
    elseif place ~= 0 then
      heads[#heads + 1] = place
    end
  end
  return heads
end

---@param move nim.Move In a row of coins.
---@return integer[]
function places.turned_by(move)
  local turned = places.of_heads(move.to)
  turned[#turned + 1] = move.from:state()
  return turned
end

---The rows and the columns in which some coins of a grid lie.
---@param cells integer[][]
---@return integer[] rows, integer[] columns
function places.spanned_by(cells)
  local sides = { {}, {} }
  for axis, side in ipairs(sides) do
    local is_listed = {}
    for _, cell in ipairs(cells) do
      if not is_listed[cell[axis]] then
        side[#side + 1], is_listed[cell[axis]] = cell[axis], true
      end
    end
    table.sort(side)
  end
  return sides[1], sides[2]
end

---The coins in some rows and columns, row by row.
---@param rows integer[]
---@param columns integer[]
---@return integer[][]
function places.product(rows, columns)
  local cells = {}
  for _, row in ipairs(rows) do
    for _, column in ipairs(columns) do
      cells[#cells + 1] = { row, column }
    end
  end
  return cells
end

---Such as "coin 3", "coins 1, 2 and 5" or "coins 1 to 8".
---@param noun string
---@param list integer[]
---@return string
function places.text(noun, list)
  if #list >= SHORTEST_RUN and list[#list] - list[1] == #list - 1 then
    return ("%ss %d to %d"):format(noun, list[1], list[#list])
  end
  return ("%s%s %s"):format(noun, #list > 1 and "s" or "", text.list(list))
end

return places
