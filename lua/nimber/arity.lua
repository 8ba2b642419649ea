-- How many numbers make a position of a game, where the user has not said.
local failure = require "nimber.failure"
local nim = require "nim"

---A claim is called with as many arguments as the library would give the game.
---@param game nim.Game
---@return integer
return function(game)
  if game.shape ~= "tuple" then
    return 1
  end
  local arity
  local function count_arguments(...)
    arity = select("#", ...)
    return true
  end
  -- Some games have no position with a 0 in it, and some none with a 1.
  for entry = 0, 2 do
    failure.try(nim.check, game, { losing = count_arguments }, { from = entry, upto = entry })
    if arity then
      return arity
    end
  end
  return 1
end
