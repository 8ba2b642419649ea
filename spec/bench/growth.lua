-- Work that should grow no faster than its input, at one size and at ten times that. Each run is a
-- process of its own, so that its peak of memory can be read from Linux.
local measure = require "spec.bench.measure"

local PRELUDE = [[
  local nim, size = require "nim", %d
  local games = nim.games
  local function list(length, entry_at)
    local entries = {}
    for index = 1, length do entries[index] = entry_at(index) end
    return entries
  end
  local function field(format)
    local players = list(size, function(at) return nim.players.random { name = "p" .. at } end)
    local starts = { nim.position(3, 4, 5) }
    nim.tournament { players = players, starts = starts, format = format, rounds = 2, seed = 1 }
  end
  local function command(...)
    local path = os.tmpname()
    local file = assert(io.open(path, "w"))
    for _ = 1, size do file:write(math.random(100000), " ", math.random(100000), "\n") end
    file:close()
    assert(require "nimber" { "solve", "--file", path, ... } == 0)
    os.remove(path)
  end
  math.randomseed(1);
]]
local REPORT = [[
  print(("\n%s"):format(io.open("/proc/self/status"):read("a"):match("VmHWM:%s*(%d+)")))
]]

-- A name, the smaller size, and the work.
-- stylua: ignore
local CASES = {
  { "explain, Moore's Nim", 1000,
    "nim.moore(3)(size, size - 81, size - 162, size - 243, size - 324):explain()" },
  { "explain, Fibonacci Nim", 100000000000000000, "games.fibonacci(size):explain()" },
  { "solve --file, Wythoff pairs", 600, 'command("--game", "wythoff")' },
  { "players of a knockout", 512, 'field("knockout")' },
  { "players of a Swiss tournament", 600, 'field("swiss")' },
  { "players of a gauntlet", 600, 'field("gauntlet")' },
  { "random_move, stones of a row", 100000, "games.row(size):random_move()" },
  { "random_move, steps of a staircase", 5000,
    "games.staircase(list(size, function(step) return step % 7 end)):random_move()" },
  { "winning_moves, misere Kayles heaps", 3001,
    [[local heaps, count = list(size | 1, function() return 25 end), 0
      for _ in games.kayles:misere()(heaps):winning_moves() do count = count + 1 end
      assert(count >= size)]] },
  { "misere Kayles beside a Nim heap", 100000000000000000,
    "(games.kayles(size) + nim.position(1)):misere():winning_move()" },
}

local function cost(work, size)
  local script = PRELUDE:format(size) .. work .. "\n" .. REPORT
  local timing = measure.best_of({ ("%s -e '%s'"):format(arg[-1], script:gsub("'", [['\'']])) })
  return timing.wall, tonumber(timing.value:match("(%d+)%s*$")) / 1024
end

measure.heading("Growth of whole processes at ten times the size")
for _, case in ipairs(CASES) do
  local name, size, work = table.unpack(case)
  local seconds, megabytes = cost(work, size)
  local more_seconds, more_megabytes = cost(work, 10 * size)
  name = ("%s, from %s"):format(name, size < 1e9 and measure.number(size) or "10^17")
  local goal = { at_most = 25 }
  measure.row(name .. ": time", more_seconds / seconds, "x", goal, measure.seconds(more_seconds))
  local peak = measure.number(more_megabytes) .. " MB"
  measure.row(name .. ": memory", more_megabytes / megabytes, "x", { at_most = 12 }, peak)
end
