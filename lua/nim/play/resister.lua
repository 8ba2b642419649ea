-- For a player that cannot win: the move that leaves the position in which the smallest share of
-- the opponent's replies is right. It holds a draw.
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

---@class nim.Resister
---@field private cache nim.Cache Of the moves that needed no sample, since weighing is slow.
local Resister = {}
Resister.__index = Resister

---@return nim.Resister
function Resister.new()
  return setmetatable({ cache = Cache.new(CACHE_BYTES) }, Resister)
end

---Gives nil if it takes too long.
---@param position nim.Position
---@param outcome string Its outcome.
---@param rng nim.Rng
---@param seconds number?
---@return nim.Move?
function Resister:move(position, outcome, rng, seconds)
  local key = core.ordered_key(position)
  if self.cache.entries[key] then
    return self.cache.entries[key]
  end
  local sampled = false
  local move = scout.try_within(
    seconds or math.huge,
    hardest_move,
    position,
    outcome,
    function(low, high)
      sampled = true
      return rng(low, high)
    end
  )
  if move and not sampled then
    self.cache:put(key, move, MOVE_BYTES + #key)
  end
  return move
end

return Resister
