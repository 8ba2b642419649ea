-- An SVG picture with a title, a frame and axes.
local chart = require "nim.plot.chart"
local text = require "nim.safe_text"

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }
local TOP, BOTTOM = 46, 54
local TICK_SPACING = 60

---@class nim.Svg Its origin is the top left corner of the frame.
---@field width integer The frame's.
---@field height integer
---@field private parts string[]
local Svg = { INK = "#1f2937", LETTER_WIDTH = 8 }
Svg.__index = Svg

---@param words string
---@return string
local function escape(words)
  return (text.printable(words):gsub('[&<>"]', ENTITIES))
end

---@param title string
---@param frame { width: integer, height: integer, left: integer, right: integer } With its margins.
---@return nim.Svg
function Svg.new(title, frame)
  local svg = setmetatable({ width = frame.width, height = frame.height, parts = {} }, Svg)
  local width, height = frame.left + frame.width + frame.right, TOP + frame.height + BOTTOM
  svg:add('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d"', width, height)
  svg:add(' viewBox="0 0 %d %d" font-family="sans-serif" font-size="13">', width, height)
  svg:add("<title>%s</title>", escape(title))
  svg:add('<rect width="%d" height="%d" fill="white"/>', width, height)
  svg:add('<g transform="translate(%d %d)" fill="%s">', frame.left, TOP, Svg.INK)
  local size = math.min(17, 1.6 * frame.width / math.max(text.width(title), 1))
  local look = ('text-anchor="middle" font-size="%.1f" font-weight="bold"'):format(size)
  svg:text(frame.width / 2, -18, title, look)
  return svg
end

---@param format string
---@param ... any
function Svg:add(format, ...)
  self.parts[#self.parts + 1] = format:format(...)
end

---@param x number
---@param y number
---@param words string
---@param attributes string
function Svg:text(x, y, words, attributes)
  self:add('<text x="%.1f" y="%.1f" %s>%s</text>', x, y, attributes, escape(words))
end

---@param axis nim.Axis
function Svg:x_axis(axis)
  for _, tick in ipairs(chart.ticks(axis, self.width // TICK_SPACING)) do
    local x = chart.share(axis, tick) * self.width
    self:add('<path d="M%.1f 0V%d" stroke="#e5e7eb"/>', x, self.height + 5)
    self:text(x, self.height + 20, chart.tick_text(tick), 'text-anchor="middle"')
  end
  self:text(self.width / 2, self.height + 42, axis.label, 'text-anchor="middle"')
end

---@param axis nim.Axis
---@param margin integer
function Svg:y_axis(axis, margin)
  for _, tick in ipairs(chart.ticks(axis, self.height * 3 // 2 // TICK_SPACING)) do
    local y = (1 - chart.share(axis, tick)) * self.height
    self:add('<path d="M-5 %.1fH%d" stroke="#e5e7eb"/>', y, self.width)
    self:text(-9, y + 4, chart.tick_text(tick), 'text-anchor="end"')
  end
  self:text(
    -self.height / 2,
    20 - margin,
    axis.label,
    'text-anchor="middle" transform="rotate(-90)"'
  )
end

---@return string
function Svg:finish()
  self:add('<rect width="%d" height="%d" fill="none" stroke="#9ca3af"/>', self.width, self.height)
  self:add "</g></svg>\n"
  return table.concat(self.parts, "\n")
end

return Svg
