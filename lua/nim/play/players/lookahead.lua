-- Looks `depth` moves ahead, its own and the opponent's. It takes the quickest win that it sees,
-- avoids the losses that it sees, and otherwise moves at random.
local arguments = require "nim.arguments"
local scout = require "nim.play.scout"

local WIDTH = 100

-- A node holds its options as an array. It knows the least depth at which its position was seen to
-- be won or lost, and the greatest at which it was not.
local function node_of(nodes, position)
  local key = position:key()
  local node = nodes[key]
  if not node then
    node = { position = position, won = math.huge, lost = math.huge, not_won = 0, not_lost = 0 }
    nodes[key] = node
    if position:is_over() then
      local ending = scout.ending(position)
      node.won = ending == "N" and 0 or math.huge
      node.lost = ending == "P" and 0 or math.huge
      node.not_won, node.not_lost = math.huge, math.huge
    end
  end
  return node
end

local function moves_of(node)
  if not node.moves then
    node.moves, node.complete = scout.with_extremes(node.position, WIDTH)
  end
  return node.moves
end

local function option_of(nodes, node, index)
  node[index] = node[index] or node_of(nodes, node.position:play(node.moves[index]))
  return node[index]
end

local is_lost

local function is_won(nodes, node, depth)
  if node.not_won < depth and depth < node.won then
    for index = 1, #moves_of(node) do
      if is_lost(nodes, option_of(nodes, node, index), depth - 1) then
        node.won = depth
        return true
      end
    end
    node.not_won = depth
  end
  return node.won <= depth
end

function is_lost(nodes, node, depth)
  if node.not_lost < depth and depth < node.lost then
    for index = 1, #moves_of(node) do
      if not (node.complete and is_won(nodes, option_of(nodes, node, index), depth - 1)) then
        node.not_lost = depth
        return false
      end
    end
    node.lost = depth
  end
  return node.lost <= depth
end

local function shuffle(list, rng)
  for index = #list, 2, -1 do
    local other = rng(1, index)
    list[index], list[other] = list[other], list[index]
  end
end

local function choose(position, depth, rng)
  local nodes, root = {}, { position = position }
  local moves = moves_of(root)
  for ahead = 0, depth - 1 do
    for index, move in ipairs(moves) do
      if is_lost(nodes, option_of(nodes, root, index), ahead) then
        return move
      end
    end
  end
  shuffle(moves, rng)
  if not root.complete then
    table.insert(moves, 1, position:random_move(rng))
  end
  for ahead = depth - 1, 0, -1 do
    for _, move in ipairs(moves) do
      if not is_won(nodes, node_of(nodes, position:play(move)), ahead) then
        return move
      end
    end
  end
  return moves[1]
end

---@type nim.Strategy
return {
  options = { depth = "number|string" },
  make = function(options)
    local depth = arguments.positive(options.depth or 2, "depth")
    return function(position, rng)
      return choose(position, depth, rng)
    end
  end,
}
