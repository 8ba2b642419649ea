-- Wins when it can, and holds a draw. When it cannot win, it leaves the position in which the
-- smallest share of the opponent's replies is right.
local Cache = require "nim.play.cache"
local core = require "nim.core"
local scout = require "nim.play.scout"

local WIDTH = 40
local CACHE_BYTES = 1 << 20
local MOVE_BYTES = 300

-- `outcome` is what a right reply leaves us with again.
local function share_of_right_replies(option, outcome, rng)
  local replies, right = scout.sample(option, WIDTH, rng), 0
  for _, reply in ipairs(replies) do
    right = right + (option:play(reply):outcome() == outcome and 1 or 0)
  end
  return #replies > 0 and right / #replies or 1
end

local function hardest_move(position, outcome, rng)
  local hardest, least = nil, math.huge
  for _, move in ipairs((scout.sample(position, WIDTH, rng))) do
    local option = position:play(move)
    if outcome == "P" or option:outcome() == "D" then
      local share = share_of_right_replies(option, outcome, rng)
      if share == 0 then
        return move
      elseif share < least then
        hardest, least = move, share
      end
    end
  end
  return hardest
end

local function first_sound_move(position, outcome)
  for move in position:moves() do
    if outcome == "P" or position:play(move):outcome() == "D" then
      return move
    end
  end
end

-- Weighing a position takes many calls to the solver, so moves that needed no sample are kept.
local function resist(position, rng, cache)
  local key = core.ordered_key(position)
  if cache.entries[key] then
    return cache.entries[key]
  end
  local outcome, sampled = position:outcome(), false
  local move = scout.try(hardest_move, position, outcome, function(low, high)
    sampled = true
    return rng(low, high)
  end)
  if move and not sampled then
    cache:put(key, move, MOVE_BYTES + #key)
  end
  return move or first_sound_move(position, outcome)
end

---@type nim.Strategy
return {
  make = function()
    local cache = Cache.new(CACHE_BYTES)
    return function(position, rng)
      return position:winning_move() or resist(position, rng, cache)
    end
  end,
}
