-- nim.plot
local Family = require "nim.family"
local arguments = require "nim.arguments"
local chart = require "nim.plot.chart"
local core = require "nim.core"
local draw_chart = require "nim.plot.picture"
local draw_ratings = require "nim.plot.ratings"

---@class nim.PlotBounds
---@field upto integer The largest argument.
---@field from integer? The least; 0 by default.
---@field arity integer? 1 draws nim-values, and 2 a map of the P-positions.
---@field sorted boolean? On a map, keeps only the pairs that do not decrease.
---@field values boolean? On a map, shades every nim-value.
---@field title string?
---@field checkpoint string? As for `game:values`.

local OPTIONS = { values = "boolean", title = "string", checkpoint = "string" }

---@param source nim.FamilySource
---@param given table?
---@return string
local function draw_family(source, given)
  local family = Family.new(source, "nim.plot")
  local bounds = family:complete_bounds(Family.read_bounds(given, "nim.plot", OPTIONS), "nim.plot")
  if bounds.arity > 2 then
    arguments.fail("a plot has one or two arguments, not %d; give a function of two", bounds.arity)
  elseif given and given.checkpoint and not (bounds.arity == 1 and family:adds_heaps()) then
    arguments.fail("option 'checkpoint' of nim.plot is for the values of single heaps")
  end
  return draw_chart(chart.of(source, bounds))
end

---A picture as SVG text: the nim-values of a game or a function of one number, a map of one of two
---numbers, or the ratings in the result of a tournament.
---@param source nim.FamilySource|nim.Result
---@param bounds nim.PlotBounds?
---@return string
return function(source, bounds)
  if type(source) == "table" and type(source.standings) == "table" then
    local title = arguments.options(bounds, { title = "string" }, "nim.plot of a tournament").title
    return draw_ratings(source.standings, title or "Ratings")
  end
  return core.within_budget(draw_family, source, bounds)
end
