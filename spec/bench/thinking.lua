-- Jobs in steps of 4 ms against one call, and the strong player against MCTS at equal time.
local core = require "nim.core"
local measure = require "spec.bench.measure"
local nim = require "nim"
local questions = require "spec.bench.support.long_questions"

local STEP, RUNS = 0.004, 3

local function in_steps(position)
  local job, longest = nim.think(position), 0
  repeat
    local began = core.clock()
    local is_finished = job:step(STEP)
    longest = math.max(longest, core.clock() - began)
  until is_finished
  return longest, job:outcome()
end

measure.heading("A job in steps of 4 ms: its longest step, and its time against one call")
for _, question in ipairs(questions) do
  local position, longest, outcome = nil, {}, nil
  local function stepped()
    longest[#longest + 1], outcome = in_steps(position)
  end
  local function at_once()
    position:winning_move()
    assert(position:outcome() == outcome, question.name)
  end
  local function make()
    position = question.make(1)
  end
  local steps, call = measure.best_of({ stepped, at_once }, { before = make, runs = RUNS })
  position:game():forget()
  table.sort(longest)
  local worst = ("worst run %.1f ms"):format(1000 * longest[RUNS])
  measure.row(question.name, 1000 * longest[(RUNS + 1) // 2], "ms", { at_most = 12 }, worst)
  local times = measure.seconds(steps.wall) .. " vs " .. measure.seconds(call.wall)
  measure.row("  all steps", steps.wall / call.wall, "x", { at_most = 1.5 }, times)
end

local SECONDS, ROUNDS = 0.02, 20

-- Place a stone on a free cell; it also fills the four cells that touch it at a corner.
local diagonals = nim.string_game(function(to, board)
  local stride = board:find("|", 1, true)
  for cell in board:gmatch("()%.") do
    local cells = { board:byte(1, -1) }
    for _, offset in ipairs({ 0, -stride - 1, -stride + 1, stride - 1, stride + 1 }) do
      cells[cell + offset] = cells[cell + offset] == 46 and 35 or cells[cell + offset]
    end
    to(string.char(table.unpack(cells)))
  end
end, { name = "diagonals" })

local function bar(rows, columns)
  local lengths = {}
  for row = 1, rows do
    lengths[row] = columns - row // 2
  end
  return nim.games.chomp(lengths)
end

local BOARDS = {
  { "Cram 7 x 9", nim.games.cram(7, 9) },
  { "both trominoes on 9 x 10", nim.placement({ "xxx", "xx|x." })(9, 10) },
  { "Node Kayles 11 x 13", nim.games.node_kayles(nim.graphs.grid(11, 13)) },
  { "Chomp, 24 rows of up to 40", bar(24, 40) },
  { "a user's board, 8 x 9", diagonals(("."):rep(9):rep(8, "|")) },
}

measure.heading("The score of strong against mcts, at 20 ms a move, on boards too large to solve")
local points, played = 0, 0
for seed, board in ipairs(BOARDS) do
  local time = { seconds = SECONDS }
  local result = nim.tournament({
    players = { nim.players.strong(time), nim.players.mcts(time) },
    starts = { board[2] },
    rounds = ROUNDS,
    seed = seed,
    grading = false,
    records = false,
  })
  board[2]:game():forget()
  local own = result.standings[result.standings[1].name:find("^strong") and 1 or 2]
  assert(own.forfeits == 0, "the strong player has forfeited")
  points, played = points + own.points, played + own.games
  measure.row(board[1], 100 * own.points / own.games, "%", nil, own.games .. " games")
end
measure.row("all " .. played .. " games", 100 * points / played, "%", { at_least = 60 })
