-- A chart as lines of text.
local chart = require "nim.plot.chart"
local style = require "nimber.write.style"
local text = require "nimber.write.text"

local MARGIN = 8
local OTHER_LINES = 6
local SHADES = ".:-=+*#%@"

-- The bit of each dot in a Braille character, by row and column.
local BRAILLE = 0x2800
local BRAILLE_BITS = { { 1, 8 }, { 2, 16 }, { 4, 32 }, { 64, 128 } }

---@alias nimber.Painter fun(column: integer, row: integer): string

---Eight points to a character.
---@param shown nim.Chart
---@param columns integer
---@param rows integer
---@return nimber.Painter
local function braille(shown, columns, rows)
  local cells = chart.raster(shown, 2 * columns, 4 * rows).cells
  return function(column, row)
    local dots = 0
    for down, bits in ipairs(BRAILLE_BITS) do
      for across, bit in ipairs(bits) do
        local cell = (4 * row + down - 1) * 2 * columns + 2 * column + across - 1
        dots = dots | (cells[cell] and bit or 0)
      end
    end
    return dots == 0 and " " or utf8.char(BRAILLE + dots)
  end
end

---@param shown nim.Chart
---@param columns integer
---@param rows integer
---@return nimber.Painter
local function marks(shown, columns, rows)
  local cells = chart.raster(shown, columns, rows).cells
  return function(column, row)
    return cells[row * columns + column] and "*" or " "
  end
end

---Two characters to a cell, which makes it square.
---@param shown nim.Chart
---@param rows integer
---@return nimber.Painter painter
---@return string legend
local function shades(shown, rows)
  local raster = chart.raster(shown, rows, rows)
  local function paint(column, row)
    local value = raster.cells[row * rows + column // 2]
    if not value then
      return " "
    end
    local level = math.ceil(value / raster.largest * #SHADES)
    return value == 0 and "0" or SHADES:sub(level, level)
  end
  return paint, ("0 is P; %s rise to %d"):format(SHADES, raster.largest)
end

---@param axis nim.Axis
---@param columns integer
---@return string rule
---@return string numbers
local function x_axis(axis, columns)
  local rule, numbers = "", ""
  for _, tick in ipairs(chart.ticks(axis, math.max(columns // 9, 1))) do
    local column, label = math.floor(chart.share(axis, tick) * columns), chart.tick_text(tick)
    rule = rule .. ("-"):rep(column - #rule) .. "+"
    local start = MARGIN + 1 + column - #label // 2
    numbers = start > #numbers and text.left(numbers, start) .. label or numbers
  end
  return (" "):rep(MARGIN) .. "+" .. rule .. ("-"):rep(columns - #rule), numbers
end

---@param shown nim.Chart
---@param width integer Of the terminal.
---@param height integer
---@return string
return function(shown, width, height)
  local columns = math.max(width - MARGIN - 2, 10)
  local rows = math.min(math.max(height - OTHER_LINES, 8), chart.span(shown.y))
  if shown.kind ~= "scatter" then
    rows = math.min(rows, columns // 2)
    columns = 2 * rows
  end
  local paint, legend
  if shown.kind == "values" then
    paint, legend = shades(shown, rows)
  else
    local is_fine = chart.span(shown.x) > columns or chart.span(shown.y) > rows
    paint = (is_fine and style.has_unicode() and braille or marks)(shown, columns, rows)
  end
  local labels = {}
  for _, tick in ipairs(chart.ticks(shown.y, rows <= 10 and rows or rows // 2)) do
    labels[math.floor((1 - chart.share(shown.y, tick)) * rows)] = chart.tick_text(tick)
  end
  local lines = { style.paint("bold", text.printable(shown.title)), shown.y.label }
  for row = 0, rows - 1 do
    local characters = {}
    for column = 0, columns - 1 do
      characters[column + 1] = paint(column, row)
    end
    local points = style.paint("cyan", (table.concat(characters):gsub(" +$", "")))
    lines[#lines + 1] = text.right(labels[row] or "", MARGIN - 1) .. " |" .. points
  end
  local rule, numbers = x_axis(shown.x, columns)
  local label = text.right(shown.x.label, MARGIN + 1 + (columns + #shown.x.label) // 2)
  table.move({ rule, numbers, label, legend }, 1, 4, #lines + 1, lines)
  return table.concat(lines, "\n")
end
