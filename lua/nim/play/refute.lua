-- Checks a strategy against every defence, breadth first, so that a failure is a shortest one.
local arguments = require "nim.arguments"
local checks = require "nim.play.checks"
local core = require "nim.core"
local errors = require "nim.errors"
local stream = require "nim.play.stream"
local turn = require "nim.play.turn"

---@class nim.RefuteOptions
---@field seed? integer
---@field allowance? number Seconds for each move, 5 by default.
---@field second? boolean The player moves second.
---@field tries? integer How often a player that draws random numbers is asked; 20 by default.
---@field limit? integer The most positions to visit; 500,000 by default.

local DEFAULT_TRIES = 20
local DEFAULT_LIMIT = 500000
local REPORT_EVERY = 256

local PRINTABLE = {
  __tostring = function(moves)
    local lines = {}
    for number, move in ipairs(moves) do
      lines[number] = number .. ". " .. tostring(move)
    end
    return table.concat(lines, "\n")
  end,
}

-- A node is { position, depth, parent, move, seed } and holds its successors as an array. `move`
-- led to it from `parent`, and `seed` is the one with which the player chose that move.
local function line_to(node)
  local line = {}
  for depth = node.depth, 1, -1 do
    line[depth], node = node, node.parent
  end
  return line
end

local function moves_of(line)
  local moves = setmetatable({}, PRINTABLE)
  for number, node in ipairs(line) do
    moves[number] = node.move
  end
  return moves
end

local function key_of(position, depth)
  return depth % 2 .. core.ordered_key(position)
end

-- A player that keeps state may treat a position differently by how it arose, so for such a
-- player only a repetition within one game is the same node.
local function known_node(search, parent, key)
  if not search.player.new_game then
    return search.by_key[key]
  end
  while parent and parent.key ~= key do
    parent = parent.parent
  end
  return parent
end

local function add_node(search, parent, position, move, seed)
  local depth = parent and parent.depth + 1 or 0
  local key = key_of(position, depth)
  local node = known_node(search, parent, key)
  if not node then
    if #search.queue >= search.limit then
      local advice = "raise the option 'limit', or try a smaller position"
      errors.raise(
        "unsolved",
        "nim.refute has reached its limit of %d positions; %s",
        search.limit,
        advice
      )
    end
    node =
      { position = position, depth = depth, parent = parent, move = move, seed = seed, key = key }
    search.by_key[key] = node
    search.queue[#search.queue + 1] = node
  end
  return node
end

-- Brings a player that keeps state to this point of the game. Returns why it forfeits, if it does.
local function lead_player_to(search, node)
  local player, allowance = search.player, search.allowance
  local reason = turn.begin(player, search.start, stream.new(search.seed), allowance)
  if reason then
    return reason
  end
  for _, step in ipairs(line_to(node)) do
    if step.seed then
      local move, after = turn.take(player, step.parent.position, stream.new(step.seed), allowance)
      if not move or after ~= step.position then
        errors.raise(
          "rule",
          "%s played a game differently the second time; %s",
          player.name,
          "new_game must reset its state, and rng must be its only source of chance"
        )
      end
    end
  end
end

-- Follows each move that the player makes here. Returns why it forfeits, if it does.
local function ask_player(search, node)
  local seen = {}
  for _ = 1, search.tries do
    local reason = search.player.new_game and lead_player_to(search, node)
    if reason then
      return reason
    end
    search.asked = search.asked + 1
    local seed = stream.branch(search.seed, search.asked)
    local rng, drew = stream.new(seed), false
    local move, after = turn.take(search.player, node.position, function(low, high)
      drew = true
      return rng(low, high)
    end, search.allowance)
    if not move then
      return after
    end
    local key = drew and key_of(after, 1) or ""
    if not seen[key] then
      seen[key] = true
      node[#node + 1] = add_node(search, node, after, move, seed)
    end
    if not drew then
      return nil
    end
    search.sampled = true
  end
end

-- Adds the successors of a node. Returns why the game is not won, if it ends here so.
local function expand(search, node)
  local position, players_turn = node.position, node.depth % 2 == search.seat
  if position:is_over() then
    local outcome = position:outcome()
    if outcome ~= (players_turn and "N" or "P") then
      return outcome == "D" and "drew" or "lost"
    end
  elseif players_turn then
    return ask_player(search, node)
  else
    for move in position:moves() do
      node[#node + 1] = add_node(search, node, position:play(move), move)
    end
  end
end

local function move_between(node, successor)
  for move in node.position:moves() do
    if key_of(node.position:play(move), successor.depth) == successor.key then
      return move
    end
  end
end

-- The nodes of a game whose last position has occurred before, by a depth-first search.
local function endless_line(root)
  local path, followed, on_path = { root }, { [root] = 0 }, { [root] = true }
  while #path > 0 do
    local node = path[#path]
    followed[node] = followed[node] + 1
    local successor = node[followed[node]]
    if not successor then
      path[#path], on_path[node] = nil, nil
    elseif on_path[successor] then
      path[#path + 1] = successor
      return path
    elseif not followed[successor] then
      path[#path + 1], followed[successor], on_path[successor] = successor, 0, true
    end
  end
end

local function refutation(player, start, options)
  local search = {
    player = player,
    start = start,
    seed = options.seed,
    allowance = options.allowance,
    tries = arguments.positive(options.tries or DEFAULT_TRIES, "tries"),
    limit = arguments.positive(options.limit or DEFAULT_LIMIT, "limit"),
    seat = options.second and 1 or 0,
    asked = 0,
    by_key = {},
    queue = {},
  }
  local root, began = add_node(search, nil, start), core.clock()
  for number, node in ipairs(search.queue) do
    local reason = expand(search, node)
    if reason then
      return moves_of(line_to(node)), reason
    elseif number % REPORT_EVERY == 0 then
      core.report("refute", number, nil, core.clock() - began)
    end
  end
  local path = endless_line(root)
  if path then
    local moves = setmetatable({}, PRINTABLE)
    for number = 2, #path do
      moves[number - 1] = move_between(path[number - 1], path[number])
    end
    return moves, "let a position repeat"
  elseif search.sampled then
    return nil, "sampled"
  end
  return nil
end

---Lets the player move first, or second, against every defence.
---@param player nim.Player
---@param position nim.Position
---@param options? nim.RefuteOptions
---@return nim.Move[]? moves A shortest game that the player does not win; nil if it always wins.
---@return string? reason What the player did; "sampled" after nil if it draws random numbers.
return function(player, position, options)
  checks.player(player, "the player")
  checks.position(position, "the start")
  local known = { tries = "number|string", limit = "number|string", second = "boolean" }
  local checked = checks.options(options, known, "nim.refute")
  return core.within_budget(refutation, player, position, checked)
end
