local support = require "spec.nimber.support"

describe("nimber play, on a terminal #slow", function()
  it("draws, hints, asks again, undoes and finds the winner", function()
    support.converse(
      "nimber play 1 3",
      [[
      see "heap 2:  3"; see "o o o"; see "you> "
      type "take 9 from heap 1"; see "not a legal move"; see "you> "
      type "undo"; see "no move to undo"; see "you> "
      type "1 from 2"; see "strong: take 1 from heap 2"; see "(certain)"; see "you> "
      type "hint"; see "every move loses"; see "you> "
      type "undo"; see "heap 2:  3"; see "you> "
      type "hint"; see "Hint: take 2 from heap 2"; see "you> "
      type "2 from 2"; see "strong: "; see "you> "
      type "take 1"; see "You win."
      ends 0
    ]]
    )
  end)

  it("shows coins, and takes moves by their coins and by their labels", function()
    support.converse(
      "env NO_COLOR=1 nimber play --game mock_turtles THTH",
      [[see "T H T H"; see "you> "; type "2 4"; see "You win."; ends 0]]
    )
    support.converse(
      "env NO_COLOR=1 nimber play --game tartan:ruler,ruler TH/TH",
      [[see "2 T H"; see "you> "; type "rows 1 2 column 2"; see "You win."; ends 0]]
    )
    local folder <close> = support.folder {
      ["pie.lua"] = [[return nim.heap_game(function(to, n)
        for slices = 1, math.min(n, 2) do to.label("eat %d", slices) to(n - slices) end
      end)]],
    }
    folder:converse(
      "nimber play --game pie.lua 5",
      [[see "you> "; type "eat 1"; see "strong: eat 1"; see "you> "; type "quit"; ends 0]]
    )
  end)

  it("says when the opponent's move is a guess", function()
    support.converse(
      "nimber play --game cram 9x9 --against strong:seconds=0.05 --second",
      [[see "cover row"; see "(a guess)"; see "you> "; type "quit"; ends 0]]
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
    folder:converse("nimber play --second", [[see "strong: "; see "you> "; interrupt; dies SIGINT]])
  end)
end)
