local lom = require "lxp.lom"
local support = require "spec.nimber.support"

local NAME = '=SUM(1,2) <"&">'
local FILES = {
  ["league.lua"] = ([[
    return {
      players = { nim.players.random { name = %q }, nim.players.perfect() },
      starts = { nim.position(1) },
    }]]):format(NAME),
}

describe("nimber tournament #slow", function()
  it("prints JSON and draws the ratings, with names as text", function()
    local folder <close> = support.folder(FILES)
    local printed = folder:output "nimber tournament league.lua --rounds 3 --json --plot r.svg"
    local result = support.json_lines(printed)[1]
    assert.same({ wins = 3, losses = 3, draws = 0 }, result.crosstable.perfect[NAME])
    assert.is_true(result.standings[1].elo_low < result.standings[1].elo_high)
    assert.is_table(lom.parse(folder:read "r.svg"))
    assert.matches(">=SUM(1,2) &lt;&quot;&amp;&quot;&gt;<", folder:read "r.svg", 1, true)
  end)

  it("keeps apart in JSON two names that differ only in invalid UTF-8", function()
    local folder <close> = support.folder {
      ["league.lua"] = [[return {
        players = { nim.players.random { name = "a\xE9" }, nim.players.random { name = "a\xE8" } },
        starts = { nim.position(1) },
      }]],
    }
    local result = support.json_lines(folder:output "nimber tournament league.lua --json")[1]
    local first, second = result.standings[1].name, result.standings[2].name
    assert.same({ ["a\\xE9"] = true, ["a\\xE8"] = true }, { [first] = true, [second] = true })
    assert.equal(1, result.crosstable[first][second].wins)
    assert.equal(1, result.crosstable[second][first].wins)
  end)

  it("writes no formula into CSV", function()
    local folder <close> = support.folder(FILES)
    local printed = folder:output "nimber tournament league.lua --format csv"
    assert.matches("^rank,name,games,wins,", printed)
    assert.matches([[,"'=SUM(1,2) <""&"">",2,1,1,0,]], printed, 1, true)
  end)

  it("plays the starts as misère when asked", function()
    local folder <close> = support.folder {
      ["spy.lua"] = FILES["league.lua"]:gsub(
        "starts =",
        "on_game = function(game) print(game.winner == game.second) end, %0"
      ),
    }
    assert.matches("^false\nfalse\n.*perfect", folder:output "nimber tournament spy.lua")
    assert.matches("^true\ntrue\n", folder:output "nimber tournament spy.lua --misere")
  end)
end)
