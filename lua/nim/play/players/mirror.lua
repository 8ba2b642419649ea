-- The symmetry strategy: it leaves parts that are equal in pairs, or a board that reads the same
-- from both ends, and so can copy whatever the opponent does. Failing that, it moves at random.
local checked_move = require("nim.move").checked
local nim = require "nim"
local scout = require "nim.play.scout"

local MOVES_SEEN = 20000
local HEAP_MOVES_SEEN = 200
-- A move that takes this many or fewer from the middle of a heap is found at any size.
local MIDDLE_TAKES = 4

-- The numbers of the live components that have no equal partner.
local function unpaired(position)
  local waiting = {}
  for index = 1, #position do
    local part = position[index]
    if not part:is_over() then
      local key = part:key()
      waiting[key] = not waiting[key] and index or nil
    end
  end
  local indices = {}
  for _, index in pairs(waiting) do
    indices[#indices + 1] = index
  end
  table.sort(indices)
  return indices
end

local function is_palindrome(position)
  local state = #position == 1 and position:state()
  return type(state) == "string" and state == state:reverse()
end

-- What a lone heap may become: nothing, or two equal heaps of its own game or of Nim.
local function halvings(heap, game)
  local guesses = { game(0), game() }
  for taken = 0, math.min(MIDDLE_TAKES, heap) do
    if (heap - taken) % 2 == 0 then
      local half = (heap - taken) // 2
      local in_nim = nim.position(half, half)
      guesses[#guesses + 1] = game(half, half)
      guesses[#guesses + 1] = game.is_misere and in_nim:misere() or in_nim
    end
  end
  return guesses
end

-- What an unpaired component should become: a copy of the other unpaired ones.
local function wanted(position, index, odd)
  local rest
  for _, other in ipairs(odd) do
    if other ~= index then
      rest = rest and rest + position[other] or position[other]
    end
  end
  local game = position:game(index)
  if rest or game.shape ~= "heap" then
    return { rest }
  end
  return halvings(position[index]:state(), game)
end

-- Guessing the move needs no list of moves, so it works at any size.
local function guessed_move(position, odd)
  for _, index in ipairs(#odd <= 3 and odd or {}) do
    for _, to in ipairs(wanted(position, index, odd)) do
      local move = scout.try(checked_move, position, { index = index, to = to })
      if move then
        return move
      end
    end
  end
end

-- Pairs of parts are safe, and a palindrome may be. Both together are the true mirror image.
local function symmetry(position, palindromes_only)
  local rank = is_palindrome(position) and 1 or 0
  if rank == 0 and palindromes_only then
    return 0
  end
  return #unpaired(position:simplify()) == 0 and rank + 2 or rank
end

local function listed_move(position)
  local state = #position == 1 and position:state()
  local highest = type(state) == "string" and 3 or 2
  local left = type(state) == "string" and MOVES_SEEN or HEAP_MOVES_SEEN
  local best, best_rank = nil, 0
  for move in position:moves() do
    local rank = symmetry(position:play(move), best_rank == 2)
    if rank > best_rank then
      best, best_rank = move, rank
    end
    left = left - 1
    if best_rank == highest or left == 0 then
      break
    end
  end
  return best
end

local function choose(position, rng)
  return guessed_move(position, unpaired(position))
    or listed_move(position)
    or position:random_move(rng)
end

---@type nim.Strategy
return {
  make = function()
    return choose
  end,
}
