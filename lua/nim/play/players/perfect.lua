-- Wins when it can, holds a draw, and resists when it is lost.
local Resister = require "nim.play.resister"

local function first_sound_move(position, outcome)
  for move in position:moves() do
    if outcome == "P" or position:play(move):outcome() == "D" then
      return move
    end
  end
end

---@type nim.Strategy
return {
  make = function()
    local resister = Resister.new()
    return function(position, rng)
      local move = position:winning_move()
      if move then
        return move
      end
      local outcome = position:outcome()
      return resister:move(position, outcome, rng) or first_sound_move(position, outcome)
    end
  end,
}
