local fixtures = require "spec.play.fixtures"
local nim = require "nim"

local players = nim.players

local function run(options)
  options.players = options.players or { players.random(), players.perfect(), players.greedy() }
  options.starts = options.starts or { nim.position(3, 4, 5) }
  return nim.tournament(options)
end

local function transcript(result)
  local games = {}
  for number, game in ipairs(result.games) do
    games[number] = tostring(game)
  end
  return games
end

-- Player n always beats those with higher numbers: they resign to it.
local function ladder(order)
  local list, seated = {}, {}
  for index, strength in ipairs(order) do
    list[index] = {
      name = "p" .. strength,
      new_game = function()
        seated = { strength, seated[1] }
      end,
      move = function(position)
        return strength == math.min(seated[1], seated[2]) and position:moves()() or nil
      end,
    }
  end
  return list
end

local function column(result, field)
  local values = {}
  for rank, row in ipairs(result.standings) do
    values[rank] = row[field]
  end
  return values
end

describe("a tournament", function()
  it("has each pair play each start from both seats in each round", function()
    local starts = { nim.position(2, 3), nim.games.row(4):misere() }
    local result, counts, kinds = run { starts = starts, rounds = 3 }, {}, 0
    for number, game in ipairs(result.games) do
      local kind = table.concat({ game.first, game.second, game.start:key(), game.round }, " ")
      assert.same({ number }, { game.number, counts[kind] })
      counts[kind], kinds = true, kinds + 1
    end
    assert.same({ 36, 36 }, { kinds, result.played })
  end)

  it("has standings and a crosstable that agree with its games", function()
    local result = run { starts = fixtures.starts(), max_moves = 20 }
    for _, row in ipairs(result.standings) do
      local total = { wins = 0, losses = 0, draws = 0 }
      for opponent, tally in pairs(result.crosstable[row.name]) do
        local counted = { wins = 0, losses = 0, draws = 0 }
        for _, game in ipairs(result.games) do
          local seats = { [game.first] = true, [game.second] = true }
          if seats[row.name] and seats[opponent] then
            local kind = ({ [row.name] = "wins", [opponent] = "losses" })[game.winner] or "draws"
            counted[kind], total[kind] = counted[kind] + 1, total[kind] + 1
          end
        end
        assert.same(counted, tally)
      end
      assert.same(total, { wins = row.wins, losses = row.losses, draws = row.draws })
      assert.equal(row.wins + row.draws / 2, row.points)
      assert.is_true(row.elo_low < row.elo and row.elo < row.elo_high)
    end
    assert.is_true(result.standings[1].draws > 0)
    assert.same({ "perfect", 1.0 }, { result.standings[1].name, result.standings[1].conversion })
  end)

  it("prints aligned tables, whatever the names", function()
    local resigner = { name = "Zoë\n", move = error }
    local result = run { players = { resigner, players.greedy() }, starts = { nim.position(1, 2) } }
    local lines = {
      "#  player   games  wins  losses  draws  forfeits  blunders  converted   elo           95%",
      "1  greedy       2     2       0      0         0         1       100%  1723  1316 to 2131",
      "2  Zoë\\010      2     0       2      0         2         0         0%  1277   869 to 1684",
      "",
      "#  player     1    2",
      "1  greedy     .  2-0",
      "2  Zoë\\010  0-2    .",
    }
    assert.equal(table.concat(lines, "\n"), tostring(result))
  end)

  it("prints a crosstable with a dot for each pair that has not met", function()
    local result = run { format = "knockout", players = ladder { 1, 2, 3, 4 }, rounds = 5 }
    local lines = {
      "#  player     1     2     3     4",
      "1  p1         .  10-0  10-0     .",
      "2  p2      0-10     .     .  10-0",
      "3  p4      0-10     .     .     .",
      "4  p3         .  0-10     .     .",
    }
    assert.equal(table.concat(lines, "\n"), tostring(result.crosstable))
  end)

  it("depends on its seed alone, and leaves math.random alone", function()
    local function play(seed)
      return transcript(run {
        starts = function(rng)
          return nim.position(rng(9), rng(9))
        end,
        rounds = 3,
        seed = seed,
      })
    end
    math.randomseed(5)
    local next_draw = math.random(0)
    math.randomseed(5)
    local games = play(1)
    assert.equal(next_draw, math.random(0))
    assert.same(games, play(1))
    assert.are_not.same(games, play(2))
  end)

  it("has games that new players can play again alone #slow", function()
    local function cast()
      local list, by_name = {}, {}
      for _, kind in ipairs { "fallible", "mirror", "lookahead", "mcts", "q_learning" } do
        local options = { mcts = { playouts = 5 }, q_learning = { episodes = 10 } }
        table.insert(list, players[kind](options[kind]))
        by_name[list[#list].name] = list[#list]
      end
      return list, by_name
    end
    local starts = { nim.position(2, 3, 4), nim.position(2, 3) }
    for _, game in ipairs(run({ players = cast(), starts = starts, rounds = 2 }).games) do
      local _, fresh = cast()
      local again =
        nim.match(fresh[game.first], fresh[game.second], game.start, { seed = game.seed })
      assert.equal(tostring(game), tostring(again))
    end
  end)

  it("hands over each game, and keeps none without records #slow", function()
    local held = {}
    local function weigh(game)
      if game.number % 3000 == 0 then
        collectgarbage()
        collectgarbage()
        table.insert(held, collectgarbage("count") * 1024 + nim.memory())
      end
    end
    local result = run { rounds = 1000, records = false, on_game = weigh }
    assert.same({ {}, 6000 }, { result.games, result.played })
    assert.near(held[1], held[2], 10000)
  end)

  it("reports progress, and stops when that raises an error #slow", function()
    local report
    local settings = nim.configure {
      progress = function(progress)
        report = progress
        error("enough")
      end,
    }
    finally(function()
      nim.configure(settings)
    end)
    fixtures.refuses("enough", run, { rounds = 1000000, records = false })
    assert.same({ "tournament", 6000000 }, { report.task, report.total })
  end)

  it("names what is wrong with its options", function()
    local random, refuses = players.random(), fixtures.refuses
    refuses("at least two players, got 0", nim.tournament)
    refuses("at least two players, got 1", run, { players = { random } })
    refuses("duplicate player name 'random'", run, { players = { random, random } })
    refuses("player 2 must be a table", run, { players = { random, nil, players.greedy() } })
    refuses("call a built-in one", run, { players = { random, players.greedy } })
    refuses("the name of player 2", run, { players = { random, { move = random.move } } })
    refuses("'move' of player 2", run, { players = { random, { name = "idle" } } })
    refuses("needs starts", run, { starts = {} })
    refuses("start 1 must be a position, got number", run, { starts = { 3, 4, 5 } })
    refuses("the result of starts(rng) must be a position", run, { starts = type })
    refuses("unknown option 'round'", run, { round = 3 })
    refuses("unknown format 'league'", run, { format = "league" })
    refuses("rounds must be at least 1", run, { rounds = 0 })
    refuses("seed", run, { seed = 0.5 })
    refuses("allowance must be a positive number", run, { allowance = 0 / 0 })
    refuses("grading must be a positive number", run, { grading = -1 })
  end)
end)

describe("the format", function()
  it("gauntlet has the first player meet each of the others", function()
    local result = run { format = "gauntlet", players = ladder { 2, 3, 1, 4 }, rounds = 2 }
    assert.same({ 4, 12 }, { table.unpack(column(result, "games"), 1, 2) })
    assert.is_nil(result.crosstable.p1.p3)
  end)

  it("swiss pairs like with like, and finds the best", function()
    local result = run { format = "swiss", players = ladder { 5, 3, 8, 1, 7, 2, 6, 4 } }
    assert.same({ 6, 4, 4, 4, 2, 2, 2, 0 }, column(result, "wins"))
    assert.same({ "p1", "p8" }, { result.standings[1].name, result.standings[8].name })
  end)

  it("swiss shares out byes, and avoids rematches while it can", function()
    for rounds, most in pairs { [3] = 2, [14] = 6 } do
      local result =
        run { format = "swiss", players = ladder { 4, 2, 7, 1, 3, 6, 5 }, rounds = rounds }
      local games = column(result, "games")
      assert.equal(6 * rounds, result.played)
      assert.is_true(math.max(table.unpack(games)) - math.min(table.unpack(games)) <= 2)
      for _, opponents in pairs(result.crosstable) do
        for _, tally in pairs(opponents) do
          assert.is_true(tally.wins + tally.losses <= most)
        end
      end
    end
  end)

  it("knockout gives byes to the top seeds, and ranks by the stage reached", function()
    local result = run { format = "knockout", players = ladder { 2, 3, 4, 5, 1 }, rounds = 2 }
    assert.same({ "p1", "p3" }, { table.unpack(column(result, "name"), 1, 2) })
    assert.same({ 4, 3, 2, 2, 1 }, column(result, "stage"))
    assert.equal(16, result.played)
  end)

  it("knockout breaks a level tie by blunders, and then by seed", function()
    local function champion(list, start)
      local result = run { format = "knockout", players = list, starts = { start } }
      assert.same({ 1, 1 }, column(result, "wins"))
      return result.standings[1].name
    end
    local twins = { players.perfect { name = "z" }, players.perfect { name = "a" } }
    assert.equal("z", champion(twins, nim.position(3, 4)))
    -- From a heap of 2, one wins by taking both, and resigns when the other blunders by taking one.
    local greedy = players.greedy()
    local resigner = { name = "resigner" }
    function resigner.move(position)
      return position:state() == 2 and greedy.move(position) or nil
    end
    local timid = { name = "timid" }
    function timid.move(position)
      return { index = 1, to = nim.position(position:state() - 1) }
    end
    assert.equal("resigner", champion({ timid, resigner }, nim.position(2)))
  end)
end)
