-- What a plot shows, before it is drawn as SVG or on the terminal.
local arguments = require "nim.arguments"
local core = require "nim.core"
local nim = require "nim"
local tabulate = require "nim.plot.tabulate"

local chart = {}

---@class nim.Axis
---@field label string
---@field low number
---@field high number
---@field origin integer? What is taken from each number before it is placed.

---@class nim.Chart
---@field kind "scatter"|"losing"|"values"
---@field title string
---@field x nim.Axis
---@field y nim.Axis
---@field points fun(visit: fun(x: integer, y: integer, value: integer?))

local REPORT_EVERY = 1 << 16
local LONGEST_AXIS = 1 << 32
local LARGEST_PLACE = 1 << 40 -- Floats cannot tell much larger neighbours apart.

---An axis on which each integer has a cell of its own.
---@param label string
---@param first integer
---@param last integer
---@return nim.Axis
local function integers(label, first, last)
  local origin = math.abs(first + 0.0) > LARGEST_PLACE and first or 0
  return {
    label = origin ~= 0 and ("%s - %d"):format(label, origin) or label,
    low = first - origin - 0.5,
    high = last - origin + 0.5,
    origin = origin,
  }
end

---@param noun string
---@param source nim.FamilySource
---@return string
local function title_of(noun, source)
  return nim.type(source) == "game" and ("%s of %s"):format(noun, source) or noun
end

---The nim-value of each heap.
---@param game nim.FamilySource
---@param bounds nim.CheckedBounds
---@param checkpoint string?
---@return nim.Chart
function chart.scatter(game, bounds, checkpoint)
  local values = tabulate.sequence(game, bounds, checkpoint)
  local function points(visit)
    local began = core.clock()
    for heap = bounds.from, bounds.upto do
      local value = values[heap]
      if value then
        visit(heap, value)
      end
      if heap % REPORT_EVERY == 0 then
        core.report("drawing", heap, bounds.upto, core.clock() - began)
      end
    end
  end
  local least, largest = math.maxinteger, 1
  points(function(_, value)
    least = value < least and value or least
    largest = value > largest and value or largest
  end)
  return {
    kind = "scatter",
    title = title_of("Nim-values", game),
    x = integers(nim.type(game) and "heap" or "n", bounds.from, bounds.upto),
    y = integers("nim-value", least > LARGEST_PLACE and least <= largest and least or 0, largest),
    points = points,
  }
end

---@param bounds nim.CheckedBounds
---@param value_at fun(a: integer, b: integer): integer?
---@param visit fun(a: integer, b: integer, value: integer): any
local function each_value(bounds, value_at, visit)
  local began = core.clock()
  for a = bounds.from, bounds.upto do
    core.report("drawing", a - bounds.from, bounds.upto - bounds.from, core.clock() - began)
    for b = bounds.sorted and a or bounds.from, bounds.upto do
      local value = value_at(a, b)
      if value then
        visit(a, b, value)
      end
    end
  end
end

---The P-positions of two heaps, or all their values.
---@param game nim.FamilySource
---@param bounds nim.CheckedBounds
---@param shows_values boolean?
---@return nim.Chart
function chart.map(game, bounds, shows_values)
  local function losing(visit)
    local value_at = tabulate.pairs_by_formula(game, bounds)
    if value_at then
      return each_value(bounds, value_at, function(a, b, value)
        return value == 0 and visit(a, b)
      end)
    end
    local within = { from = bounds.from, upto = bounds.upto, arity = 2, sorted = bounds.sorted }
    for a, b in nim.losing(game, within) do
      visit(a, b)
    end
  end
  local function values(visit)
    each_value(bounds, tabulate.pairs(game, bounds), visit)
  end
  return {
    kind = shows_values and "values" or "losing",
    title = title_of(shows_values and "Nim-values" or "P-positions", game),
    x = integers(nim.type(game) and "first heap" or "a", bounds.from, bounds.upto),
    y = integers(nim.type(game) and "second heap" or "b", bounds.from, bounds.upto),
    points = shows_values and values or losing,
  }
end

---@param source nim.FamilySource
---@param bounds table As nim.PlotBounds, with none of its numbers left out.
---@return nim.Chart
function chart.of(source, bounds)
  if bounds.upto - (bounds.from + 0.0) > LONGEST_AXIS then
    arguments.fail("over 2^32 numbers are too many for an axis; lower 'upto'")
  end
  local shown = bounds.arity == 2 and chart.map(source, bounds, bounds.values)
    or chart.scatter(source, bounds, bounds.checkpoint)
  shown.title = bounds.title or shown.title
  return shown
end

---@class nim.Raster The points of a chart, gathered into cells. Row 0 is the top.
---@field cells table<integer, integer> By row * columns + column: its points, or their least value.
---@field largest integer The most points in a cell, or the largest value.

---@param shown nim.Chart
---@param columns integer
---@param rows integer
---@return nim.Raster
function chart.raster(shown, columns, rows)
  local left, top = shown.x.low, shown.y.high
  local x_scale, y_scale = columns / (shown.x.high - left), rows / (top - shown.y.low)
  local cells, largest, floor = {}, 1, math.floor
  local x_origin, y_origin = shown.x.origin or 0, shown.y.origin or 0
  shown.points(function(x, y, value)
    local row, column =
      floor((top - (y - y_origin)) * y_scale), floor((x - x_origin - left) * x_scale)
    local cell = row * columns + column
    local entry = value or (cells[cell] or 0) + 1
    -- The least value keeps a P-position in sight.
    cells[cell] = value and math.min(value, cells[cell] or value) or entry
    largest = entry > largest and entry or largest
  end)
  return { cells = cells, largest = largest }
end

---How many integers an axis holds.
---@param axis nim.Axis
---@return integer
function chart.span(axis)
  return math.floor(axis.high - axis.low)
end

---Where a value lies along an axis, from 0 to 1.
---@param axis nim.Axis
---@param value number
---@return number
function chart.share(axis, value)
  return (value - axis.low) / (axis.high - axis.low)
end

---Round integers to mark on an axis.
---@param axis nim.Axis
---@param most integer
---@return integer[]
function chart.ticks(axis, most)
  local step, growth = 1, 0
  while (axis.high - axis.low) / step > most do
    -- 1, 2, 5, 10, 20, 50, ...
    step, growth = growth % 3 == 1 and step // 2 * 5 or step * 2, growth + 1
  end
  local ticks = {}
  for tick = math.ceil(axis.low / step) * step, math.floor(axis.high), step do
    ticks[#ticks + 1] = tick
  end
  return ticks
end

---A tick's number, short where that is still exact: 250, 200k, 3M.
---@param tick integer
---@return string
function chart.tick_text(tick)
  for _, unit in ipairs { { "G", 1000000000 }, { "M", 1000000 }, { "k", 1000 } } do
    if tick >= 10000 and tick % unit[2] == 0 then
      return tick // unit[2] .. unit[1]
    end
  end
  return tostring(tick)
end

return chart
