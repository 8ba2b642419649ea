-- Node Kayles: take a vertex, and its neighbours go with it.
local graph_games = require "nim.graph.game"
local kayles_game = require "nim.graph.kayles"

local function after(graph, vertex)
  return graph:without(vertex, graph:neighbours(vertex))
end

return kayles_game({
  name = "node_kayles",
  description = "Take a vertex of a graph, with its neighbours.",
  takes_edges = false,
  on_a_path = "dawsons_chess",
  choices = function(graph)
    return graph:vertices()
  end,
  after = after,
  choice_of = function(before, left)
    local gone, is_left = graph_games.vertices_gone(before, left)
    for _, vertex in ipairs(gone) do
      local count = 1
      for _, other in ipairs(before:neighbours(vertex)) do
        count = count + (is_left[other] and #before or other == vertex and 0 or 1)
      end
      if count == #gone then
        return vertex
      end
    end
  end,
  words = function(vertex)
    return "take vertex " .. vertex
  end,
})
