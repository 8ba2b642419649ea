-- Arc Kayles: take the two ends of an edge. On a grid it is Cram.
local graph_games = require "nim.graph.game"
local kayles_game = require "nim.graph.kayles"

return kayles_game({
  name = "arc_kayles",
  description = "Take the two ends of an edge of a graph.",
  takes_edges = true,
  on_a_path = "dawsons_kayles",
  choices = function(graph)
    return graph:edges()
  end,
  after = function(graph, edge)
    return graph:without(edge)
  end,
  choice_of = function(before, left)
    local ends = graph_games.vertices_gone(before, left)
    for _, other in ipairs(ends[1] and before:neighbours(ends[1]) or {}) do
      if other == ends[#ends] then
        return { ends[1], other }
      end
    end
  end,
  words = function(edge)
    return "take edge " .. table.concat(edge, "-")
  end,
})
