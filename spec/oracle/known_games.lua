-- The rules of the built-in games, written again in the plainest way. Each function makes a model
-- for graph.lua, whose `pick()` draws a small state.
local nim = require "nim"

local known = {}

local function heap_model(game, largest, rule)
  local function pick()
    return math.random(0, largest)
  end
  return { game = game, rule = rule, pick = pick }
end

local function random_tuple(length, low, high)
  local tuple = {}
  for index = 1, length do
    tuple[index] = math.random(low, high)
  end
  return tuple
end

local function tuple_model(game, length, largest, rule)
  local function pick()
    return random_tuple(length or math.random(4), 0, largest)
  end
  return { game = game, rule = rule, pick = pick }
end

-- A game in which `allows(taken, n)` says what may be taken from a heap.
function known.taking(game, allows)
  return heap_model(game, 14, function(leave, n)
    for taken = 1, n do
      if allows(taken, n) then
        leave(n - taken)
      end
    end
  end)
end

local function each_partition(n, least, parts, visit)
  if n == 0 then
    visit(parts)
  end
  for size = least, n do
    parts[#parts + 1] = size
    each_partition(n - size, size, parts, visit)
    parts[#parts] = nil
  end
end

-- A game in which `allows(taken, parts)` says which rising lists of heaps a move may leave.
function known.breaking(game, allows)
  return heap_model(game, 12, function(leave, n)
    for taken = 0, n do
      each_partition(n - taken, 1, {}, function(parts)
        if (taken > 0 or #parts > 1) and allows(taken, parts) then
          leave(table.unpack(parts))
        end
      end)
    end
  end)
end

-- `digits[0]` is the digit before the point.
function known.code(game, digits)
  return known.breaking(game, function(taken, parts)
    return (digits[taken] or 0) >> #parts & 1 == 1
  end)
end

for name, digits in pairs({
  kayles = { 7, 7 },
  dawsons_kayles = { 0, 7 },
  dawsons_chess = { 1, 3, 7 },
  treblecross = { 0, 0, 7 },
  officers = { 6 },
}) do
  known[name] = function()
    return known.code(nim.games[name], digits)
  end
end

function known.nim()
  return known.taking(nim.games.nim, function()
    return true
  end)
end

function known.half()
  return known.taking(nim.games.half, function(taken, n)
    return 2 * taken <= n or n == 1
  end)
end

function known.subtract_square()
  return known.taking(nim.games.subtract_square, function(taken)
    return math.sqrt(taken) % 1 == 0
  end)
end

function known.grundy()
  return known.breaking(nim.games.grundy, function(taken, parts)
    return taken == 0 and #parts == 2 and parts[1] ~= parts[2]
  end)
end

function known.lasker()
  return known.breaking(nim.games.lasker, function(taken, parts)
    return taken == 0 and #parts == 2 or taken > 0 and #parts < 2
  end)
end

-- `allows(places)` sees all the coins that turn, from left to right.
local function coin_model(game, largest, allows)
  local model = heap_model(game, largest, function(leave, n)
    for subset = 0, (1 << n >> 1) - 1 do
      local places = {}
      for place = 1, n - 1 do
        places[#places + 1] = subset >> (place - 1) & 1 == 1 and place or nil
      end
      places[#places + 1] = n
      if allows(places) then
        leave(table.unpack(places, 1, #places - 1))
      end
    end
  end)
  model.normal_only, model.is_coins = true, true
  return model
end

function known.mock_turtles()
  return coin_model(nim.games.mock_turtles, 6, function(places)
    return #places <= 3
  end)
end

function known.ruler()
  return coin_model(nim.games.ruler, 6, function(places)
    return places[#places] - places[1] == #places - 1
  end)
end

function known.turnips()
  return coin_model(nim.games.turnips, 10, function(places)
    return #places == 3 and places[1] + places[3] == 2 * places[2]
  end)
end

function known.wythoff()
  return tuple_model(nim.games.wythoff, 2, 8, function(leave, heaps)
    for a = 0, heaps[1] do
      for b = 0, heaps[2] do
        if a + b > 0 and (a == 0 or b == 0 or a == b) then
          leave({ heaps[1] - a, heaps[2] - b })
        end
      end
    end
  end)
end

function known.moore(k)
  k = k or math.random(3)
  return tuple_model(nim.moore(k), nil, 4, function(leave, heaps)
    local after = {}
    local function choose(index, changed)
      if index > #heaps then
        return 1 <= changed and changed <= k and leave(after)
      end
      for size = 0, heaps[index] do
        after[index] = size
        choose(index + 1, size < heaps[index] and changed + 1 or changed)
      end
    end
    choose(1, 0)
  end)
end

function known.take_away(factor)
  factor = factor or math.random(4)
  local function rule(leave, state)
    for taken = 1, state[2] do
      leave({ state[1] - taken, math.min(state[1] - taken, factor * taken) })
    end
  end
  local function pick()
    local n = math.random(0, 20)
    return { n, math.random(0, n) }
  end
  return { game = nim.take_away(factor), rule = rule, pick = pick }
end

function known.euclid()
  return tuple_model(nim.games.euclid, 2, 30, function(leave, pair)
    local a, b = pair[1], pair[2]
    for times = 1, a * b > 0 and math.max(a, b) or 0 do
      if a > times * b then
        leave({ a - times * b, b })
      elseif b > times * a then
        leave({ a, b - times * a })
      end
    end
  end)
end

function known.staircase()
  return tuple_model(nim.games.staircase, nil, 3, function(leave, steps)
    for step, coins in ipairs(steps) do
      for moved = 1, coins do
        local after = { [0] = 0, table.unpack(steps) }
        after[step], after[step - 1] = coins - moved, after[step - 1] + moved
        leave(after)
      end
    end
  end)
end

function known.chomp()
  local function rule(leave, rows)
    for row, length in ipairs(rows) do
      for column = row == 1 and 2 or 1, length do
        local after = {}
        for other, size in ipairs(rows) do
          local kept = other >= row and math.min(size, column - 1) or size
          after[other] = kept > 0 and kept or nil
        end
        leave(after)
      end
    end
  end
  local function pick()
    local rows = { math.random(5) }
    for row = 2, math.random(4) do
      rows[row] = math.random((rows[row - 1] + 1) // 2, rows[row - 1])
    end
    return rows
  end
  return { game = nim.games.chomp, rule = rule, pick = pick }
end

local function random_line(length, common, rare)
  return (
    common:rep(length):gsub(".", function()
      return math.random(5) == 1 and rare or common
    end)
  )
end

local function with_mark(text, place, mark)
  return text:sub(1, place - 1) .. mark .. text:sub(place + 1)
end

function known.row()
  local function rule(leave, row)
    for place in row:gmatch("()x") do
      leave(with_mark(row, place, "."))
      if row:sub(place + 1, place + 1) == "x" then
        leave(with_mark(with_mark(row, place, "."), place + 1, "."))
      end
    end
  end
  local function pick()
    return random_line(math.random(9), "x", ".")
  end
  return { game = nim.games.row, rule = rule, pick = pick }
end

function known.cram()
  local function rule(leave, board)
    for cell in board:gmatch("()%.") do
      for _, other in ipairs({ cell + 1, cell + #board:match("[^|]*") + 1 }) do
        if board:sub(other, other) == "." then
          leave(with_mark(with_mark(board, cell, "#"), other, "#"))
        end
      end
    end
  end
  local function pick()
    local rows, width = {}, math.random(4)
    for row = 1, math.random(4) do
      rows[row] = random_line(width, ".", "#")
    end
    return table.concat(rows, "|")
  end
  return { game = nim.games.cram, rule = rule, pick = pick }
end

return known
