-- A brute force that shares no code with the product. It lists every position of a whole sum, and
-- knows neither the theorem of Sprague and Grundy nor any other.
--
-- A model is { game, rule = function(leave, state), result?, horizon?, loopy?, ... }. Its rule
-- calls `leave(...)` for each move, with states of its own or with parts of other models.
local graph = {}

local Part = {}
local GENUS_LENGTH = 24

function graph.state_text(state)
  return type(state) == "table" and "(" .. table.concat(state, ",") .. ")" or tostring(state)
end

-- The one object for a state of a model.
function graph.part(model, state)
  local text = graph.state_text(state)
  model.parts = model.parts or {}
  if not model.parts[text] then
    state = type(state) == "table" and { table.unpack(state) } or state
    local key = model.game.name .. ":" .. text
    model.parts[text] = setmetatable({ model = model, state = state, key = key }, Part)
  end
  return model.parts[text]
end

-- What each move of a part leaves, as an array of parts.
function graph.moves(part)
  if not part.moves then
    local moves = {}
    part.model.rule(function(...)
      local left = { ... }
      for index, item in ipairs(left) do
        left[index] = getmetatable(item) == Part and item or graph.part(part.model, item)
      end
      moves[#moves + 1] = left
    end, part.state)
    part.moves = moves
  end
  return part.moves
end

-- The parts, with the one at `index` replaced by those that a move leaves.
function graph.after(parts, index, left)
  local result = table.move(parts, 1, index - 1, 1, {})
  table.move(left, 1, #left, index, result)
  return table.move(parts, index + 1, #parts, #result + 1, result)
end

-- The parts, with two heads at one place of a coin game as two places without a coin.
function graph.turned(parts)
  local result, place_of = {}, {}
  for index, part in ipairs(parts) do
    local earlier = place_of[part]
    result[index], place_of[part] = part, part.model.is_coins and not earlier and index or nil
    if earlier then
      result[earlier], result[index] = graph.part(part.model, 0), graph.part(part.model, 0)
    end
  end
  return result
end

-- The vertex of a sum, made if it is new. Parts without moves are left out, unless they decide.
function graph.vertex(vertices, parts)
  local live, keys = {}, {}
  for _, part in ipairs(graph.turned(parts)) do
    if #graph.moves(part) > 0 or part.model.result or part.model.horizon then
      live[#live + 1], keys[#keys + 1] = part, part.key
    end
  end
  table.sort(keys)
  local key = table.concat(keys, " + ")
  if not vertices[key] then
    vertices[key] = { parts = live, key = key, options = {}, sources = {} }
    vertices[#vertices + 1] = vertices[key]
  end
  return vertices[key]
end

-- All positions that a sum reaches, itself first; or nil when they are more than `limit`.
function graph.explore(parts, limit)
  local vertices = {}
  graph.vertex(vertices, parts)
  for _, vertex in ipairs(vertices) do
    local seen = {}
    for index, part in ipairs(vertex.parts) do
      for _, left in ipairs(graph.moves(part)) do
        local option = graph.vertex(vertices, graph.after(vertex.parts, index, left))
        if not seen[option] then
          seen[option] = true
          table.insert(vertex.options, option)
          table.insert(option.sources, vertex)
        end
      end
    end
    if #vertices > (limit or math.huge) then
      return nil
    end
  end
  return vertices
end

local function final_outcome(vertex, misere)
  local part = vertex.parts[1]
  if part and part.model.result then
    return part.model.result(part.state)
  end
  return misere and "N" or "P"
end

-- Works backwards from the ends. Gives the outcome and the remoteness of each vertex that is not a
-- draw. Nothing is learnt of a vertex for which `is_hidden` holds.
function graph.solve(vertices, misere, is_hidden)
  local outcomes, remoteness, open, queue = {}, {}, {}, {}
  local function settle(vertex, outcome, moves)
    if outcome ~= "D" and not outcomes[vertex] and not (is_hidden and is_hidden(vertex)) then
      outcomes[vertex], remoteness[vertex], queue[#queue + 1] = outcome, moves, vertex
    end
  end
  for _, vertex in ipairs(vertices) do
    open[vertex] = #vertex.options
    if open[vertex] == 0 then
      settle(vertex, final_outcome(vertex, misere), 0)
    end
  end
  for _, vertex in ipairs(queue) do
    for _, source in ipairs(vertex.sources) do
      open[source] = open[source] - 1
      if outcomes[vertex] == "P" then
        settle(source, "N", remoteness[vertex] + 1)
      elseif open[source] == 0 then
        settle(source, "P", remoteness[vertex] + 1)
      end
    end
  end
  return outcomes, remoteness
end

-- A column is "normal", or how many Nim heaps of 2 are added in misère play. It needs no cycles.
local function value(vertex, column)
  if not vertex[column] then
    local seen = { [0] = column == 0 and #vertex.options == 0 }
    for _, option in ipairs(vertex.options) do
      seen[value(option, column)] = true
    end
    if column ~= "normal" and column > 0 then
      local without = value(vertex, column - 1)
      seen[without], seen[without ~ 1] = true, true
    end
    local least = 0
    while seen[least] do
      least = least + 1
    end
    vertex[column] = least
  end
  return vertex[column]
end

function graph.grundy(vertex, misere)
  return value(vertex, misere and 0 or "normal")
end

function graph.genus(vertex)
  local values = {}
  for twos = 0, GENUS_LENGTH do
    values[#values + 1] = value(vertex, twos)
  end
  while #values > 2 and values[#values] == values[#values - 2] do
    values[#values] = nil
  end
  return graph.grundy(vertex) .. "^" .. table.concat(values, ".")
end

return graph
