-- A chart as SVG. Points are gathered into pixels, which bounds the size of the file.
local Svg = require "nim.plot.svg"
local chart = require "nim.plot.chart"

local SCATTER_WIDTH, SCATTER_HEIGHT, MAP_SIDE = 700, 380, 480
local LEFT, RIGHT, LEGEND = 76, 30, 70

-- From few points in a pixel to many, and from low values to high.
local DENSITIES = { "#93c5fd", "#60a5fa", "#2563eb", "#1e40af", "#0f172a" }
local PLAIN_DOT = "#1d4ed8"
local ZERO = "#dc2626"
local LIGHTEST, DARKEST, VALUE_SHADES = { 232, 244, 253 }, { 8, 40, 100 }, 24

---One path for the cells of each colour, in rows. A run of cells is one stroke.
---@param raster nim.Raster
---@param columns integer
---@param rows integer
---@param colour_of fun(entry: number): string
---@param length 0|1 Of a lone cell's stroke: 0 makes a dot and 1 a square.
---@return { colour: string, data: string[] }[]
local function strokes(raster, columns, rows, colour_of, length)
  local paths, by_colour = {}, {}
  for row = 0, rows - 1 do
    local column = 0
    while column < columns do
      local entry, run = raster.cells[row * columns + column], 1
      if entry then
        local colour = colour_of(entry)
        while column + run < columns do
          local following = raster.cells[row * columns + column + run]
          if not following or colour_of(following) ~= colour then
            break
          end
          run = run + 1
        end
        local path = by_colour[colour]
        if not path then
          path = { colour = colour, data = { "M0 0" }, x = 0, y = 0 }
          by_colour[colour], paths[#paths + 1] = path, path
        end
        local stroke = run - 1 + length
        path.data[#path.data + 1] = ("m%d %dh%d"):format(column - path.x, row - path.y, stroke)
        path.x, path.y = column + stroke, row
      end
      column = column + run
    end
  end
  return paths
end

---@param svg nim.Svg
---@param attributes string
---@param paths { colour: string, data: string[] }[]
local function add_paths(svg, attributes, paths)
  svg:add('<g fill="none" %s>', attributes)
  for _, path in ipairs(paths) do
    svg:add('<path stroke="%s" d="%s"/>', path.colour, table.concat(path.data))
  end
  svg:add "</g>"
end

---@param svg nim.Svg
---@param shown nim.Chart
local function add_dots(svg, shown)
  local raster, spacing =
    chart.raster(shown, svg.width, svg.height), svg.width / chart.span(shown.x)
  local is_crowded = shown.kind == "scatter" and raster.largest >= 8
  local paths = strokes(raster, svg.width, svg.height, function(count)
    local share = is_crowded and math.log(count, raster.largest)
    return share and DENSITIES[1 + math.floor(share * (#DENSITIES - 0.01))] or PLAIN_DOT
  end, 0)
  local size = math.max(0.85 * spacing, 2.5)
  if shown.kind == "scatter" then
    size = math.min(7, math.max(1.3, 4.5 * spacing ^ 0.3))
  end
  local look = 'transform="translate(.5 .5)" stroke-linecap="round" stroke-width="%.1f"'
  add_paths(svg, look:format(size), paths)
end

---@param share number
---@return string
local function shade(share)
  local parts = {}
  for index, light in ipairs(LIGHTEST) do
    parts[index] = math.floor(light + (DARKEST[index] - light) * share)
  end
  return ("#%02x%02x%02x"):format(table.unpack(parts))
end

---@param svg nim.Svg
---@param shown nim.Chart
local function add_values(svg, shown)
  local side = math.min(chart.span(shown.x), svg.width)
  local raster, shades = chart.raster(shown, side, side), {}
  for level = 0, VALUE_SHADES do
    shades[level] = shade(level / VALUE_SHADES)
  end
  local function colour_of(value)
    return value == 0 and ZERO or shades[math.floor(value / raster.largest * VALUE_SHADES)]
  end
  local look = 'transform="scale(%d) translate(0 .5)" shape-rendering="crispEdges"'
  add_paths(svg, look:format(svg.width // side), strokes(raster, side, side, colour_of, 1))

  local top, steps = raster.largest, math.min(raster.largest, VALUE_SHADES)
  local step_height = svg.height // 2 // (steps + 1)
  for step = 0, steps do
    local box = '<rect x="%d" y="%d" width="14" height="%d" fill="%s"/>'
    local colour = colour_of(raster.largest * step / steps)
    svg:add(box, svg.width + 16, (steps - step) * step_height, step_height, colour)
  end
  svg:text(svg.width + 36, step_height / 2 + 4, chart.tick_text(top), "")
  svg:text(svg.width + 36, (steps + 0.5) * step_height + 4, "0", "")
end

---@param shown nim.Chart
---@return string svg
return function(shown)
  local frame = { width = SCATTER_WIDTH, height = SCATTER_HEIGHT, left = LEFT, right = RIGHT }
  if shown.kind ~= "scatter" then
    -- Whole pixels for each cell keep a regular pattern regular.
    local cells = math.min(chart.span(shown.x), MAP_SIDE)
    frame.width = MAP_SIDE // cells * cells
    frame.height = frame.width
    frame.right = shown.kind == "values" and RIGHT + LEGEND or RIGHT
  end
  local svg = Svg.new(shown.title, frame)
  svg:x_axis(shown.x)
  svg:y_axis(shown.y, LEFT)
  if shown.kind == "values" then
    add_values(svg, shown)
  else
    add_dots(svg, shown)
  end
  return svg:finish()
end
