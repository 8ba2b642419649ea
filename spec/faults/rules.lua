-- Makes new games, one for each part of the solver.
local nim = require "nim"

local rules = {}

-- A built-in game is shared, so it must forget before it counts as new.
function rules.fresh(game)
  game:forget()
  return game
end

function rules.one_or_two()
  return nim.heap_game(function(to, n)
    for taken = 1, math.min(n, 2) do
      to(n - taken)
    end
  end)
end

function rules.heaps()
  return nim.heap_game(function(to, n)
    to.range(math.max(0, n - 3), n - 2)
    if n > 0 then
      to.splits(n - 1)
      to(n // 3, n // 4)
    end
  end)
end

function rules.lines()
  return nim.tuple_game(function(to)
    to.line(1, 0)
    to.line(0, 1)
    to.line(1, 2)
  end)
end

function rules.unordered()
  return nim.tuple_game(function(to, ...)
    for index, size in ipairs({ ... }) do
      for left = 0, size - 1 do
        to.replace(index, left)
      end
      if size > 2 then
        to.replace(index, size - 2, 1)
      end
    end
  end, { unordered = true })
end

function rules.strings()
  return nim.string_game(function(to, row)
    for place = 1, #row - 1 do
      if row:sub(place, place + 1) == "xx" then
        to(row:sub(1, place - 1) .. ".x" .. row:sub(place + 2))
      end
    end
  end, {
    simplify = function(to, row)
      local runs = {}
      for run in row:gmatch("x+") do
        runs[#runs + 1] = run
      end
      to(table.unpack(runs))
    end,
  })
end

function rules.loopy()
  return nim.heap_game(function(to, n)
    to.range(math.max(0, n - 2), n - 1)
    if n % 3 == 1 then
      to(n + 1)
    end
  end, { loopy = true })
end

function rules.horizon(bound)
  return nim.heap_game(function(to, n)
    if n > 1 then
      to(n + 1)
      to(n % 2 == 0 and n // 2 or 1)
    end
  end, {
    loopy = true,
    horizon = function(n)
      return n > (bound or 20)
    end,
  })
end

function rules.result()
  return nim.tuple_game(function(to, n, score)
    for taken = 1, math.min(n, 2) do
      to(n - taken, -score - taken)
    end
  end, {
    result = function(_, score)
      return score > 0 and "N" or score < 0 and "P" or "D"
    end,
  })
end

function rules.opening()
  return nim.heap_game(function(to, n)
    for part = 1, n // 2 do
      to(nim.position(part, n - part) + nim.games.kayles(1))
    end
  end)
end

-- Compiles at once, where a small job would stay in Lua.
function rules.compiled(make)
  return function()
    local game = make()
    assert(game:compiled())
    return game
  end
end

function rules.steps()
  return nim.tuple_game(function(to, a, b)
    for taken = 1, math.min(a, 3) do
      to(a - taken, b)
    end
    if b > 0 then
      to(a // 2, b - 1)
      to(a, b - 1)
    end
  end)
end

function rules.looped_lines()
  return nim.tuple_game(function(to, a, b)
    for taken = 1, a do
      to(a - taken, b)
    end
    for taken = 1, math.min(a, b // 2) do
      to(a - taken, b - 2 * taken)
    end
  end)
end

function rules.labelled()
  return nim.heap_game(function(to, n)
    for taken = 1, n do
      to.label("eat %d", taken)
      to(n - taken)
    end
  end)
end

function rules.twins()
  return nim.coin_game(function(to, n)
    to.range(1, n - 1)
  end)
end

function rules.looped_range()
  return nim.heap_game(function(to, n)
    for taken = 1, n // 2 do
      to(n - taken)
    end
  end)
end

-- The octal game 0.6.
function rules.looped_code()
  return nim.heap_game(function(to, n)
    for left = 1, n - 1 do
      to(left, n - 1 - left)
    end
  end)
end

return rules
