-- Every public operation on a small input, by name. Each entry prepares games that have solved
-- nothing, and returns the call under test, which gives its answer as text or a number.
local nim = require "nim"
local rules = require "spec.faults.rules"

local games, fresh = nim.games, rules.fresh
local operations = {}

local function listed(iterator)
  local texts = {}
  for item, second in iterator do
    texts[#texts + 1] = tostring(item) .. " " .. tostring(second)
  end
  return table.concat(texts, "; ")
end

local function first_of_range(low)
  return low or 0.5
end

-- What is asked of each kind of position.
local QUESTIONS = {
  outcome = function(p)
    return p:outcome()
  end,
  winning_moves = function(p)
    return tostring(p:winning_move()) .. listed(p:winning_moves())
  end,
  moves = function(p)
    return listed(p:moves()) .. tostring(p:is_over())
  end,
  play = function(p)
    local move = p:random_move(first_of_range)
    return tostring(p:play(move)) .. tostring(p:play({ index = move.index, to = move.to }))
  end,
  think = function(p)
    local job = nim.think(p, { guess = 0 })
    repeat
    until job:step(0)
    return job:outcome() .. tostring(job:move())
  end,
  remoteness = function(p)
    return tostring(p:remoteness())
  end,
  explain = function(p)
    return p:explain()
  end,
  forms = function(p)
    local same = p:key() == p[1]:key() or p == p[1]
    return ("%s %s %d %s %s"):format(p, p:simplify(), #p:states(), p:game(1).name, same)
  end,
}

-- stylua: ignore
local POSITIONS = {
  nim = function() return nim.position(3, 4, 5) end,
  heaps = function() return rules.heaps()(9, 4) end,
  lines = function() return rules.lines()(4, 3) end,
  unordered = function() return rules.unordered()(3, 1, 2) end,
  strings = function() return rules.strings()("xxxxx") end,
  loopy = function() return rules.loopy()(5, 2) end,
  horizon = function() return rules.horizon()(6) end,
  result = function() return rules.result()(5, 0) end,
  opening = function() return rules.opening()(4) end,
  code = function() return fresh(games.kayles)(7, 2) end,
  hexadecimal = function() return fresh(nim.octal("0.3F"))(7) end,
  theories = function() return fresh(games.wythoff)(1, 3) + games.lasker(3) + nim.bounded(2)(4) end,
  misere = function() return (rules.heaps()(6) + rules.lines()(1, 2)):misere() end,
  misere_code = function() return fresh(games.kayles):misere()(5, 4) end,
  row = function() return fresh(games.row)("xxx.xx") end,
  moore = function() return fresh(nim.moore(2))(1, 2, 2) end,
  fibonacci = function() return fresh(games.fibonacci)(7) end,
  cram = function() return fresh(games.cram)("...|..#") end,
  chomp = function() return fresh(games.chomp)(3, 2, 2) end,
  node_kayles = function() return fresh(games.node_kayles)(nim.graphs.grid(2, 3)) end,
  graph_game = function()
    return nim.graph_game(require("spec.boards.support").node_kayles)("Cl")
  end,
}

for kind, make in pairs(POSITIONS) do
  for question, ask in pairs(QUESTIONS) do
    operations[kind .. " " .. question] = function()
      local position = make()
      return function()
        return ask(position)
      end
    end
  end
end

-- Adds an operation whose call gets the game that `make` gives.
local function on(make, name, call)
  operations[name] = function()
    local game = make()
    return function()
      return tostring(call(game))
    end
  end
end

local function built_in(make, argument)
  return function()
    return fresh(make(argument))
  end
end

local function nothing() end

local function players()
  local made = nim.players
  return {
    made.perfect(),
    made.random(),
    made.mcts({ playouts = 2 }),
    made.lookahead({ depth = 2 }),
  }
end

local function multiple_of_three(n)
  return n % 3 == 0
end

-- stylua: ignore start
on(nothing, "define", function() return rules.heaps()(3) + rules.lines()(1, 2) end)
on(nothing, "define codes", function() return nim.octal("4!.0[37]")(3) + nim.all_but({ 2 })(4) end)
on(nothing, "define families", function() return nim.moore(7)(1, 2) + nim.take_away(7)(9) end)
on(nothing, "take", function() return nim.position(3, "4"):take(2, 2) end)
on(nothing, "field", function() return nim.field.divide(12345, "18446744073709551615") end)
on(nothing, "configure", function() return nim.configure(nim.configure({})).threads end)
on(rules.heaps, "grundy", function(game) return game(40, 7):grundy() end)
on(rules.heaps, "misere grundy", function(game) return game:misere()(7, 2):grundy() end)
on(rules.loopy, "loopy grundy", function(game) return game(3):grundy() end)
on(rules.heaps, "genus", function(game) return game(7):genus() end)
on(rules.lines, "grid", function(game) return game:grid(9, 9):get(9, 8) end)
on(rules.heaps, "forget", function(game) return game(9):grundy(), game:forget() end)
on(rules.one_or_two, "observed period", function(game) return game:period({ limit = 60 }) end)
on(rules.one_or_two, "guess", function(game) return nim.guess(game, { upto = 60 })[1].text end)
on(rules.lines, "losing", function(game)
  return listed(nim.losing(game, { upto = 5, arity = 2 }))
end)
on(rules.heaps, "count", function(game) return nim.count(game, { upto = 9, arity = 3 }) end)
on(rules.one_or_two, "check", function(game)
  return nim.check(game, { losing = multiple_of_three }, { upto = 20 })
end)
on(rules.one_or_two, "assume", function(game)
  return game:assume({ losing = multiple_of_three })(1 << 60):winning_move()
end)
on(built_in(nim.octal, "0.77"), "period", function(game) return game:period() end)
on(built_in(nim.octal, "0.77"), "huge", function(game) return game(1 << 60):winning_move() end)
on(built_in(nim.all_but, { 2, 3 }), "saltus", function(game) return game:period() end)
on(built_in(nim.octal, "0.123"), "quotient", function(game) return game:quotient() end)
on(built_in(nim.octal, "0.123"), "by quotient", function(game)
  return game:misere()(1 << 60, 1000):winning_move()
end)
on(rules.heaps, "partial quotient", function(game) return game:quotient({ limit = 5 }) end)
on(rules.one_or_two, "refute", function(game) return #nim.refute(nim.players.greedy(), game(7)) end)
on(rules.one_or_two, "tournament", function(game)
  local result = nim.tournament({ players = players(), starts = { game(4) }, rounds = 1, seed = 1 })
  return result.standings
end)
on(rules.steps, "compile", function(game) return game:compiled() end)
on(rules.compiled(rules.steps), "batches", function(game) return game:grid(20, 20):get(20, 19) end)
on(rules.compiled(rules.steps), "unasked table", function(game) return game(90, 90):grundy() end)
on(rules.compiled(rules.looped_range), "loop as a range", function(game)
  return game:values(700)[700]
end)
on(rules.compiled(rules.looped_lines), "sieve", function(game)
  return nim.count(game, { upto = 70 })
end)
on(rules.one_or_two, "recognised", function(game) return game(1 << 60):winning_move() end)
on(rules.looped_range, "legality", function(game) return game(1 << 60):take(1 << 58) end)
on(rules.looped_range, "prove and verify", function(game)
  local theorem = assert(nim.prove(game, { numeration = 2 }))
  return theorem:dot() .. tostring(nim.verify(game, theorem:certificate()))
end)
on(rules.looped_range, "count by a theorem", function(game)
  return nim.count(game, { upto = 1 << 60, big = true })
end)
on(rules.heaps, "tally", function(game)
  return nim.tally(game, { total = 9, sorted = true }) + nim.tally(game, { upto = { 4, 9 } })
end)
on(rules.heaps, "repeats", function(game) return game(9):winning_moves({ repeats = true })() end)
on(rules.looped_range, "unasked theorem", function(game) return game(1 << 60):winning_move() end)
on(rules.labelled, "label", function(game) return game(9):winning_move().label end)
on(rules.labelled, "label of a huge move", function(game) return game(1 << 60):winning_move() end)
on(rules.twins, "coins as text", function(game) return game("THHTH"):play("2 5") end)
on(rules.twins, "tartan", function(game)
  return nim.tartan(game, game)({ 5, 4 }, { 3, 3 }):winning_move()
end)
-- stylua: ignore end

for name, make in pairs({
  rule = rules.heaps,
  sparse = built_in(nim.octal, "0.6"),
  wide = built_in(nim.octal, "0.[7]"),
  splits = built_in(nim.octal, "8?.0G"),
  list = built_in(nim.subtraction, { 2, 5, 7 }),
  predicate = built_in(nim.subtraction, multiple_of_three),
}) do
  on(make, "values of " .. name, function(game)
    local values = game:values(name == "sparse" and 5000 or name == "wide" and 300 or 40)
    return ("%d %d %d"):format(values:max(), values:counts()[0], values:totable()[30])
  end)
end

return operations
