-- The ratings of a tournament with their intervals, as SVG.
local Svg = require "nim.plot.svg"
local chart = require "nim.plot.chart"
local text = require "nim.safe_text"

local WIDTH, ROW_HEIGHT, RIGHT = 560, 32, 64
local LONGEST_NAME = 40
local COLOUR = "#1d4ed8"

---@param name string
---@return string
local function shortened(name)
  local shown = text.printable(name)
  local cut = text.width(shown) > LONGEST_NAME and utf8.offset(shown, LONGEST_NAME)
  return cut and shown:sub(1, cut - 1) .. "…" or shown
end

---@param standings { name: string, elo: number, elo_low: number, elo_high: number }[]
---@param title string
---@return string svg
return function(standings, title)
  local low, high, longest = math.huge, -math.huge, 0
  for _, row in ipairs(standings) do
    low, high = math.min(low, row.elo_low), math.max(high, row.elo_high)
    longest = math.max(longest, text.width(shortened(row.name)))
  end
  local room = (high - low) / 20 + 1
  local axis = { label = "Elo, with 95% intervals", low = low - room, high = high + room }
  local left = 24 + longest * Svg.LETTER_WIDTH
  local frame = { width = WIDTH, height = #standings * ROW_HEIGHT, left = left, right = RIGHT }
  local svg = Svg.new(title, frame)
  svg:x_axis(axis)
  for place, row in ipairs(standings) do
    local y = (place - 0.5) * ROW_HEIGHT
    local from, to = chart.share(axis, row.elo_low) * WIDTH, chart.share(axis, row.elo_high) * WIDTH
    local bar = '<path d="M%.1f %.1fv10m0-5H%.1fm0-5v10" fill="none" stroke="%s" stroke-width="2"/>'
    svg:add(bar, from, y - 5, to, COLOUR)
    local dot = '<circle cx="%.1f" cy="%.1f" r="5" fill="%s"/>'
    svg:add(dot, chart.share(axis, row.elo) * WIDTH, y, COLOUR)
    svg:text(-10, y + 4, shortened(row.name), 'text-anchor="end"')
    svg:text(WIDTH + 10, y + 4, tostring(math.floor(row.elo + 0.5)), "")
  end
  return svg:finish()
end
