-- Positions that take from a tenth of a second to a few seconds, one for each way of solving.
-- `make(scale)` gives one of a game that has solved nothing; a small scale gives a quick one.
local nim = require "nim"
local support = require "spec.boards.support"

local questions = {}

local function add(name, make)
  questions[#questions + 1] = { name = name, make = make }
end

local function fresh(game)
  game:forget()
  return game
end

local function size(scale, full, power)
  return math.max(2, math.floor(full * scale ^ (1 / power)))
end

-- A rule that keeps a count stays in Lua.
add("searched: a chain in Lua", function(scale)
  local calls = { 0 }
  return nim.heap_game(function(to, n)
    calls[1] = calls[1] + 1
    for taken = 1, math.min(n, 3) do
      to(n - taken)
    end
  end)(size(scale, 500000, 1))
end)

add("searched: pegs in a row", function(scale)
  return nim.string_game(function(to, row)
    for place = 1, #row - 2 do
      local three = row:sub(place, place + 2)
      local after = three == "xx." and "..x" or three == ".xx" and "x.." or three == "x.x" and ".x."
      if after then
        to(row:sub(1, place - 1) .. after .. row:sub(place + 3))
      end
    end
  end)(("xx.x.xxx."):rep(5):sub(1, size(scale, 27, 9)))
end)

add("searched: a misere sum", function(scale)
  local game = nim.tuple_game(function(to, a, b)
    for taken = 1, math.min(a, 2) do
      to(a - taken, b)
    end
    if a > 0 and b > 0 then
      to({ a - 1, 0 }, { b - 1, 1 })
    end
    if a > 3 then
      to(a - 4, b + 1)
    end
  end)
  return game:misere()({ size(scale, 30, 6), 3 }, { size(scale, 25, 6), 2 })
end)

add("searched: a user's game of graphs", function(scale)
  return nim.graph_game(support.node_kayles)(nim.graphs.grid(4, size(scale, 12, 5)))
end)

local function chase(to, a, b)
  if a > 0 then
    to(a - 1, b)
  end
  if b > 1 then
    to(a, b - 2)
  end
  if a > 2 and (a + b) % 7 == 0 then
    to(b, a)
  end
end

add("loopy: a lone state", function(scale)
  return nim.tuple_game(chase, { loopy = true })(size(scale, 900, 2), size(scale, 800, 2))
end)

add("loopy: a sum, by values", function(scale)
  local game = nim.tuple_game(chase, { loopy = true })
  return game(size(scale, 700, 2), size(scale, 600, 2)) + nim.position(2)
end)

local function wythoff(to, a, b)
  for k = 1, a do
    to(a - k, b)
  end
  for k = 1, b do
    to(a, b - k)
  end
  for k = 1, math.min(a, b) do
    to(a - k, b - k)
  end
end

add("compiled: Wythoff's game, by the sieve", function(scale)
  return nim.tuple_game(wythoff)(size(scale, 9000, 2), size(scale, 14562, 2))
end)

add("compiled: Wythoff's game in a sum", function(scale)
  return nim.tuple_game(wythoff)(size(scale, 800, 2), size(scale, 1000, 2)) + nim.position(5)
end)

add("compiled: taking a digit", function(scale)
  return nim.heap_game(function(to, n)
    local rest = n
    while rest > 0 do
      if rest % 10 > 0 then
        to(n - rest % 10)
      end
      rest = rest // 10
    end
  end)(size(scale, 10000000, 1))
end)

add("compiled: a knight", function(scale)
  return nim.tuple_game(function(to, a, b)
    for _, step in ipairs({ { 2, -1 }, { 2, 1 }, { 1, 2 }, { -1, 2 } }) do
      if a >= step[1] and b >= step[2] then
        to(a - step[1], b - step[2])
      end
    end
  end)(size(scale, 1500, 2), size(scale, 1601, 2))
end)

add("compiled: long calls, which look for divisors", function(scale)
  return nim.heap_game(function(to, n)
    for divisor = 2, n do
      if n % divisor == 0 then
        to(n // divisor)
      end
    end
  end)(size(scale, 150, 1) * 30030) + nim.position(3)
end)

add("compiled: the loops of Grundy's game", function(scale)
  return nim.heap_game(function(to, n)
    for part = 1, (n - 1) // 2 do
      to(part, n - part)
    end
  end)(size(scale, 400000, 2))
end)

add("board: Cram", function(scale)
  return fresh(nim.games.cram)(5, size(scale, 7, 6)) + nim.position(2)
end)

add("board: misere Cram", function(scale)
  return fresh(nim.games.cram):misere()(4, size(scale, 5, 6))
end)

add("board: trominoes", function(scale)
  return fresh(nim.placement({ "xxx", "xx|x." }))(5, size(scale, 7, 6)) + nim.position(1)
end)

add("board: Chomp", function(scale)
  local rows = {}
  for row = 1, size(scale, 12, 8) do
    rows[row] = 13
  end
  return fresh(nim.games.chomp)(rows)
end)

add("board: Node Kayles", function(scale)
  return fresh(nim.games.node_kayles)(nim.graphs.grid(7, size(scale, 8, 8))) + nim.position(4)
end)

return questions
