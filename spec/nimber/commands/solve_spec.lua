local nim = require "nim"
local support = require "spec.nimber.support"

describe("nimber solve #slow", function()
  local function solve(arguments, input)
    return support.json_lines(support.output("nimber solve --json " .. arguments, input))
  end

  it("gives the outcome, the value and the move", function()
    local move = { index = 1, taken = 2, from = 3, to = { 1 } }
    move.text = tostring(nim.position(3, 4, 5):winning_move())
    assert.same(
      { { outcome = "N", grundy = 2, move = move, position = { 3, 4, 5 } } },
      solve "3 4 5"
    )
    assert.matches('"outcome":"P","grundy":0,"move":null', support.output "nimber solve 2 2 --json")
    assert.equal("N", solve("--misere 1 1")[1].outcome)
  end)

  it("keeps large numbers exact, in and out", function()
    local printed = support.output "nimber solve --json 10^18+1 1e18"
    assert.matches('"grundy":1,', printed)
    assert.matches('"position":[1000000000000000001,1000000000000000000]', printed, 1, true)
  end)

  it("lists all winning moves, and explains", function()
    assert.equal(2, #solve("--game bounded:3 --all 4 1")[1].moves)
    assert.equal(4, select(2, support.output("nimber solve --all 7 7 7"):gsub("\n", "")))
    local explained = support.output "nimber solve --explain 3 4 5"
    assert.matches(nim.position(3, 4, 5):explain(), explained, 1, true)
  end)

  it("gives the outcome where the value is out of reach", function()
    local answer = solve("--game wythoff --seconds 0.2 1e18 1e18")[1]
    assert.equal("P", nim.games.wythoff(answer.move.to[1]):outcome())
    assert.is_nil(answer.grundy)
    assert.equal(
      2,
      select(3, support.run "nimber solve --game wythoff --seconds 0.1 --grundy 1e18 1e18")
    )
  end)

  it("does not search again and again for values out of reach", function()
    local folder <close> = support.folder {
      ["rule.lua"] = [[return nim.heap_game(function(to, n)
        while n > 100 do io.stderr:write "searching\n" while true do end end
        if n > 0 then to(n - 1) end
      end, { theory = {
        losing = function(n) return n % 2 == 0 end,
        reach = function(to, _, n) to(n - 1) end,
      } })]],
    }
    local input = ("1001\n"):rep(50) .. "3\n"
    local printed, errors = folder:run("nimber solve --game rule.lua --file -", input)
    assert.matches("searching", errors)
    assert.is_true(select(2, errors:gsub("searching", "")) < 4) -- One run looks for a label.
    assert.matches("(3)  N: the player to move wins (nim-value 1)", printed, 1, true)
  end)

  it("solves the good lines of a file, and fails for a bad one", function()
    local folder <close> = support.folder { ["in.txt"] = "Heaps\n1 2\n1,000 3\n2 2\n" }
    for _, source in ipairs { "in.txt", "- < in.txt" } do
      local printed, errors, status = folder:run("nimber solve --json --file " .. source)
      local first, second = table.unpack(support.json_lines(printed))
      assert.same({ 2, "N", 4, "P" }, { first.line, first.outcome, second.line, second.outcome })
      assert.matches("line 1: 'Heaps': skipped", errors)
      assert.matches("line 3: '1,000 3'", errors)
      assert.equal(2, status)
    end
  end)

  it("reads UTF-16 from a pipe", function()
    local answers = solve("--file -", "\xFF\xFE" .. ("1 2\r\n3 3\r\n"):gsub(".", "%0\0"))
    assert.same({ { 1, 2 }, { 3, 3 } }, { answers[1].position, answers[2].position })
  end)
end)
