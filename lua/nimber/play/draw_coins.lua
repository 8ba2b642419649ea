-- A row or a grid of coins as a picture in text.
local style = require "nimber.write.style"
local text = require "nimber.write.text"

local MOST_ROWS = 38

---@param position nim.Position
---@return table<integer, table<integer, boolean>>? heads By row and column, if all are of one game.
---@return integer rows, integer columns
local function find_heads(position)
  local heads, rows, columns = {}, 0, 0
  for index, state in ipairs(position:states()) do
    if not position:game(index).coins or position:game(index) ~= position:game(1) then
      return nil, 0, 0
    end
    local row, column = table.unpack(type(state) == "table" and state or { 1, state })
    heads[row] = heads[row] or {}
    heads[row][column] = true
    rows, columns = math.max(rows, row), math.max(columns, column)
  end
  return heads, rows, columns
end

---Gives nil for any other position, and for one that does not fit.
---@param position nim.Position
---@param start nim.Position The board keeps its size.
---@param room integer
---@return string?
return function(position, start, room)
  local heads = find_heads(position)
  local start_heads, rows, columns = find_heads(start)
  local width = #tostring(columns) + 1
  if not (heads and start_heads) or columns == 0 or columns > room // width or rows > MOST_ROWS then
    return nil
  end
  local lines, is_grid = {}, start:game().coins == "grid"
  for row = 0, rows do
    local cells = { style.paint("faint", text.right(is_grid and row > 0 and row or "", 3)) }
    for column = 1, columns do
      local is_head = heads[row] and heads[row][column]
      local face = row == 0 and column or is_head and "H" or "T"
      cells[column + 1] = style.paint(face == "H" and "yellow" or "faint", text.right(face, width))
    end
    lines[row + 1] = table.concat(cells)
  end
  return table.concat(lines, "\n")
end
