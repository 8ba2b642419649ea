-- Takes as much as it can. Where moves take no tokens, it leaves the fewest replies.
local scout = require "nim.play.scout"

local MOVES_SEEN = 1000
local REPLIES_COUNTED = 100

local function choose(position)
  local greediest, most
  for _, move in ipairs((scout.with_extremes(position, MOVES_SEEN))) do
    local gain = move.taken
      or #scout.first(move.from, REPLIES_COUNTED) - #scout.first(move.to, REPLIES_COUNTED)
    if not most or gain > most then
      greediest, most = move, gain
    end
  end
  return greediest
end

---@type nim.Strategy
return {
  make = function()
    return choose
  end,
}
