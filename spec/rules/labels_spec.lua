-- to.label
local fails = require "spec.support.fails"
local nim = require "nim"

local HUGE = 1000000000000000000

-- Sylver coinage: the state is the numbers that are left to name.
local sylver = nim.tuple_game(function(to, ...)
  local is_left = {}
  for _, number in ipairs({ ... }) do
    is_left[number] = true
  end
  for _, named in ipairs({ ... }) do
    local after, is_kept = {}, {}
    for _, number in ipairs({ ... }) do
      local rest = number - named
      is_kept[number] = rest < 0 or is_left[rest] and is_kept[rest]
      after[#after + 1] = is_kept[number] and number or nil
    end
    if named > 1 then
      to.label("name %d", named)
      to(after)
    end
  end
end)

local function queen(to, a, b)
  for k = 1, a do
    to.label("west %d", k)
    to(a - k, b)
  end
  for k = 1, b do
    to.label("south " .. k)
    to(a, b - k)
  end
  for k = 1, math.min(a, b) do
    to.label("%s by %d", k % 2 == 0 and "slide" or "glide", k)
    to(a - k, b - k)
  end
end

local function queen_label(move)
  local before, after = move.from:state(), move.to:state()
  local west, south = before[1] - after[1], before[2] - after[2]
  return south == 0 and "west " .. west
    or west == 0 and "south " .. south
    or (west % 2 == 0 and "slide by " or "glide by ") .. west
end

describe("a label", function()
  it("shows wherever a move does", function()
    local position = sylver(1, 2, 3, 6, 7, 11)
    local move = position:winning_move()
    assert.same({ "name 11", "name 11" }, { move.label, tostring(move) })
    assert.equal(sylver(1, 2, 3, 6, 7), position:play("name 11"))
    assert.equal(sylver(1, 2, 3, 6, 7), position:play("Name  11"))
    assert.matches("Winning move: name 11.", position:explain(), 1, true)
    assert.matches('label="name 11"', position:tree(1), 1, true)
    local game = nim.match(nim.players.perfect(), nim.players.random(), position, { seed = 1 })
    assert.matches("name 11", tostring(game))
    assert.equal("name 11", tostring(nim.decode(nim.encode(move), { sylver })))
    assert.equal("in component 2, name 11", tostring((nim.position(0) + position):winning_move()))
  end)

  it("is that of its own move, whether the rule is compiled or not", function()
    for _, compiles in ipairs({ false, true }) do
      local game = nim.tuple_game(queen)
      assert.is_true(not compiles or game:compiled())
      local position, count = game(40, 23), 0
      for move in position:moves() do
        assert.equal(queen_label(move), tostring(move))
        assert.equal(move.to, position:play(move.label))
        count = count + 1
      end
      assert.equal(40 + 23 + 23, count)
    end
  end)

  it("keeps no rule from being proved, and is found at any size #slow", function()
    local game = nim.tuple_game(queen)
    assert.truthy(nim.prove(game))
    for _, position in ipairs({
      game(HUGE, 5),
      game(HUGE, HUGE + 7),
      game(7, HUGE),
      game(100000, 5),
    }) do
      local move = position:winning_move()
      assert.equal(queen_label(move), tostring(move))
      assert.equal("P", position:play(tostring(move)):outcome())
    end
  end)

  it("is for the next move alone", function()
    local game = nim.heap_game(function(to, n)
      if n == 9 then
        to.label("first")
        to(8)
        to(7)
        to.label("lose some")
        to.range(2, 3)
        to.label("first again")
        to(8)
      end
    end)
    local texts = {}
    for move in game(9):moves() do
      texts[move.to:state()] = tostring(move)
      assert.equal(move.to, game(9):play(tostring(move)))
    end
    assert.equal("first", texts[8])
    assert.equal("take 2 from heap 1, leaving 7", texts[7])
    assert.equal("lose some: take 6 from heap 1, leaving 3", texts[3])
    assert.equal(game(8), game(9):play("first again"))
    assert.is_nil(nim.position(3):winning_move().label)
  end)

  it("is read wherever it stands among the rule's moves", function()
    local game = nim.heap_game(function(to, n)
      for pin = 1, n do
        to.label("pin %d", pin)
        to(pin - 1, n - pin)
      end
    end)
    for pin = 30, 1, -1 do
      assert.same({ pin - 1, 30 - pin }, game(30):play("pin " .. pin):states())
    end
    assert.equal(game(8999, 1000), game(10000):play("Pin 9000"))
    for _, text in ipairs({ "in heap 2, pin 1", "heap 2: pin 1", "pin 1 from heap 2" }) do
      assert.equal(game(3, 3), game(3, 4):play(text))
    end
    fails(function()
      game(3, 4):play("pin 1")
    end, "say which, as in 'in component 2, pin 1'")
    fails(function()
      game(3):play("pin 4")
    end, "'pin 4' is not a legal move in game(3), as 'pin 1' would be")
  end)

  it("is refused as text if two moves have it", function()
    local game = nim.heap_game(function(to, n)
      for left = 0, n - 1 do
        to.label("take some")
        to(left)
      end
    end)
    fails(function()
      game(3):play("take some")
    end, "fits several moves")
  end)

  it("is formatted only when it is shown", function()
    local game = nim.heap_game(function(to, n)
      if n > 0 then
        to.label("take %d", "one")
        to(n - 1)
      end
    end)
    local move = game(3):winning_move()
    fails(function()
      return tostring(move)
    end, "to.label must get what string.format takes")
  end)
end)
