-- nim.plot and p:tree, as rsvg-convert and Graphviz draw them.
local fails = require "spec.support.fails"
local lom = require "lxp.lom"
local nim = require "nim"
local support = require "spec.nimber.support"

local games = nim.games
local HOSTILE = [[<b>&amp;"\N\]] .. "\n]; x -> y \1\255"
local HOSTILE_SHOWN = [[<b>&amp;"\N\]] .. "\n]; x -> y \u{FFFD}\u{FFFD}"

-- Gives the size of the picture, and a function from a point to its colour.
local function render(svg)
  local folder <close> = support.folder({ ["p.svg"] = svg })
  local pixels = folder:output("rsvg-convert p.svg > p.png && pngtopnm p.png | ppmtoppm")
  local width, height, first = pixels:match("^P6%s(%d+) (%d+)%s255%s()")
  return tonumber(width),
    tonumber(height),
    function(x, y)
      local place = first + 3 * (math.floor(y) * width + math.floor(x))
      return ("#%02x%02x%02x"):format(pixels:byte(place, place + 2))
    end
end

local function texts_in(node, list)
  for _, child in ipairs(node) do
    if type(child) == "table" then
      texts_in(child, list)
    elseif node.tag == "text" then
      list[#list + 1] = child
    end
  end
  return list
end

-- The text that Graphviz draws, and how many nodes and edges it has found.
local function lay_out(dot)
  local folder <close> = support.folder({ ["p.dot"] = dot })
  local svg, warnings, status = folder:run("dot -Tsvg p.dot")
  assert.same({ "", 0 }, { warnings, status })
  local nodes, edges =
    select(2, svg:gsub('class="node"', "")), select(2, svg:gsub('class="edge"', ""))
  return table.concat(texts_in(assert(lom.parse(svg)), {}), "\n"), nodes, edges
end

describe("nim.plot #slow", function()
  local LEFT, TOP, SIDE = 76, 46, 480

  local function assert_map(svg, cells, is_marked, colour)
    local width, height, colour_at = render(svg)
    assert.is_true(width > SIDE and height > SIDE)
    for a = 0, cells - 1 do
      for b = 0, cells - 1 do
        local seen =
          colour_at(LEFT + (a + 0.6) * SIDE / cells, TOP + SIDE - (b + 0.6) * SIDE / cells)
        assert.equal(is_marked(a, b), seen == colour, a .. " " .. b)
      end
    end
  end

  it("marks just the P-positions", function()
    local function loses(a, b)
      return games.wythoff(a, b):outcome() == "P"
    end
    assert_map(nim.plot(games.wythoff, { upto = 11 }), 12, loses, "#1d4ed8")
    assert_map(nim.plot(games.wythoff, { upto = 11, values = true }), 12, loses, "#dc2626")
  end)

  it("takes a function, which may skip points", function()
    local function boards(rows, columns)
      return rows <= columns and games.cram(rows, columns) or nil
    end
    local function loses(a, b)
      return a <= b and games.cram(a, b):outcome() == "P"
    end
    assert_map(nim.plot(boards, { upto = 4 }), 5, loses, "#1d4ed8")
    assert_map(nim.plot(boards, { upto = 4, values = true }), 5, loses, "#dc2626")
    assert.is_true(render(nim.plot(function(n)
      return n % 2 == 1 and games.kayles(n, 3) or nil
    end, { upto = 30 })) > 0)
  end)

  it("keeps names and titles as text", function()
    local named = nim.heap_game(function() end, { name = HOSTILE })
    local players = { nim.players.random({ name = HOSTILE }), nim.players.perfect() }
    for _, svg in ipairs({
      nim.plot(named, { upto = 3 }),
      nim.plot(games.nim, { upto = 3, arity = 2, title = HOSTILE }),
      nim.plot(nim.tournament({ players = players, starts = { nim.position(2, 3) } })),
    }) do
      assert.matches(HOSTILE_SHOWN, table.concat(texts_in(assert(lom.parse(svg)), {})), 1, true)
      assert.is_true(render(svg) > 0)
    end
  end)

  it("refuses what it cannot draw", function()
    for message, given in pairs({
      ["needs bounds with 'upto'"] = { games.nim },
      ["one or two arguments, not 3"] = { games.nim, { upto = 3, arity = 3 } },
      ["must be a game, or a function"] = { nim.position(1), { upto = 3 } },
      ["unknown option 'colour'"] = { games.nim, { upto = 3, colour = "red" } },
      ["too many"] = { games.nim, { upto = 1 << 40, arity = 2 } },
    }) do
      fails(function()
        nim.plot(given[1], given[2])
      end, message)
    end
  end)
end)

describe("p:tree #slow", function()
  it("draws each position once, with its value, and each move", function()
    local shown, nodes, edges = lay_out(nim.position(1, 2):tree())
    assert.same({ 5, 8 }, { nodes, edges })
    for _, text in ipairs({ "nim(1, 2)\nN, value 3", "nim(1, 1)\nP", "take 2 from heap 2" }) do
      assert.matches(text, shown, 1, true)
    end
  end)

  it("stops at a depth, or where the picture would be too large", function()
    assert.same({ 1, 0 }, { select(2, lay_out(nim.position(1 << 60):tree(0))) })
    assert.same({ 4, 3 }, { select(2, lay_out(nim.position(1, 2):tree(1))) })
    assert.is_true(select(3, lay_out(games.wythoff(6, 9):tree())) <= 150)
    fails(function()
      nim.position(1 << 60):tree()
    end, "too many to draw")
  end)

  it("draws cycles, infinite values and the horizon", function()
    local loop = nim.heap_game(function(to, n)
      return n > 0 and (to(n) or to(n - 1))
    end, { loopy = true })
    local shown, nodes, edges = lay_out(loop(2):tree())
    assert.same({ 3, 4 }, { nodes, edges })
    assert.matches("D, value ∞\n.*N, value ∞_{0}", shown)
    local endless = nim.heap_game(function(to, n)
      to(n + 1)
    end, {
      horizon = function(n)
        return n > 5
      end,
    })
    assert.matches("beyond the horizon", (lay_out(endless(1):tree(2))))
  end)

  it("keeps names and moves as text", function()
    local game = nim.heap_game(function(to, n)
      return n > 0 and to(0)
    end, {
      name = HOSTILE,
      describe = function()
        return HOSTILE
      end,
    })
    local shown, nodes, edges = lay_out(game(1):tree())
    assert.same({ 2, 1 }, { nodes, edges })
    assert.equal(3, select(2, shown:gsub(HOSTILE_SHOWN:gsub("%p", "%%%0"), "")))
  end)
end)
