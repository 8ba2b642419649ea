-- Rules written in Lua, solved by the core, against the same work done in plain Lua.
local measure = require "spec.bench.measure"
local nim = require "nim"

-- What a skilled Lua programmer would write: the rule as it is, and a table with integer keys that
-- is filled in order. Each value that is seen gets the state's stamp, so nothing is ever cleared.
local function heaps_in_lua(rule, last)
  local values, seen, stamp = {}, {}, 0
  local function to(heap, other)
    seen[other and values[heap + 1] ~ values[other + 1] or values[heap + 1]] = stamp
  end
  for heap = 0, last do
    stamp = stamp + 1
    rule(to, heap)
    local value = 0
    while seen[value] == stamp do
      value = value + 1
    end
    values[heap + 1] = value
  end
  return values[last + 1]
end

local function pairs_in_lua(rule, last)
  local values, seen, stamp, side = {}, {}, 0, last + 1
  local function to(a, b)
    seen[values[a * side + b + 1]] = stamp
  end
  for a = 0, last do
    for b = 0, last do
      stamp = stamp + 1
      rule(to, a, b)
      local value = 0
      while seen[value] == stamp do
        value = value + 1
      end
      values[stamp] = value
    end
  end
  return values[stamp]
end

-- Where the states fill no box, it recurses. Each entry must be below 64.
local function fours_in_lua(rule, ...)
  local values, seen, grundy = {}, nil, nil
  local function to(a, b, c, d)
    local value = values[a << 18 | b << 12 | c << 6 | d] or grundy(a, b, c, d)
    seen[value] = true
  end
  function grundy(a, b, c, d)
    local outer, value = seen, 0
    seen = {}
    rule(to, a, b, c, d)
    while seen[value] do
      value = value + 1
    end
    values[a << 18 | b << 12 | c << 6 | d], seen = value, outer
    return value
  end
  return grundy(...)
end

local function compare(name, ours, baseline, at_least)
  local fast, slow = measure.best_of({ ours, baseline })
  assert(fast.value == slow.value, name .. ": the two solvers disagree")
  measure.ratio(name, fast.cpu, slow.cpu, at_least and { at_least = at_least })
end

local function compare_heaps(name, last, rule)
  compare(name, function()
    return nim.heap_game(rule):values(last)[last]
  end, function()
    return heaps_in_lua(rule, last)
  end)
end

measure.heading("A call of `to` for each move, against a memo in Lua with integer keys")

compare_heaps("heaps: take up to half, to 4,000", 4000, function(to, n)
  for taken = 1, n // 2 do
    to(n - taken)
  end
end)

compare_heaps("heaps: subtract a square, to 30,000", 30000, function(to, n)
  local root = 1
  while root * root <= n do
    to(n - root * root)
    root = root + 1
  end
end)

compare_heaps("splits: Grundy's game, to 4,000", 4000, function(to, n)
  for part = 1, (n - 1) // 2 do
    to(part, n - part)
  end
end)

local function wythoff(to, a, b)
  for taken = 1, a do
    to(a - taken, b)
  end
  for taken = 1, b do
    to(a, b - taken)
  end
  for taken = 1, math.min(a, b) do
    to(a - taken, b - taken)
  end
end

compare("pairs: Wythoff's game, to (150, 150)", function()
  return nim.tuple_game(wythoff):grid(150, 150):get(150, 150)
end, function()
  return pairs_in_lua(wythoff, 150)
end)

local function staircase(to, a, b, c, d)
  for moved = 1, a do
    to(a - moved, b, c, d)
  end
  for moved = 1, b do
    to(a + moved, b - moved, c, d)
  end
  for moved = 1, c do
    to(a, b + moved, c - moved, d)
  end
  for moved = 1, d do
    to(a, b, c + moved, d - moved)
  end
end

compare("tuples: a staircase of (12, 12, 12, 12)", function()
  return nim.tuple_game(staircase)(12, 12, 12, 12):grundy()
end, function()
  return fours_in_lua(staircase, 12, 12, 12, 12)
end)

measure.heading("Bulk forms, against a hand-inlined Lua loop")

-- The loops below stamp each value that is seen with the state, so that nothing is ever cleared.
local function inlined_range(last)
  local values, seen = { [0] = 0 }, {}
  for n = 1, last do
    for heap = n - n // 2, n - 1 do
      seen[values[heap] + 1] = n
    end
    local value = 1
    while seen[value] == n do
      value = value + 1
    end
    values[n] = value - 1
  end
  return values[last]
end

local function inlined_splits(last)
  local values, seen = { [0] = 0, 0, 0 }, {}
  for value = 1, 4096 do
    seen[value] = 0
  end
  for n = 3, last do
    local rest = n - 3
    for part = 0, rest // 2 do
      seen[(values[part] ~ values[rest - part]) + 1] = n
    end
    local value = 1
    while seen[value] == n do
      value = value + 1
    end
    values[n] = value - 1
  end
  return values[last]
end

local function inlined_lines(last)
  local rows, seen, stamp = {}, {}, 0
  for a = 1, last + 1 do
    local row = {}
    rows[a] = row
    for b = 1, last + 1 do
      stamp = stamp + 1
      for left = 1, b - 1 do
        seen[row[left]] = stamp
      end
      for up = 1, a - 1 do
        seen[rows[up][b]] = stamp
      end
      for taken = 1, (a < b and a or b) - 1 do
        seen[rows[a - taken][b - taken]] = stamp
      end
      local value = 1
      while seen[value] == stamp do
        value = value + 1
      end
      row[b] = value
    end
  end
  return rows[last + 1][last + 1] - 1
end

compare("to.range: take up to half, to 10,000", function()
  local game = nim.heap_game(function(to, n)
    to.range(n - n // 2, n - 1)
  end)
  return game:values(10000)[10000]
end, function()
  return inlined_range(10000)
end, 20)

compare("to.splits: 0.007 to 10,000", function()
  local game = nim.heap_game(function(to, n)
    if n >= 3 then
      to(n - 3)
      to.splits(n - 3)
    end
  end)
  return game:values(10000)[10000]
end, function()
  return inlined_splits(10000)
end, 20)

for _, last in ipairs({ 200, 400 }) do
  compare(("to.line: Wythoff's game, %d x %d"):format(last, last), function()
    local game = nim.tuple_game(function(to)
      to.line(1, 0)
      to.line(0, 1)
      to.line(1, 1)
    end)
    return game:grid(last, last):get(last, last)
  end, function()
    return inlined_lines(last)
  end, 10)
end

measure.heading("Large searches")

local function most_bytes_per_state()
  local game = nim.tuple_game(function() end)
  collectgarbage()
  local before, most = nim.memory(), 0
  for count = 1, 300000 do
    game(count % 100, count // 100 % 100, count // 10000, 255):outcome()
    most = count > 1000 and math.max(most, (nim.memory() - before) / count) or 0
  end
  return most
end

measure.row("a solved state of four entries, at worst", most_bytes_per_state(), "bytes", {
  at_most = 32,
})

local three_heaps = measure.time(function()
  local game = nim.tuple_game(function(to)
    for heaps = 1, 7 do
      to.line(heaps & 1, heaps >> 1 & 1, heaps >> 2)
    end
  end, { unordered = true })
  for a = 0, 100 do
    for b = a, 100 do
      for c = b, 100 do
        game(a, b, c):outcome()
      end
    end
  end
end)
measure.row("three-heap Wythoff, every position to 100", three_heaps.cpu, "s", { at_most = 10 })

local heaps = {}
for heap = 1, 1000000 do
  heaps[heap] = heap
end
local million = measure.best_of({
  function()
    return nim.position(heaps):winning_move()
  end,
})
measure.row("Nim: a winning move among a million heaps", million.cpu, "s", { at_most = 0.5 })
