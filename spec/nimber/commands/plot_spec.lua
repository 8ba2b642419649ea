local chart = require "nim.plot.chart"
local lom = require "lxp.lom"
local nim = require "nim"
local picture = require "nim.plot.picture"
local screen = require "nimber.write.screen"
local support = require "spec.nimber.support"

-- The points that the paths of dots draw, as "x y" in the units of the chart, in order.
local function dots(svg, shown)
  local width, height = svg:match '<rect width="(%d+)" height="(%d+)" fill="none"'
  local points = {}
  for data in svg:gmatch 'd="M0 0(m[^"]*)"' do
    local x, y = 0, 0
    for right, down in data:gmatch "m(%S+) (%d+)h0" do
      x, y = x + right, y + down
      local across = shown.x.low + (x + 0.5) / width * chart.span(shown.x)
      local up = shown.y.high - (y + 0.5) / height * chart.span(shown.y)
      points[#points + 1] = ("%d %d"):format(math.floor(across + 0.5), math.floor(up + 0.5))
    end
  end
  table.sort(points)
  return points
end

describe("a plot", function()
  local wythoff = chart.map(nim.games.wythoff, { from = 0, upto = 5, arity = 2 })

  it("puts each point in its place", function()
    local kayles = chart.scatter(nim.games.kayles, { from = 2, upto = 6, arity = 1 })
    assert.same({ "2 2", "3 3", "4 1", "5 4", "6 3" }, dots(picture(kayles), kayles))
    assert.same({ "0 0", "1 2", "2 1", "3 5", "5 3" }, dots(picture(wythoff), wythoff))
  end)

  it("from Lua is the command's #slow", function()
    local folder <close> = support.folder()
    folder:output "nimber plot --game wythoff --upto 20 --values --title Queens --output p.svg"
    local svg = nim.plot(nim.games.wythoff, { upto = 20, values = true, title = "Queens" })
    assert.equal(svg, folder:read "p.svg")
  end)

  it("asks for outcomes where the values are out of reach #slow", function()
    local game = nim.tuple_game(function(to, a, b)
      for _ = 1, math.maxinteger do
        to(a // 2, b // 2)
      end
    end, {
      theory = {
        losing = function(a, b)
          return a == b
        end,
      },
    })
    local shown = chart.map(game, { from = 0, upto = 2, arity = 2 })
    assert.same({ "0 0", "1 1", "2 2" }, dots(picture(shown), shown))
  end)

  it("is drawn in text too", function()
    local rows = screen(wythoff, 80, 24):gsub("\27%[%d+m", "")
    local expected = { "5 |       *", "4 |", "3 |           *", "2 |   *", "1 |     *", "0 | *" }
    assert.matches(table.concat(expected, "\n      "), rows, 1, true)
  end)

  it("has round ticks", function()
    assert.same({ 0, 20, 40, 60, 80, 100 }, chart.ticks({ low = -0.5, high = 100.5 }, 10))
    assert.same({ -50, 0, 50 }, chart.ticks({ low = -70, high = 80 }, 5))
    assert.same({ "2500", "200k", "3M" }, {
      chart.tick_text(2500),
      chart.tick_text(200000),
      chart.tick_text(3000000),
    })
  end)

  it("of a million scattered values is under 2 MB #soak", function()
    local axis = { label = "", low = -0.5, high = 999.5 }
    for _, kind in ipairs { "scatter", "values" } do
      math.randomseed(1)
      local function points(visit)
        for _ = 1, 1000000 do
          local value = kind == "values" and math.random(0, 99) or nil
          visit(math.random(0, 999), math.random(0, 999), value)
        end
      end
      local size = #picture { kind = kind, title = "", x = axis, y = axis, points = points }
      assert.is_true(size > 100000 and size < 2000000, size)
    end
  end)

  it("keeps a user's title as text #slow", function()
    local folder <close> = support.folder {
      ["rule.lua"] = [[return nim.heap_game(function() end, { name = "<script>&\"\1\xFF" })]],
    }
    for _, flags in ipairs { "", "--heaps 2", "--heaps 2 --values" } do
      folder:output("nimber plot --game rule.lua --upto 9 --output p.svg " .. flags)
      local title = lom.find_elem(assert(lom.parse(folder:read "p.svg")), "title")
      assert.matches(' of <script>&"\u{FFFD}\u{FFFD}', title[1], 1, true)
    end
  end)
end)
