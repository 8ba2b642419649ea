-- Monte Carlo tree search on positions that the solver has made smaller. A position that it solves
-- is a leaf, and exact outcomes pass up the tree (Winands, Björnsson and Saito's MCTS-Solver). A
-- random game is judged by the earliest of its positions that can be solved in a moment.
local Parts = require "nim.think.parts"
local confidence = require "nim.play.confidence"
local core = require "nim.core"
local scout = require "nim.play.scout"

local ROOT_WIDTH, WIDTH, FEW_MOVES = 256, 64, 16
local PLAYOUT_MOVES = 200
local FAVOURITE_SCORE, VISITS_A_MOVE = 0.7, 4
local UNTRIED_MERIT = 0.45
local WELL_VISITED = 8
local MOST_NODES = 100000
local SCORES = { N = 1, D = 0.5, P = 0 }

-- The solver's time for a part of a new node. It doubles whenever the node's visits do.
local FIRST_PROBE = 0.0001

---It holds its children as an array.
---@class nim.GuessNode
---@field position nim.Position
---@field move nim.Move? From its parent.
---@field outcome string?
---@field visits integer
---@field score number Of the player who made its move.
---@field untried nim.Move[]?
---@field drawn integer? The first so many of those give way to random ones.
---@field is_complete boolean? Whether those are all its moves.
---@field keys table<string, boolean>? Of its children.
---@field probed integer? Its visits when the solver last tried it.

---@class nim.GuessTree
---@field is_spent boolean? More time would change nothing.
---@field private root nim.GuessNode Its position is not reduced, so its moves can be played.
---@field private rng nim.Rng
---@field private parts nim.Parts
---@field private nodes integer
---@field private room integer For so many more moves. After that only the leaves are played out.
---@field private chore userdata
local GuessTree = {}
GuessTree.__index = GuessTree

---@param position nim.Position
---@param rng nim.Rng
---@param room integer?
---@return nim.GuessTree
function GuessTree.new(position, rng, room)
  local root = { position = position, visits = 0, score = 0 }
  local tree = setmetatable({ root = root, rng = rng, parts = Parts.new(), nodes = 0 }, GuessTree)
  tree.room = room or math.maxinteger
  tree.chore = core.new_chore(function()
    -- If any other fault matters, the solver reports it.
    local has_run, failure, kind = core.try(tree.search, tree)
    if not has_run and (kind == "time" or kind == "interrupt" or kind == "system memory") then
      core.throw(failure, kind)
    end
  end)
  return tree
end

---@private
---@param node nim.GuessNode
function GuessTree:list_moves(node)
  local parts, position, moves = self.parts, node.position, {}
  local width = node == self.root and ROOT_WIDTH or WIDTH
  local is_narrow = node ~= self.root and not parts.has_wide or parts:is_narrow(position)
  local is_complete = true
  width = is_narrow and width or FEW_MOVES
  for move in position:moves() do
    is_complete = #moves < width
    if not is_complete then
      break
    end
    moves[#moves + 1] = move
  end
  for index = #moves, 2, -1 do
    local other = self.rng(1, index)
    moves[index], moves[other] = moves[other], moves[index]
  end
  node.drawn = is_narrow and not is_complete and #moves or 0
  moves[#moves + 1] = parts:balancing_move(position, FIRST_PROBE)
  node.untried, node.is_complete, node.keys = moves, is_complete, {}
  self.room = self.room - #moves
end

---Gives nil if the next move leads where another does.
---@private
---@param node nim.GuessNode
---@return nim.GuessNode?
function GuessTree:add_child(node)
  local left = #node.untried
  local move = left <= node.drawn and node.position:random_move(self.rng) or node.untried[left]
  local position, outcome = node.position:play(move), nil
  if not Parts.is_opaque(position) or position:is_over() then
    position, outcome = self.parts:reduce(position, FIRST_PROBE)
  end
  local key = position:key()
  local child = not node.keys[key]
      and { move = move, position = position, outcome = outcome, visits = 1, score = 0.5 }
    or nil
  node[#node + 1], node.keys[key], node.untried[left] = child, true, nil
  self.nodes = self.nodes + 1
  return child
end

---@param node nim.GuessNode
---@return nim.GuessNode?
local function most_promising_child(node)
  local best, highest, log_visits = nil, -math.huge, math.log(node.visits + 1)
  for _, child in ipairs(node) do
    local bound = child.outcome ~= "N" and confidence(child, log_visits)
    if bound and bound > highest then
      best, highest = child, bound
    end
  end
  return best
end

---While there are moves yet to try, one that keeps winning is tried again first. With little time,
---that leaves one move well tested, and not all of them tested once.
---@param node nim.GuessNode
---@return nim.GuessNode?
local function favourite_of(node)
  local best, highest = nil, FAVOURITE_SCORE
  for _, child in ipairs(node.untried[1] and node.visits < VISITS_A_MOVE * #node and node or {}) do
    if not child.outcome and child.score / child.visits > highest then
      best, highest = child, child.score / child.visits
    end
  end
  return best
end

---@param node nim.GuessNode
local function settle(node)
  local outcome = node.is_complete and #node.untried == 0 and #node > 0 and "P" or nil
  for _, child in ipairs(node) do
    if child.outcome == "P" then
      node.outcome = "N"
      return
    elseif child.outcome ~= "N" then
      outcome = outcome and child.outcome
    end
  end
  node.outcome = node.outcome or outcome
end

---@private
---@return nim.GuessNode[] path
function GuessTree:descend()
  local node = self.root ---@type nim.GuessNode?
  local path = { node }
  while node and not node.outcome do
    if not node.untried and self.room <= 0 then
      break
    elseif not node.untried then
      self:list_moves(node)
    end
    local child, favourite = nil, favourite_of(node)
    while not (child or favourite) and #node.untried > 0 do
      child = self:add_child(node)
    end
    path[#path + 1] = child or favourite or most_promising_child(node)
    node = not child and path[#path] ~= node and path[#path] or nil
    if node and not node.outcome and node.visits >= 2 * (node.probed or 1) then
      node.probed = node.visits
      node.outcome = select(2, self.parts:reduce(node.position, FIRST_PROBE * node.visits))
    end
  end
  return path
end

---The score of the player to move, after random play up to where the solver takes over.
---@private
---@param start nim.Position
---@return number
function GuessTree:play_out(start)
  local parts, line = self.parts, { start }
  repeat
    local position = line[#line]
    if #line > PLAYOUT_MOVES or parts.has_wide and not parts:is_narrow(position) then
      return SCORES.D
    end
    local move = position:random_move(self.rng)
    line[#line + 1] = move and position:play(move)
  until not move
  local place, outcome = #line, scout.ending(line[#line])
  while place > 1 and not Parts.is_opaque(line[place - 1]) do
    local earlier = parts:probe(line[place - 1], "outcome", FIRST_PROBE)
    if not earlier then
      break
    end
    place, outcome = place - 1, earlier
  end
  return place % 2 == 1 and SCORES[outcome] or 1 - SCORES[outcome]
end

---@package
function GuessTree:search()
  local root = self.root
  self:list_moves(root)
  local _, known = self.parts:reduce(root.position, FIRST_PROBE)
  root.outcome = known == "P" and known or nil
  while not root.outcome and self.nodes < MOST_NODES do
    local path = self:descend()
    local leaf = path[#path]
    if leaf == root then
      settle(root)
      break -- Every move that it has seen loses.
    end
    local score = SCORES[leaf.outcome] or self:play_out(leaf.position)
    for depth = #path, 1, -1 do
      score = 1 - score
      path[depth].visits, path[depth].score = path[depth].visits + 1, path[depth].score + score
      if path[depth].untried then
        settle(path[depth])
      end
    end
  end
end

---Gives the outcome if it has been found. Where play may go round in cycles it never is, since the
---move might not lead towards the end.
---@param deadline number On core.clock.
---@return "N"|"P"|"D"|nil
function GuessTree:grow(deadline)
  self.is_spent = true -- So it stays after an error.
  self.is_spent = core.resume_chore(self.chore, deadline - core.clock())
  local position = self.root.position
  for index = 1, self.root.outcome and #position or 0 do
    if core.may_draw(core.inspect(position, index).handle) then
      return nil
    end
  end
  return not self.parts.has_presumed and self.root.outcome or nil
end

---@param child nim.GuessNode
---@return number
local function merit_of(child)
  if child.outcome then
    return ({ P = 2, D = 0.5, N = -1 })[child.outcome]
  end
  -- A mean of few games is drawn towards an even chance.
  return (child.score + 2) / (child.visits + 4)
end

---Whether every move of the root has had a fair trial.
---@return boolean
function GuessTree:is_well_grown()
  local root = self.root
  return root.untried ~= nil and #root.untried == 0 and root.visits >= WELL_VISITED * #root
end

---@return nim.Move?
function GuessTree:best_move()
  local root = self.root
  local best, highest = root.untried and root.untried[#root.untried], UNTRIED_MERIT
  for _, child in ipairs(root) do
    local merit = merit_of(child)
    if not best or merit > highest then
      best, highest = child.move, merit
    end
  end
  return best
end

return GuessTree
