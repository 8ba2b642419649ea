-- Learns by playing against itself. A move's Q-value is kept with the position that it leaves, as
-- the worth of that position to the player who is then to move: 1 for a win and -1 for a loss.
--
-- It trains afresh for each start, from its own seed, so no game depends on the games before it.
local Cache = require "nim.play.cache"
local arguments = require "nim.arguments"
local checks = require "nim.play.checks"
local core = require "nim.core"
local stream = require "nim.play.stream"
local scout = require "nim.play.scout"

local WIDTH = 64
local EPISODE_MOVES = 200
-- Each episode may list this many moves, on average, so that training ends in any game.
local MOVES_LISTED = 25
-- Below 1, so that it prefers a quick win to going round a cycle.
local DISCOUNT = 0.99
local CACHE_BYTES = 1 << 26
local OPTION_BYTES = 300
local WORTH = { N = 1, D = 0, P = -1 }

local function node_of(model, position)
  local key = position:key()
  local node = model.nodes[key]
  if not node then
    node = { position = position, worth = 0 }
    if position:is_over() then
      node.worth, node.options = WORTH[scout.ending(position)], {}
    end
    model.nodes[key] = node
  end
  return node
end

local function options_of(model, node, rng)
  if not node.options then
    node.options = {}
    for index, move in ipairs((scout.sample(node.position, WIDTH, rng))) do
      node.options[index] = node_of(model, node.position:play(move))
    end
    model.size = model.size + #node.options
  end
  return node.options
end

local function worst_for_opponent(options)
  local worst = options[1]
  for _, option in ipairs(options) do
    worst = option.worth < worst.worth and option or worst
  end
  return worst
end

local function play_episode(model, node, settings, rng)
  local visited = {}
  while #visited < EPISODE_MOVES and #options_of(model, node, rng) > 0 do
    visited[#visited + 1] = node
    local explores = rng() < settings.exploration
    node = explores and node.options[rng(1, #node.options)] or worst_for_opponent(node.options)
  end
  -- From the end, so that one episode carries its result all the way back.
  for index = #visited, 1, -1 do
    node = visited[index]
    local target = -DISCOUNT * worst_for_opponent(node.options).worth
    node.worth = node.worth + settings.rate * (target - node.worth)
  end
end

local function train(start, settings)
  local model, rng = { nodes = {}, size = 0 }, stream.new(settings.seed)
  local root = node_of(model, start)
  for _ = 1, settings.episodes do
    play_episode(model, root, settings, rng)
    if model.size / MOVES_LISTED > math.max(settings.episodes, WIDTH) then
      break
    end
  end
  return model
end

local function best_move(model, position, rng)
  local best, least = {}, math.huge
  for _, move in ipairs((scout.sample(position, WIDTH, rng))) do
    local option = position:play(move)
    local node = model.nodes[option:key()]
    local worth = node and node.worth or option:is_over() and WORTH[scout.ending(option)] or 0
    if worth < least then
      best, least = { move }, worth
    elseif worth == least then
      best[#best + 1] = move
    end
  end
  return #best > 1 and best[rng(1, #best)] or best[1]
end

local function make(options)
  local settings = {
    episodes = arguments.natural(options.episodes or 2000, "episodes"),
    rate = checks.fraction(options.rate or 0.5, "rate"),
    exploration = checks.fraction(options.exploration or 0.3, "exploration"),
    seed = arguments.integer(options.seed or 1, "seed"),
  }
  local models, model, told = Cache.new(CACHE_BYTES), nil, false

  local function model_for(start)
    local key = core.ordered_key(start)
    if not models.entries[key] then
      local trained = train(start, settings)
      models:put(key, trained, trained.size * OPTION_BYTES)
    end
    return models.entries[key]
  end

  local function new_game(start)
    model, told = model_for(start), true
  end

  -- Where nobody calls new_game, a position that it has never seen counts as a start.
  local function move(position, rng)
    if not (told or model and model.nodes[position:key()]) then
      model = model_for(position)
    end
    return best_move(model, position, rng)
  end

  return move, new_game
end

---@type nim.Strategy
return {
  options = {
    episodes = "number|string",
    rate = "number",
    exploration = "number",
    seed = "number|string",
  },
  make = make,
}
