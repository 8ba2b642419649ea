-- nim.encode and nim.decode. Random games are saved in spec/oracle/compare.lua.
local cjson = require "cjson"
local dkjson = require "dkjson"
local effort = require "spec.support.effort"
local fails = require "spec.support.fails"
local nim = require "nim"

local games, graphs = nim.games, nim.graphs

local ALL_BYTES = ""
for byte = 0, 255 do
  ALL_BYTES = ALL_BYTES .. string.char(byte)
end

local words = nim.string_game(function(to, word)
  return #word > 0 and to(word:sub(2))
end, { name = "words %41 \255" })
local steps = nim.tuple_game(function(to, a, ...)
  return a and to({ ... })
end, { name = "steps" })
local OWN = { words, steps }

-- cjson reads every number as a float, and writes 14 digits.
local function copies(value)
  local data = nim.encode(value)
  return {
    nim.decode(data, OWN),
    nim.decode(dkjson.decode(dkjson.encode(data)), OWN),
    nim.decode(cjson.decode(cjson.encode(data)), OWN),
  }
end

local function assert_survives(value)
  for _, copy in ipairs(copies(value)) do
    assert.equal(tostring(value), tostring(copy))
    if nim.type(value) then
      assert.equal(value, copy)
    else
      assert.same(value, copy)
    end
  end
end

local function starts()
  local list = {
    nim.bounded(3)(9),
    nim.moore(2)(3, 2, 2),
    nim.take_away(3)(12),
    nim.octal("0.3F")(9),
    nim.subtraction({ 2, math.maxinteger })(9),
    nim.all_but({})(5),
    nim.placement({ "xxx", "xx|x." })(3, 4),
    games.wythoff(4, 6),
    games.euclid(13, 5),
    games.staircase(1, 2, 3),
    games.chomp(3, 3, 2),
    games.cram(3, 3),
    games.kayles:misere()(7, 3),
    words(ALL_BYTES:sub(1, 5)) + steps(-1, math.mininteger) + nim.position(2),
  }
  for _, game in pairs(games) do
    list[#list + 1] = game.shape == "heap" and game(8, 5)
      or game.shape == "graph" and game(graphs.grid(2, 3))
      or (game == games.row or game == games.fibonacci) and game(9)
      or nil
  end
  return list
end

describe("saved data", function()
  it("holds the positions, moves and records of every game", function()
    for seed, start in ipairs(starts()) do
      local players = { nim.players.random({ name = "é\0" }), nim.players.random() }
      local game = nim.match(players[1], players[2], start, { seed = math.maxinteger - seed })
      assert_survives(game)
      for number, position in ipairs(select(2, nim.replay(game))) do
        assert_survives(position)
        assert_survives(game.moves[number] or position)
      end
    end
  end)

  it("holds 64-bit heaps, any bytes, and nothing", function()
    local huge = nim.position(math.maxinteger, (1 << 53) + 1, 0)
    for _, value in ipairs({
      huge,
      huge:winning_move(),
      words(ALL_BYTES, ""),
      steps({ {} }),
      nim.position(),
      nim.position():misere(),
      games.hackenbush({ { 1, 1 }, { 1, 2 }, { 1, 2 } }),
      games.node_kayles(nim.graph({ { 2, 5 }, vertices = 7 }):without(1, 7)),
    }) do
      assert_survives(value)
    end
    assert.is_nil(dkjson.encode(nim.encode(words(ALL_BYTES))):find("[^ -~]"))
  end)

  it("holds the games of a tournament, with forfeits", function()
    local cheat = { name = "cheat", move = error }
    local players = { cheat, nim.players.perfect(), nim.players.random() }
    for _, game in
      ipairs(nim.tournament({ players = players, starts = { nim.position(2, 3) } }).games)
    do
      assert_survives(game)
    end
  end)

  it("holds a history whose moves are in any form", function()
    local start = nim.position(3, 4)
    local history = { start = start, moves = { "2 from 1", { index = 2, to = nim.position(1) } } }
    assert.equal(nim.position(1, 1), (nim.replay(copies(history)[3])))
  end)

  it("finds a user's game under the name that it had", function()
    local data = nim.encode(steps(1, 2):misere())
    local other = nim.tuple_game(function() end)
    assert.equal(other(1, 2):misere(), nim.decode(data, { steps = other }))
    fails(function()
      nim.decode(data)
    end, "has the game 'steps'; pass it in")
    fails(function()
      nim.decode(data, { steps = words })
    end, "has the shape 'string'")
    fails(function()
      nim.encode(other(1) + nim.tuple_game(function() end)(1))
    end, "two different games are named 'game'")
  end)

  it("of version 1 opens", function()
    local file <close> = assert(io.open("spec/saved_version1.json"))
    local cases = assert(dkjson.decode(file:read("a")))
    assert.is_true(#cases >= 4)
    for _, case in ipairs(cases) do
      local value = nim.decode(case.data, OWN)
      assert.equal(case.text, (tostring(value):gsub("[\128-\255]", "?")))
      assert.same(case.data, nim.encode(value))
    end
  end)
end)

describe("bad saved data", function()
  local function record()
    local start = games.chomp(2, 2) + nim.bounded(2)(3) + games.node_kayles(graphs.path(2))
    return nim.encode(nim.match(nim.players.perfect(), nim.players.random(), start))
  end

  local function set(data, path, value)
    local holder, last = { data }, 1
    for key in path:gmatch("[^.]+") do
      holder, last = holder[last], tonumber(key) or key
    end
    holder[last] = value
    return data
  end

  it("is refused with the place and the cause", function()
    for _, case in ipairs({
      { "format", "other", "data.format must be 'nim'" },
      { "version", 2, "has version 2, and this release reads up to version 1" },
      { "type", "game", "data.type must be 'position', 'move' or 'record', got 'game'" },
      { "misere", 0, "data.misere must be true or false, got 0" },
      { "games.1.ready", "chess", "data.games[1].ready must be the name of a ready game" },
      { "games.2.maker", "configure", "data.games[2].maker must be a maker of games" },
      { "games.2.argument", "0", "data.games[2]: the limit of nim.bounded must be at least 1" },
      { "start.1.game", 9, "data.start[1].game must be the number of one of the games" },
      { "start.1.state", { "1", "2" }, "data.start[1]: the rows of chomp" },
      { "start.2.state", "9223372036854775808", "data.start[2].state must be a 64-bit integer" },
      { "start.2.state", 2.0 ^ 60, "data.start[2].state must be a 64-bit integer" },
      { "start.2.state", "-1", "data.start[2]: " },
      { "start.3.state.edges.1.2", 3, "data.start[3].state.edges[1] must be two of the vertices" },
      { "moves.1.index", 7, "data.moves[1]: " },
      { "moves.1.to", {}, "data.moves[1]: illegal move" },
      { "moves.x", 1, "must be a table, got nothing" },
      { "first", "100%", "data.first must be text in which each %" },
    }) do
      fails(function()
        nim.decode(set(record(), case[1], case[2]))
      end, case[3])
    end
    fails(function()
      nim.decode(dkjson.encode(record()))
    end, "read JSON text into one first")
    fails(function()
      nim.encode(games.nim)
    end, "takes a position, a move, or a record")
  end)

  it("cannot have code run, and is never anything but refused or legal", function()
    local trap = setmetatable(
      {},
      { __index = error, __len = error, __pairs = error, __call = error }
    )
    local values =
      { 0, -1, 1.5, 0 / 0, 1e300, "", "1", "nim", true, trap, error, { trap }, cjson.null }
    local function places(data, list)
      for key, value in pairs(data) do
        list[#list + 1] = { data, key }
        if type(value) == "table" then
          places(value, list)
        end
      end
      return list
    end
    local text = dkjson.encode(record())
    for number = 1, #places(dkjson.decode(text), {}) * effort(1, 20) do
      local data = dkjson.decode(text)
      local all = places(data, {})
      local place = all[number % #all + 1]
      place[1][place[2]] = values[math.random(#values + 1)]
      local is_read, result, kind = nim.try(nim.decode, data)
      if is_read then
        nim.replay(result)
      else
        assert.same({ "argument", "nim.decode: " }, { kind, result:match("nim%.decode: ") }, result)
      end
    end
  end)
end)
