-- What Node Kayles and Arc Kayles share. The core searches graphs of up to 128 vertices; of larger
-- ones, paths and cycles play as Dawson's games.
local core = require "nim.core"
local errors = require "nim.errors"
local games = require "nim.game"
local graph_games = require "nim.graph.game"
local nim = require "nim"

local LARGEST_IN_THE_CORE, LARGEST_SEARCHED = 128, 256

---@class nim.KaylesGame
---@field name string
---@field description string
---@field takes_edges boolean
---@field choices fun(graph: nim.Graph): any[] The vertices, or the edges.
---@field after fun(graph: nim.Graph, choice: any): nim.Graph
---@field choice_of fun(before: nim.Graph, left: nim.Graph): any Which may have made that move.
---@field words fun(choice: any): string
---@field on_a_path string The ready game that it is there, with a token for each vertex.

---@param graph nim.Graph Connected.
---@return "path"|"cycle"|nil
local function line_in(graph)
  local has_end = false
  for _, vertex in ipairs(graph:vertices()) do
    local neighbours = graph:neighbours(vertex)
    if #neighbours > 2 or neighbours[1] == vertex or neighbours[2] == vertex then
      return nil
    end
    has_end = has_end or #neighbours == 1
  end
  return has_end and "path" or "cycle"
end

---@param own nim.KaylesGame
---@param graph nim.Graph
---@return integer?
local function value_of_large(own, graph)
  if #graph <= LARGEST_IN_THE_CORE or #core.graph_around(graph, graph:vertices()[1]) < #graph then
    return nil
  end
  local line, on_a_path = line_in(graph), nim.games[own.on_a_path]
  if line == "path" then
    return on_a_path(#graph):grundy()
  elseif line == "cycle" then
    return on_a_path(#graph - (own.takes_edges and 2 or 3)):outcome() == "P" and 1 or 0
  elseif #graph > LARGEST_SEARCHED then
    local format = "a component of %d vertices is too large to search: the limit is %d"
    errors.raise("unsolved", format, #graph, LARGEST_SEARCHED)
  end
  return nil
end

---@param own nim.KaylesGame
---@return nim.Game
return function(own)
  local function rule(to, graph)
    for _, choice in ipairs(own.choices(graph)) do
      to(own.after(graph, choice))
    end
  end
  return games.built_in("graph", rule, {
    name = own.name,
    description = own.description,
    start = graph_games.start,
    describe = function(move)
      return own.words(assert(own.choice_of(move.from:state(), move.to:state())))
    end,
    legal = function(result, graph)
      local choice = #result == 1 and own.choice_of(graph, result:state())
      return choice and own.after(graph, choice) == result:state() or false
    end,
    lottery = graph_games.lottery_of(own.choices, own.after),
    theory = {
      proved = "the values of Dawson's games, which it is on a path",
      grundy = function(graph)
        return value_of_large(own, graph)
      end,
    },
  }, {
    solver = core.kayles_solver(own.takes_edges),
    read_move = function(graph, vertices)
      return own.after(graph, own.takes_edges and vertices or vertices[1])
    end,
  })
end
