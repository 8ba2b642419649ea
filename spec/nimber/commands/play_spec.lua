local move = require "nimber.play.move"
local nim = require "nim"
local support = require "spec.nimber.support"

local games = nim.games

describe("a typed move", function()
  local function check(position, expected, lines)
    for _, line in ipairs(lines) do
      assert.same(expected, move.play(position, line):states(), line)
    end
  end

  it("takes from a heap", function()
    check(nim.position(3, 4, 5), { 3, 4, 3 }, {
      "take 2 from heap 3",
      "2 from 3",
      "3 2",
      "Heap 3, take two.",
      "pile 3: 2",
      "heap 3 to 3",
      "3 -> 3",
      "5 -> 3",
      "take 2 from heap 3, leaving 3",
    })
    check(nim.position(3, 4), { 3, 0 }, { "all from 2", "take 4" })
    check(nim.position(0, 1000000000000000000), { 0, 1 }, { "10^18-1" })
  end)

  it("splits a heap", function()
    check(games.kayles(2, 7), { 2, 1, 4 }, { "heap 2 to 1 4", "split 7 into 1 and 4" })
    assert.equal(nim.position(2, 2, 2), move.play(games.split_first(6), "split 6 into 2 2 2"))
  end)

  it("changes a tuple", function()
    check(games.wythoff(7, 10), { { 4, 7 } }, { "take 3 from both", "to 4 7", "(4, 7)", "4 7" })
    check(games.wythoff(7, 10), { { 7, 4 } }, { "6 from 2", "take 6 from heap 2" })
    check(nim.moore(2)(3, 4, 5), { { 2, 4, 4 } }, { "take 1 from heaps 1 and 3" })
    check(games.fibonacci(17), games.fibonacci(13, 8):states(), { "take 4", "4" })
  end)

  it("names stones and cells", function()
    check(games.row(5), { "x..xx" }, { "2 3", "take stones 3 and 2", "x..xx" })
    check(games.cram "..|..", { ".#|.#" }, { "2 4" })
  end)

  it("may be any move as it is printed, or its number in the list", function()
    for _, position in ipairs { games.kayles(3, 5), games.row(4), games.chomp(3, 2) } do
      for number, each in ipairs(move.first(position, 20)) do
        check(position, position:play(each):states(), { tostring(each), "#" .. number })
      end
    end
  end)

  it("is refused where it is illegal or unclear", function()
    for line, cause in pairs {
      ["take 4 from heap 2"] = "not a legal move",
      ["take 0 from 1"] = "not a legal move",
      ["take 1 from heap 2, leaving 1"] = "not a legal move",
      ["take 1 from both"] = "not a legal move",
      ["1 from 3"] = "no heap 3",
      ["take 1"] = "say which",
      ["banana"] = "not understood",
    } do
      assert.error_matches(function()
        move.play(nim.bounded(3)(5, 6), line)
      end, cause)
    end
  end)
end)

describe("nimber play, on a terminal #slow", function()
  it("draws, hints, asks again, undoes and finds the winner", function()
    support.converse(
      "nimber play 1 3",
      [[
      see "heap 2:  3"; see "o o o"; see "you> "
      type "take 9 from heap 1"; see "not a legal move"; see "you> "
      type "undo"; see "no move to undo"; see "you> "
      type "1 from 2"; see "perfect: take 1 from heap 2"; see "you> "
      type "hint"; see "every move loses"; see "you> "
      type "undo"; see "heap 2:  3"; see "you> "
      type "hint"; see "Hint: take 2 from heap 2"; see "you> "
      type "2 from 2"; see "perfect: "; see "you> "
      type "take 1"; see "You win."
      ends 0
    ]]
    )
  end)

  it("lets two people play, in misère too", function()
    support.converse(
      "nimber play --game row 2 --against human --misere",
      [[
      see " x x"; see " 1 2"; see "player 1> "
      type "1"; see " . x"; see "player 2> "
      type "2"; see "player 1 wins."
      ends 0
    ]]
    )
  end)

  it("cancels a hint by Ctrl-C many times, and leaves by quit, Ctrl-D or Ctrl-C", function()
    local folder <close> = support.folder {
      ["slow.lua"] = [[
        local function losing() io.stderr:write "thinking\n"; while true do end end
        local function rule(to, n) to.range(0, n - 1) end
        return nim.heap_game(rule, { theory = { losing = losing } })]],
    }
    folder:converse(
      "nimber play --game slow.lua 9",
      [[
      for {set i 0} {$i < 5} {incr i} {
        see "you> "; type "hint"; see "thinking"; interrupt; see "interrupted"
      }
      see "you> "; type "quit"; ends 0
    ]]
    )
    folder:converse("nimber play", [[see "you> "; send "\004"; ends 0]])
    folder:converse(
      "nimber play --second",
      [[see "perfect: "; see "you> "; interrupt; dies SIGINT]]
    )
  end)
end)
