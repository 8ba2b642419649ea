-- The tree of guesses, alone: what it claims to be exact must be.
local GuessTree = require "nim.think.guess_tree"
local core = require "nim.core"
local effort = require "spec.support.effort"
local nim = require "nim"
local stream = require "nim.play.stream"

local games = nim.games

describe("a tree of guesses #slow", function()
  it("finds the outcome and a right move where the solver is given no time", function()
    local work_on, starved = core.work_on, true
    finally(function()
      core.work_on = work_on
    end)
    function core.work_on(task, seconds)
      if not starved or math.random(40) == 1 then
        return work_on(task, seconds)
      end
    end
    math.randomseed(3)
    for round = 1, effort(25, 400) do
      local size = math.random(2, 4)
      local twice = games.row(math.random(3))
      local position = ({
        nim.position(size, math.random(3)) + twice + twice,
        games.cram(2, size) + nim.position(math.random(2)),
        games.kayles:misere()(size, 2),
        games.chomp(size, 2),
      })[round % 4 + 1]
      starved = round % 3 > 0
      local tree = GuessTree.new(position, stream.new(round))
      local outcome = tree:grow(math.huge)
      assert.equal(position:outcome(), outcome, tostring(position))
      if outcome == "N" then
        assert.equal("P", position:play(tree:best_move()):outcome())
      end
    end
  end)

  it("does not trust equal parts of a user's game to cancel, since they may be drawn", function()
    local endless = nim.heap_game(function(to, n)
      to(n)
    end, { loopy = true })
    local far = nim.heap_game(function(to, n)
      to(n > 0 and n - 1 or endless(1))
    end)
    local tree = GuessTree.new(far(10000000, 10000000), stream.new(1))
    assert.is_nil(tree:grow(core.clock() + 1))
    assert.equal("D", far(5, 5):outcome())
  end)
end)

describe("the strong player", function()
  local strong = nim.players.strong

  it("is perfect, and certain, where it can solve", function()
    local player = strong({ seconds = 30 })
    for _, start in ipairs({ nim.position(1, 2, 4), games.cram(3, 2), games.kayles:misere()(5) }) do
      assert.same({}, { nim.refute(player, start, { allowance = 100 }) })
      assert.is_true(select(2, player.move(start, math.random)))
    end
    local move, is_certain = player.move(nim.position(2, 2))
    assert.same({ "move", true }, { nim.type(move), is_certain })
  end)

  it("holds a draw", function()
    local game = nim.heap_game(function(to, n)
      to.range(1, n > 1 and n or 0)
      to.range(0, n == 1 and 0 or -1)
    end, { loopy = true })
    assert.equal(game(2), game(2):play((strong({ seconds = 30 }).move(game(2), math.random))))
  end)

  it("guesses, and says so, where the solver refuses or would never end #slow", function()
    local wide = nim.heap_game(function(to, n)
      for left = n - 1, 0, -1 do
        to(tonumber(tostring(left)))
      end
    end)
    local before = nim.configure({ memory = nim.memory() + (8 << 20) })
    finally(function()
      nim.configure(before)
      games.cram:forget()
    end)
    for _, position in ipairs({
      games.cram(9, 9),
      games.officers(1000000000000000),
      games.chomp(30, 30, 29, 28, 20, 20, 20, 20, 20, 20, 19, 19, 19, 7),
      wide(1 << 60),
    }) do
      local move, is_certain = strong({ seconds = 0.05 }).move(position, math.random)
      assert.is_false(is_certain)
      assert.equal("position", nim.type(position:play(move)))
    end
  end)

  it("keeps to an allowance that is shorter than its own time #slow #native", function()
    local options = { allowance = 1, grading = false, max_moves = 2 }
    local game =
      nim.match(strong({ seconds = 1000 }), nim.players.random(), games.cram(9, 9), options)
    games.cram:forget()
    assert.same({ 2 }, { #game.moves, game.forfeit })
  end)

  it("passes on the error of a rule", function()
    local broken = nim.heap_game(function(to, n)
      to(assert(n > 3 and n - 1, "a broken rule"))
    end)
    assert.error_matches(function()
      strong({ seconds = 30 }).move(broken(9), math.random)
    end, "a broken rule")
  end)
end)
