-- nim.graphs: the usual graphs.
local arguments = require "nim.arguments"
local limits = require "nim.graph.limits"
local new_graph = require "nim.graph"

---@class nim.Graphs
local graphs = {}

---An empty list of edges for a graph, unless that would be too large.
---@param name string
---@param vertices number
---@param edges number
---@return table
local function begin(name, vertices, edges)
  limits.check("that graph of nim.graphs." .. name, vertices, edges)
  return { vertices = math.tointeger(vertices) }
end

---The vertices go row by row.
---@param rows integer
---@param columns integer
---@return nim.Graph
function graphs.grid(rows, columns)
  rows = arguments.natural(rows, "the rows of nim.graphs.grid")
  columns = arguments.natural(columns, "the columns of nim.graphs.grid")
  local edges = begin("grid", (rows + 0.0) * columns, 0)
  for vertex = 1, edges.vertices do
    edges[#edges + 1] = vertex % columns > 0 and { vertex, vertex + 1 } or nil
    edges[#edges + 1] = vertex > columns and { vertex - columns, vertex } or nil
  end
  return new_graph(edges)
end

---Each vertex is joined to the next.
---@param n integer How many vertices.
---@return nim.Graph
function graphs.path(n)
  n = arguments.natural(n, "the size of nim.graphs.path")
  return graphs.grid(1, begin("path", n, 0).vertices)
end

---A path whose ends are joined.
---@param n integer How many vertices. With 1 it is a loop, and with 2 a double edge.
---@return nim.Graph
function graphs.cycle(n)
  n = arguments.positive(n, "the size of nim.graphs.cycle")
  local edges = begin("cycle", n, n)
  for vertex = 1, n do
    edges[vertex] = { vertex, vertex % n + 1 }
  end
  return new_graph(edges)
end

---Each vertex is joined to every other.
---@param n integer How many vertices.
---@return nim.Graph
function graphs.complete(n)
  n = arguments.natural(n, "the size of nim.graphs.complete")
  local edges = begin("complete", n, n * (n - 1.0) / 2)
  for vertex = 2, n do
    for other = 1, vertex - 1 do
      edges[#edges + 1] = { other, vertex }
    end
  end
  return new_graph(edges)
end

---The generalised Petersen graph. Vertices 1 to n are a ring. Each vertex v of it has a spoke to
---n + v, and those are joined in steps of k.
---@param n integer
---@param k integer Less than n.
---@return nim.Graph
function graphs.petersen(n, k)
  n = arguments.natural(n, "n of nim.graphs.petersen")
  k = arguments.positive(k, "k of nim.graphs.petersen")
  if n < 3 or k >= n then
    arguments.fail("nim.graphs.petersen(n, k) needs n >= 3 and k < n, got %d and %d", n, k)
  end
  local edges = begin("petersen", 2.0 * n, 3.0 * n)
  for vertex = 1, n do
    edges[#edges + 1] = { vertex, vertex % n + 1 }
    edges[#edges + 1] = { vertex, n + vertex }
    local is_repeat = 2 * k == n and vertex > k
    edges[#edges + 1] = not is_repeat and { n + vertex, n + (vertex + k - 1) % n + 1 } or nil
  end
  return new_graph(edges)
end

---The squares of an n x n board, row by row, joined where a queen goes from one to the other.
---@param n integer
---@return nim.Graph
function graphs.queens(n)
  n = arguments.natural(n, "the size of nim.graphs.queens")
  local edges = begin("queens", (n + 0.0) * n, n * (n - 1.0) * (5.0 * n - 1) / 3)
  for square = 0, n * n - 1 do
    local row, column = square // n, square % n
    for _, step in ipairs({ { 0, 1 }, { 1, -1 }, { 1, 0 }, { 1, 1 } }) do
      for times = 1, n - 1 do
        local to_row, to_column = row + times * step[1], column + times * step[2]
        if to_row < n and 0 <= to_column and to_column < n then
          edges[#edges + 1] = { square + 1, to_row * n + to_column + 1 }
        end
      end
    end
  end
  return new_graph(edges)
end

return graphs
