-- Settles the number of heaps of a table or a plot, and refuses bounds that make none.
local failure = require "nimber.failure"
local usual_arity = require "nimber.arity"

---@param game nim.Game
---@param bounds nimber.Bounds
---@param checkpoint string?
---@return nim.CheckedBounds
return function(game, bounds, checkpoint)
  bounds.arity = bounds.arity or usual_arity(game)
  if game.shape == "graph" then
    failure.raise("a position of %s is a graph, and no number; use 'nimber solve'", game.name)
  elseif bounds.arity > 2 then
    failure.raise("tables and plots have one or two heaps, not %d", bounds.arity)
  elseif checkpoint and (game.shape ~= "heap" or bounds.arity > 1) then
    failure.raise "--checkpoint is for the values of single heaps"
  end
  return bounds --[[@as nim.CheckedBounds]]
end
