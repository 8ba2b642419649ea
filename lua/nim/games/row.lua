-- Stones at fixed places in a row: take one, or two neighbours. Each run is a heap of Kayles.
local games = require "nim.game"
local nim = require "nim"

local kayles = nim.games.kayles
local LONGEST_ROW = 1 << 26
local SHORT_ROW = 32 -- Its moves are listed sooner than a lottery is set up.

---@param row string
---@param first integer
---@param count integer
---@return string
local function without(row, first, count)
  return row:sub(1, first - 1) .. ("."):rep(count) .. row:sub(first + count)
end

---@param row string
---@return integer[] lengths
---@return integer[] starts
local function runs_of(row)
  local lengths, starts = {}, {}
  for first, after in row:gmatch("()x+()") do
    lengths[#lengths + 1], starts[#starts + 1] = after - first, first
  end
  return lengths, starts
end

---@param row string
---@param result string
---@return integer first The first stone that is gone.
---@return integer count 2 if its neighbour is gone too, else 1.
local function difference(row, result)
  local first = 1
  while first < #row and row:byte(first) == result:byte(first) do
    first = first + 1
  end
  return first, row:byte(first + 1) == result:byte(first + 1) and 1 or 2
end

---Names each winning move of `position`, whose first heaps are the runs, from both ends of its run.
---@param to nim.To
---@param row string
---@param position nim.Position
local function copy_winning_moves(to, row, position)
  local lengths, starts = runs_of(row)
  for move in position:winning_moves() do
    local first, length = starts[move.index], lengths[move.index]
    if first then
      local kept = move.to:states()[1] or 0
      to(without(row, first + kept, move.taken))
      to(without(row, first + length - kept - move.taken, move.taken))
    end
  end
end

---Each run is a book. Its tickets take its first stone, its first two, its second, and so on.
local function lottery(row)
  if #row <= SHORT_ROW then
    return nil
  end
  local lengths, starts = runs_of(row)
  local books = {}
  for run, length in ipairs(lengths) do
    books[run] = 2 * length - 1
  end
  return books,
    function(run, ticket)
      return without(row, starts[run] + (ticket - 1) // 2, 2 - ticket % 2)
    end
end

return games.built_in("string", function(to, row)
  for place = 1, #row do
    if row:sub(place, place) == "x" then
      to(without(row, place, 1))
    end
    if row:sub(place, place + 1) == "xx" then
      to(without(row, place, 2))
    end
  end
end, {
  name = "row",
  description = "Take one stone, or two neighbours, from fixed places in a row.",
  start = function(length, ...)
    if type(length) ~= "number" then
      return length, ...
    end
    local rows = nim.position(length, ...):states()
    for index, stones in ipairs(rows) do
      if stones > LONGEST_ROW then
        error(
          ("a row has at most 2^26 stones; for more, use nim.games.kayles(%d)"):format(stones),
          0
        )
      end
      rows[index] = ("x"):rep(stones)
    end
    return rows
  end,
  normalise = function(row)
    local place = row:find("[^x.]")
    if place then
      local format = "a row has x for a stone and . for a gap, but character %d is %q"
      error(format:format(place, row:sub(place, place)), 0)
    end
    return row
  end,
  simplify = function(to, row)
    to(kayles((runs_of(row))))
  end,
  legal = function(result, row)
    local first, count = difference(row, result:states()[1])
    local stones = row:sub(first, first + count - 1)
    return #result == 1
      and stones == ("x"):rep(count)
      and result:state() == without(row, first, count)
  end,
  taken = function(result, row)
    return (select(2, difference(row, result:state())))
  end,
  take = function(count, row)
    local first = (count == 1 or count == 2) and row:find(("x"):rep(count), 1, true)
    return first and without(row, first, count) or nil
  end,
  lottery = lottery,
  describe = function(move)
    local first, count = difference(move.from:state(), move.to:state())
    return (count == 1 and "take stone %d" or "take stones %d and %d"):format(first, first + 1)
  end,
  theory = {
    proved = "the theory of Kayles",
    reach = function(to, value, row)
      copy_winning_moves(to, row, kayles((runs_of(row))) + nim.position(value))
    end,
    misere = {
      proved = "the theory of misere Kayles",
      reach = function(to, _, row)
        copy_winning_moves(to, row, kayles((runs_of(row))):misere())
      end,
    },
  },
}, {
  read_move = function(row, stones)
    return stones[1] <= #row and without(row, stones[1], #stones) or nil
  end,
})
