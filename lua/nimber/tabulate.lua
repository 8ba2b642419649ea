-- The nim-values of a game on one number or on two.
local failure = require "nimber.failure"
local patience = require "nimber.patience"
local progress = require "nimber.write.progress"
local usual_arity = require "nimber.arity"

local tabulate = {}

local MOST_POSITIONS = 1 << 26
local MOST_FAR_HEAPS = 1 << 20
local SECONDS_FOR_A_PAIR = 2e-6

---@param game nim.Game
---@param bounds nimber.Bounds
local function check_size(game, bounds)
  local count = (bounds.upto - bounds.from + 1.0) ^ bounds.arity
  if count > MOST_POSITIONS then
    local format = "%.3g positions of %s are too many to solve one by one; lower --upto"
    failure.raise(format, count, game.name)
  end
end

---@param game nim.Game
---@param bounds nimber.Bounds
---@param checkpoint string?
---@return nim.Values|table<integer, integer>
function tabulate.sequence(game, bounds, checkpoint)
  -- A few heaps far out may have a formula or a period, where a table from 0 would never fit.
  local is_far = bounds.from > bounds.upto // 2 and bounds.upto - bounds.from < MOST_FAR_HEAPS
  if game.shape == "heap" and (checkpoint or not is_far) then
    return game:values(bounds.upto, { checkpoint = checkpoint })
  end
  check_size(game, bounds)
  local values, report = {}, progress.counter "values"
  for size = bounds.from, bounds.upto do
    report(size - bounds.from, bounds.upto - bounds.from)
    values[size] = game(size):grundy()
  end
  return values
end

---@param game nim.Game
---@param bounds nimber.Bounds
---@return fun(a: integer, b: integer): integer
function tabulate.pairs(game, bounds)
  if game.shape == "tuple" and bounds.from == 0 then
    local grid = game:grid(bounds.upto, bounds.upto)
    return function(a, b)
      return grid:get(a, b)
    end
  end
  check_size(game, bounds)
  return function(a, b)
    return game(a, b):grundy()
  end
end

---Whether a table of nim-values is at hand for these pairs, and then a test for P in it. Where a
---game has one, reading it is several times as fast as asking for each outcome.
---@param game nim.Game
---@param bounds nimber.Bounds
---@return (fun(a: integer, b: integer): boolean)?
function tabulate.quick_losing(game, bounds)
  local count = (bounds.upto + 1.0) ^ 2
  if game.shape ~= "tuple" or bounds.from > bounds.upto // 2 or count > MOST_POSITIONS then
    return nil
  end
  local grid = patience.grid(count * SECONDS_FOR_A_PAIR, game, bounds.upto)
  return grid and function(a, b)
    return grid:get(a, b) == 0
  end
end

---Settles the number of heaps, and refuses bounds that make no table.
---@param game nim.Game
---@param bounds nimber.Bounds
---@param checkpoint string?
---@return nimber.Bounds
function tabulate.bounds(game, bounds, checkpoint)
  bounds.arity = bounds.arity or usual_arity(game)
  if bounds.arity > 2 then
    failure.raise("tables and plots have one or two heaps, not %d", bounds.arity)
  elseif checkpoint and (game.shape ~= "heap" or bounds.arity > 1) then
    failure.raise "--checkpoint is for the values of single heaps"
  end
  return bounds
end

return tabulate
