local nim = require "nim"
local support = require "spec.nimber.support"

local games, graphs = nim.games, nim.graphs

describe("nimber on boards and graphs #slow", function()
  local function solve(arguments, input)
    return support.json_lines(support.output("nimber solve --json " .. arguments, input))
  end

  it("solves what geng writes #native", function()
    local command = "nauty-geng -qh 5 | nimber solve --json --game node_kayles --file -"
    local answers = support.json_lines(support.output(command))
    assert.equal(34, #answers)
    for _, answer in ipairs(answers) do
      assert.equal(games.node_kayles(answer.position[1].graph6):grundy(), answer.grundy)
    end
  end)

  it("reads graphs in every form, as people save them", function()
    local fenced = nim.graph(("`"):rep(89)):graph6()
    local lines =
      { "\u{FEFF}graph name", "Bg", '"1-2, 2-3"  # a path', "", "path:3", ">Z 3 graphs", fenced }
    local answers = solve("--game node_kayles --file - 2> /dev/null", table.concat(lines, "\r\n"))
    local path = { { vertices = { 1, 2, 3 }, edges = { { 1, 2 }, { 2, 3 } }, graph6 = "Bg" } }
    assert.same(
      { path, path, path },
      { answers[1].position, answers[2].position, answers[3].position }
    )
    assert.equal(33, #answers[4].position[1].vertices)
    assert.same({ 2, 5, 7 }, solve("--game arc_kayles 2-5 7")[1].position[1].vertices)
  end)

  it("names a line that is no graph", function()
    local command = "nimber solve --game node_kayles --file - 2>&1 || true"
    local printed = support.output(command, "Dhcx\nBg\n1-2 x\ngrid:3\n")
    for _, cause in ipairs({ "1: .* 4 characters", "3: .* no edge", "4: .*grid:7,2" }) do
      assert.matches(cause, printed)
    end
  end)

  it("takes the size of a board, and pieces", function()
    assert.equal(4, solve("--game cram 3x6")[1].grundy)
    assert.equal(
      nim.placement({ "xxx" })(3, 4):grundy(),
      solve("--game placement:xxx 3x4")[1].grundy
    )
  end)

  it("plays by vertices and edges", function()
    for line, case in pairs({
      ["2"] = { games.node_kayles(graphs.path(5)), "4-5" },
      ["take vertex 3"] = { games.node_kayles(graphs.complete(3)), "" },
      ["3-2"] = { games.arc_kayles(graphs.path(5)), "1 4-5" },
      ["cut 3-2"] = { games.hackenbush(graphs.path(5)), "1-2" },
    }) do
      assert.equal(case[2], tostring(case[1]:play(line):state()))
    end
    assert.matches("2 .+%-%- 1 3", support.output("nimber play --game node_kayles path:3", "2\n"))
  end)
end)
