local complete = require "nimber.prompt.complete"
local help = require "nimber.prompt.help"
local make_scope = require "nimber.prompt.scope"
local nim = require "nim"
local show = require "nimber.prompt.show"
local support = require "spec.nimber.support"

describe("the prompt's", function()
  it("results are readable", function()
    assert.equal('{ 1, "a", [5] = true, x = { 2 } }', show { 1, "a", [5] = true, x = { 2 } })
    assert.equal("{ " .. tostring(nim.position(3)) .. " }", show { nim.position(3) })
    local cycle = {}
    cycle.inner = { outer = cycle }
    assert.matches("{...}", show(cycle), 1, true)
    assert.matches(
      "100, ... (900 more) }",
      show(table.move(nim.games.nim:values(1000), 1, 1000, 1, {})),
      1,
      true
    )
  end)

  it("completion knows games, fields and methods", function()
    local scope = make_scope()
    scope.p = nim.position(1)
    assert.same({ "wythoff" }, complete(scope, "", "wyt"))
    assert.same({ "nim.games.wythoff" }, complete(scope, "", "nim.games.wy"))
    assert.same({ "nim.tournament" }, complete(scope, "", "nim.tour"))
    assert.same({ "p:winning_move", "p:winning_moves" }, complete(scope, "", "p:win"))
    assert.same({ "kayles:values" }, complete(scope, "", "kayles:val"))
    assert.same({ "20):outcome" }, complete(scope, "kayles(", "20):outc"))
    assert.same({}, complete(scope, "", "missing.x"))
  end)

  it("help covers every public function and method", function()
    local scope = make_scope()
    scope.p, scope.values = nim.position(1), nim.games.nim:values(1)
    scope.job, scope.net = nim.think(scope.p), nim.graphs.path(2)
    local owners = "nim. nim.players. nim.graphs. nim.field. p: kayles: values: job: net:"
    for owner in owners:gmatch "%S+" do
      local names = complete(scope, "", owner)
      assert.is_true(#names >= 2, owner)
      for _, name in ipairs(names) do
        local value = load("return " .. name:gsub(":", "."), name, "t", scope)()
        if type(value) == "function" then
          assert.matches("^[^\n]*" .. name:match "[%w_]+$" .. "%(.*\n  %S+ ", help(value))
        end
      end
    end
  end)

  it("help finds a topic by its name", function()
    assert.equal(help(nim.position(1).outcome), help "outcome")
    assert.equal(help(nim.guess), help "nim.guess")
    assert.matches(nim.games.kayles.description, help "kayles", 1, true)
    assert.error_matches(function()
      help "outcom"
    end, "did you mean 'outcome'")
  end)
end)

describe("the prompt #slow", function()
  it("runs a script from a pipe, and fails if a line did", function()
    local script = "local p = position(1,\n 2)\nerror 'mine'\np:grundy(), nil\nif true then"
    local printed, errors, status = support.run("nimber", script)
    assert.same({ "3\tnil\n", 2 }, { printed, status })
    assert.matches("^input:1: mine\ninput:1: 'end' expected[^\n]*\n$", errors)
    assert.equal(
      "P\tN\n",
      support.output("nimber --misere --game 0.7", "kayles(1):outcome(), game():outcome()")
    )
  end)

  it("completes, remembers, and takes several lines", function()
    local folder <close> = support.folder()
    folder:converse(
      "nimber",
      [[
      see "nim> "; type "function twice(n)"; see "...> "; type "return 2 * n end"
      see "nim> "; type "p = wyt\t(twice(2), 7)"
      see "nim> "; type "p:outc\t() .. 6 * 7"; see "P42"
      see "nim> "; type "help(p.outcome)"; see "player to move"
      see "nim> "; type "\033\[200~local a = 100\rlocal b = 23\033\[201~"
      see "nim> "; type "a + b"; see "123"
      see "nim> "; type "111 * 111"; see "12321"
      see "nim> "; send "\004"; ends 0
    ]]
    )
    folder:converse("nimber", [[see "nim> "; type "\020"; see "12321"; type "quit"; ends 0]])
  end)

  it("reloads a rule after an edit", function()
    local folder <close> = support.folder { ["rule.lua"] = "return nim.bounded(2)" }
    folder:converse(
      "nimber --game rule.lua",
      [[
      see "nim> "; type "game:values(5)"; see "0 1 2 0 1 2"
      exec echo "return nim.bounded(" > rule.lua
      see "nim> "; type "reload"; see "rule.lua:"
      exec echo "return nim.bounded(3)" > rule.lua
      see "nim> "; type "reload"
      see "nim> "; type "game:values(5)"; see "0 1 2 3 0 1"
      see "nim> "; type "exit"; ends 0
    ]]
    )
  end)

  for reader, command in pairs { ["with"] = "nimber", without = "env TERM=dumb nimber" } do
    it("cancels by Ctrl-C any number of times, " .. reader .. " readline", function()
      support.converse(
        command,
        [[
        see "nim> "; interrupt
        see "nim> "; type "kept = 41"
        foreach work {{while true do end} {octal('0.007'):values(1e8)} {io.read()}} {
          for {set i 0} {$i < 4} {incr i} {
            see "nim> "; type "print(6 * 7) $work"; see "42"
            sleep 0.02; interrupt; see "interrupted"
          }
        }
        for {set i 0} {$i < 4} {incr i} {
          see "nim> "; type "if kept then"; see "...> "; send "dropped"; see "dropped"; interrupt
        }
        see "nim> "; type "print(6 * 7) while 1 do pcall(function() while 1 do end end) end"
        see "42"; sleep 0.1; interrupt; sleep 0.1; interrupt; see "interrupted"; sleep 0.3
        see "nim> "; type "kept + octal('0.007'):values(3):max() * 100"; see "141"
        see "nim> "; type "quit"; ends 0
      ]]
      )
    end)
  end
end)
