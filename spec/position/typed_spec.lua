local fails = require "spec.support.fails"
local nim = require "nim"

local games, graphs = nim.games, nim.graphs

describe("a typed move", function()
  local function check(position, expected, lines)
    for _, line in ipairs(lines) do
      assert.same(expected, position:play(line):states(), line)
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
    assert.equal(nim.position(2, 2, 2), games.split_first(6):play("split 6 into 2 2 2"))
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
      local number = 0
      for each in position:moves() do
        number = number + 1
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
        nim.bounded(3)(5, 6):play(line)
      end, cause)
    end
  end)
end)

describe("a printed move", function()
  local BIG = 1000000000000

  local function assert_plays(position, move)
    assert.equal(tostring(position:play(move)), tostring(position:play(tostring(move))))
  end

  local function assert_all_play(position, draws)
    for _, whole in ipairs({ position, nim.position(2) + position + position }) do
      for _ = 1, draws do
        assert_plays(whole, whole:random_move())
      end
    end
  end

  it("is read in every ready game, at sizes with too many moves to list #slow", function()
    math.randomseed(1)
    local positions = {
      nim.position(BIG, BIG),
      nim.bounded(BIG // 2)(BIG),
      nim.moore(2)(BIG, BIG, 5),
      nim.take_away(3)(BIG),
      nim.octal("0.3F")(100000),
      nim.all_but({ 2, 3 })(BIG),
      nim.placement({ "xxx", "xx|x." })(70, 70),
      games.wythoff(BIG, BIG),
      games.euclid(BIG, 7),
      games.staircase(BIG, 3, BIG),
      games.chomp(BIG, BIG, 5),
      games.split_first(500),
      games.ruler(30000),
      games.row(30000),
      games.cram(110, 110),
      games.node_kayles(graphs.path(25000)),
      games.arc_kayles(graphs.path(25000)),
      games.hackenbush(graphs.cycle(25000)),
    }
    for name in ("fibonacci grundy half kayles lasker mock_turtles turnips"):gmatch("%S+") do
      positions[#positions + 1] = games[name](BIG)
    end
    for _, position in ipairs(positions) do
      assert_all_play(position, 2)
    end
  end)

  it("is read in a plain rule at any size, in the user's words too #slow", function()
    local function rule(to, a, b)
      for k = 1, a do
        to(a - k, b)
      end
      for k = 1, math.min(a, b) do
        to(a - k, b - k)
      end
    end
    local function describe(move)
      local before, after = move.from:state(), move.to:state()
      return ("%s by %d"):format(
        before[2] == after[2] and "left" or "diagonal",
        before[1] - after[1]
      )
    end
    local plain, worded = nim.tuple_game(rule), nim.tuple_game(rule, { describe = describe })
    assert.equal(plain(5, BIG), plain(BIG, BIG):play("move to (5, 1000000000000)"))
    assert.equal(worded(5, 5), worded(BIG, BIG):play("diagonal by 999999999995"))
    fails(function()
      plain(BIG, BIG):play("move to (5, 6)")
    end, "is not a legal move")
  end)

  it("means what the game's words say, and not what they might to others", function()
    local contrary = nim.heap_game(function(to, n)
      to.range(0, n - 1)
    end, {
      describe = function(move)
        return "take " .. move.to:state()
      end,
    })
    assert.equal(contrary(2), contrary(9):play("take 2"))
    assert.equal(contrary(BIG - 2), contrary(BIG):play("take " .. BIG - 2))
  end)

  it("keeps any bytes, and capitals", function()
    local words = nim.string_game(function(to, word)
      for _, other in ipairs(word == "" and { "a", "A", 'x"\n\0\255', " , ", "#1" } or {}) do
        to(other)
      end
    end)
    for move in words(""):moves() do
      assert_plays(words(""), move)
    end
  end)

  it("is refused if it fits two moves", function()
    local vague = nim.heap_game(function(to, n)
      to.range(0, n - 1)
    end, {
      describe = function()
        return "take some"
      end,
    })
    assert.equal(vague(0), vague(1):play("take some"))
    fails(function()
      vague(2):play("take some")
    end, "fits several moves")
    fails(function()
      vague(0):play("take some")
    end, "no move is left")
  end)
end)
