-- Monte Carlo tree search. Each playout walks down the tree, adds one position to it, and finishes
-- the game at random.
local arguments = require "nim.arguments"
local checks = require "nim.play.checks"
local confidence = require "nim.play.confidence"
local core = require "nim.core"
local scout = require "nim.play.scout"

local WIDTH = 64
-- A playout that is this long counts as a draw.
local PLAYOUT_MOVES = 200
local SCORES = { N = 1, D = 0.5, P = 0 }

-- The score of the player to move after random play.
local function play_out(position, rng)
  for count = 0, PLAYOUT_MOVES do
    local move = position:random_move(rng)
    if not move then
      local score = SCORES[scout.ending(position)]
      return count % 2 == 0 and score or 1 - score
    end
    position = position:play(move)
  end
  return SCORES.D
end

-- A node holds its children as an array. Its `score` is of the player who made its `move`.
local function add_child(node, rng)
  local move = table.remove(node.untried, rng(1, #node.untried))
  local child = { move = move, position = node.position:play(move), visits = 0, score = 0 }
  node[#node + 1] = child
  return child
end

local function most_promising_child(node)
  local best, highest = nil, -math.huge
  local log_visits = math.log(node.visits)
  for _, child in ipairs(node) do
    local bound = confidence(child, log_visits)
    if bound > highest then
      best, highest = child, bound
    end
  end
  return best
end

local function descend(root, rng)
  local path, node = { root }, root
  while true do
    node.untried = node.untried or scout.sample(node.position, WIDTH, rng)
    if #node.untried > 0 then
      path[#path + 1] = add_child(node, rng)
      return path
    elseif #node == 0 then
      return path
    end
    node = most_promising_child(node)
    path[#path + 1] = node
  end
end

local function choose(position, playouts, seconds, rng)
  local deadline = core.clock() + seconds
  local root = { position = position, visits = 0, score = 0 }
  for _ = 1, playouts do
    local path = descend(root, rng)
    local score = play_out(path[#path].position, rng)
    for depth = #path, 1, -1 do
      score = 1 - score
      path[depth].visits, path[depth].score = path[depth].visits + 1, path[depth].score + score
    end
    if core.clock() >= deadline then
      break
    end
  end
  local best = root[1]
  for _, child in ipairs(root) do
    if child.visits > best.visits or child.visits == best.visits and child.score > best.score then
      best = child
    end
  end
  return best and best.move
end

---@type nim.Strategy
return {
  options = { playouts = "number|string", seconds = "number" },
  make = function(options)
    local usual = options.seconds and math.maxinteger or 200
    local playouts = arguments.positive(options.playouts or usual, "playouts")
    local seconds = checks.seconds(options.seconds or math.huge, "seconds")
    if playouts == math.maxinteger and seconds == math.huge then
      arguments.fail("nim.players.mcts needs a limit on its playouts or on its seconds")
    end
    return function(position, rng)
      return choose(position, playouts, seconds, rng)
    end
  end,
}
