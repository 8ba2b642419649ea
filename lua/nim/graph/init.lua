-- nim.graph: an immutable, undirected graph. Most of its methods are in the core.
local arguments = require "nim.arguments"
local core = require "nim.core"
local graph6 = require "nim.graph.graph6"
local limits = require "nim.graph.limits"

---A list of pairs, perhaps with the field `vertices`; or graph6 text; or a graph.
---@alias nim.GraphSource table|string|nim.Graph

---@class nim.Graph
---@operator len: integer How many vertices it has.
---@field vertices fun(self: nim.Graph): integer[] Their numbers, rising.
---@field neighbours fun(self: nim.Graph, vertex: integer): integer[] Rising, each once.
---@field edges fun(self: nim.Graph): integer[][] The smaller end comes first, and they are sorted.
---@field without fun(self: nim.Graph, ...: integer|integer[]): nim.Graph The others keep numbers.
---@field cut fun(self: nim.Graph, u: integer, v: integer): nim.Graph Without that one edge.
local Graph = core.graph_metatable.__index

---@param graph any
---@return nim.Graph
local function checked(graph)
  Graph.vertices(graph) -- It raises the error.
  return graph
end

---Each edge, and each vertex that has none, in order.
---@param graph nim.Graph
---@param joint string What stands between the ends of an edge.
---@return string[]
local function items_of(graph, joint)
  local items, edges, done = {}, graph:edges(), 0
  for _, vertex in ipairs(graph:vertices()) do
    items[#items + 1] = not graph:neighbours(vertex)[1] and tostring(vertex) or nil
    while edges[done + 1] and edges[done + 1][1] == vertex do
      done = done + 1
      items[#items + 1] = table.concat(edges[done], joint)
    end
  end
  return items
end

---The graph in nauty's format, with the vertices in their order.
---@return string
function Graph:graph6()
  return graph6.write(checked(self))
end

---A picture, in Graphviz's language.
---@return string
function Graph:dot()
  local lines = items_of(checked(self), " -- ")
  table.insert(lines, 1, "graph {\n  node [shape=circle]")
  return table.concat(lines, "\n  ") .. "\n}\n"
end

function core.graph_metatable.__tostring(graph)
  return table.concat(items_of(graph, "-"), " ")
end

---@param edge any
---@param number integer
---@param side integer
---@return integer
local function end_of(edge, number, side)
  local vertex = type(edge) == "table" and #edge == 2 and edge[side]
  if math.type(vertex) == "integer" and vertex >= 1 then
    return vertex --[[@as integer]]
  elseif not vertex then
    arguments.fail("edge %d of nim.graph must be a pair of vertices, such as { 1, 2 }", number)
  end
  return arguments.positive(vertex, ("a vertex of edge %d of nim.graph"):format(number))
end

---@param edges table
---@return integer count, integer[] ends
local function read_edges(edges)
  for key in pairs(edges) do
    if key ~= "vertices" and not (math.type(key) and 1 <= key and key <= #edges) then
      local format = "nim.graph takes a list of edges and the field 'vertices', but got the key %s"
      arguments.fail(format, tostring(key))
    end
  end
  local stated = edges.vertices and arguments.natural(edges.vertices, "'vertices' of nim.graph")
  local count, ends = stated or 0, {}
  for number = 1, math.min(#edges, limits.EDGES) do
    local left, right = end_of(edges[number], number, 1), end_of(edges[number], number, 2)
    ends[2 * number - 1], ends[2 * number], count = left, right, math.max(count, left, right)
    if stated and count > stated then
      arguments.fail(
        "edge %d of nim.graph has vertex %d, but 'vertices' is %d",
        number,
        count,
        stated
      )
    end
  end
  limits.check("the graph", count, #edges)
  return count, ends
end

---An immutable graph on the vertices from 1, from a list of edges or from graph6 text.
---@param source nim.GraphSource
---@return nim.Graph
return function(source)
  if core.is_graph(source) then
    return source --[[@as nim.Graph]]
  elseif type(source) == "string" then
    return core.new_graph(graph6.read(source))
  elseif type(source) ~= "table" or debug.getmetatable(source) then
    local format = "a graph is made from a list of edges, or from graph6 text; got %s"
    arguments.fail(format, require("nim").type(source) or type(source))
  end
  return core.new_graph(read_edges(source --[[@as table]]))
end
