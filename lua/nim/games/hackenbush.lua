-- Green Hackenbush: cut an edge, and all that no longer reaches the ground falls. Vertex 1 is the
-- ground.
local Fusion = require "nim.graph.fusion"
local core = require "nim.core"
local games = require "nim.game"
local graph_games = require "nim.graph.game"

local GROUND = 1

local function standing(graph)
  return core.graph_around(graph, GROUND)
end

local function edges_of(graph)
  return graph:edges()
end

local function after(graph, edge)
  return standing(graph:cut(edge[1], edge[2]))
end

local function rule(to, graph)
  for _, edge in ipairs(graph:edges()) do
    to(after(graph, edge))
  end
end

---Of the edges that are gone, just the one that was cut has an end that still stands.
---@param before nim.Graph
---@param left nim.Graph
---@return integer[]?
local function edge_cut(before, left)
  local _, is_left = graph_games.vertices_gone(before, left)
  for _, edge in ipairs(graph_games.edges_gone(before, left) or {}) do
    if is_left[edge[1]] or is_left[edge[2]] then
      return edge
    end
  end
  return nil
end

return games.built_in("graph", rule, {
  name = "hackenbush",
  description = "Cut an edge of a graph; what no longer reaches vertex 1, the ground, falls.",
  start = graph_games.start,
  normalise = standing,
  -- It keeps the graph as it is, since another numbering would move the ground.
  simplify = function() end,
  legal = function(result, graph)
    local edge = #result == 1 and edge_cut(graph, result:state())
    return edge and after(graph, edge) == result:state() or false
  end,
  lottery = graph_games.lottery_of(edges_of, after),
  describe = function(move)
    return "cut " .. table.concat(assert(edge_cut(move.from:state(), move.to:state())), "-")
  end,
  theory = {
    proved = "the colon and fusion principles (Berlekamp, Conway and Guy)",
    grundy = function(graph)
      return Fusion.new(graph, GROUND):value()
    end,
    reach = function(to, value, graph)
      for _, edge in ipairs(Fusion.new(graph, GROUND):cuts_to(value)) do
        to(after(graph, edge))
      end
    end,
    explain = function()
      return "each cycle fuses into loops worth 1, and an edge adds 1 to the value that it holds up"
    end,
  },
}, { read_move = after })
