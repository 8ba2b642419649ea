-- Compares all that the product says about the positions of a sum with the brute force.
local graph = require "spec.oracle.graph"
local known = require "spec.oracle.known_games"
local nim = require "nim"

local compare = {}

local LOOPY_VALUES_TRIED = 4

function compare.position(parts, misere)
  local position = #parts == 0 and nim.position() or nil
  for _, part in ipairs(parts) do
    local component = part.model.game(part.state)
    position = position and position + component or component
  end
  return misere and position:misere() or position
end

local function any_model(parts, field)
  for _, part in ipairs(parts) do
    if part.model[field] then
      return true
    end
  end
  return false
end

local function expect(actual, expected)
  if actual ~= expected then
    error(("got %s, but the brute force has %s"):format(actual, expected), 0)
  end
end

-- Text that is the same for the same move. Dead empty heaps and the order of parts do not count.
local function move_text(index, games, states)
  local texts = {}
  for place, state in ipairs(states) do
    if state ~= 0 or not games[place](0):is_over() then
      texts[#texts + 1] = games[place].name .. ":" .. graph.state_text(state)
    end
  end
  table.sort(texts)
  return index .. " to " .. table.concat(texts, " + ")
end

local function product_text(move)
  local games, states = {}, move.to:states()
  for place = 1, #states do
    games[place] = move.to:game(place)
  end
  return move_text(move.index, games, states)
end

-- Maps the text of each move to the parts after it.
local function true_moves(parts)
  local moves = {}
  for index, part in ipairs(parts) do
    for _, left in ipairs(graph.moves(part)) do
      local games, states = {}, {}
      for place, new in ipairs(left) do
        games[place], states[place] = new.model.game, new.state
      end
      moves[move_text(index, games, states)] = graph.after(parts, index, left)
    end
  end
  return moves
end

local function expect_moves(iterator, expected)
  local listed = {}
  for move in iterator do
    local text = product_text(move)
    assert(expected[text], "a move that should not be listed: " .. text)
    assert(not listed[text], "a move is listed twice: " .. text)
    listed[text] = true
  end
  for text in pairs(expected) do
    assert(listed[text], "a move is missing: " .. text)
  end
end

local function expect_one_of(move, expected)
  if move then
    assert(expected[product_text(move)], "a wrong move: " .. product_text(move))
  else
    expect(nil, next(expected))
  end
end

local function outcome_with_heap(case, size)
  local parts = { graph.part(known.nim(), size), table.unpack(case.parts) }
  local vertices = graph.explore(parts)
  return graph.solve(vertices, case.misere)[vertices[1]]
end

-- A loopy position has the value v exactly when it loses beside a Nim heap of v.
local function check_loopy_grundy(case)
  local finite, value = pcall(case.position.grundy, case.position)
  if finite then
    return expect("P", outcome_with_heap(case, value))
  end
  assert(value:find("finite") or value:find("loopy"), value)
  for size = 0, case.misere and -1 or LOOPY_VALUES_TRIED do
    assert(outcome_with_heap(case, size) ~= "P", ("the value is %d, but: %s"):format(size, value))
  end
end

local checks = {}

function checks.outcome(case)
  expect(case.position:outcome(), case.outcome)
end

function checks.grundy(case)
  if any_model(case.parts, "result") then
    local ok, message = pcall(case.position.grundy, case.position)
    assert(not ok and message:find("not summable"), "a game with a result has a value")
  elseif not any_model(case.parts, "loopy") then
    expect(case.position:grundy(), graph.grundy(case.vertex, case.misere))
  elseif case.is_first then
    check_loopy_grundy(case)
  end
end

function checks.moves(case)
  expect_moves(case.position:moves(), case.moves)
  expect(case.position:is_over(), next(case.moves) == nil)
end

function checks.winning_moves(case)
  expect_moves(case.position:winning_moves(), case.winning)
end

function checks.drawing_moves(case)
  expect_moves(case.position:drawing_moves(), case.drawing)
end

function checks.winning_move(case)
  expect_one_of(case.position:winning_move(), case.winning)
end

-- The shortest steps pause wherever a search can.
function checks.think(case)
  local job = nim.think(case.position)
  expect_one_of(job:move(), case.moves)
  repeat
    expect(job:outcome(), nil)
  until job:step(0)
  expect(job:outcome(), case.outcome)
  local best = next(case.winning) and case.winning or next(case.drawing) and case.drawing
  expect_one_of(job:move(), best or case.moves)
end

function checks.play(case)
  local move = case.position:random_move()
  expect_one_of(move, case.moves)
  if move then
    local after = case.position:play(move)
    expect(after, compare.position(case.moves[product_text(move)], case.misere))
    expect(case.position:play({ index = move.index, to = move.to }), after)
    expect(case.position:play(tostring(move)), after)
    expect(case.position:play(after), after)
  end
end

function checks.saving(case)
  local move = case.position:random_move()
  local own = {}
  for _, position in ipairs({ case.position, move and move.to }) do
    for index = 1, #position do
      own[#own + 1] = position:game(index)
    end
  end
  expect(tostring(nim.decode(nim.encode(case.position), own)), tostring(case.position))
  expect(nim.decode(nim.encode(case.position), own), case.position)
  expect(move and nim.decode(nim.encode(move), own), move)
end

function checks.remoteness(case)
  expect(case.position:remoteness(), case.remoteness)
end

function checks.genus(case)
  if not any_model(case.parts, "loopy") and not any_model(case.parts, "result") then
    local is_refused = any_model(case.parts, "normal_only")
    expect(is_refused or case.position:genus(), is_refused or graph.genus(case.vertex))
  end
end

function checks.explain(case)
  assert(case.position:explain() ~= "", "the explanation is empty")
end

local CHECK_NAMES = {}
for name in pairs(checks) do
  CHECK_NAMES[#CHECK_NAMES + 1] = name
end
table.sort(CHECK_NAMES)

local function shuffled(list)
  local copy = {}
  for index, item in ipairs(list) do
    local place = math.random(index)
    copy[index] = copy[place]
    copy[place] = item
  end
  return copy
end

local function is_beyond_horizon(vertex)
  for _, part in ipairs(vertex.parts) do
    if part.model.horizon and part.model.horizon(part.state) then
      return true
    end
  end
  return false
end

local function has_sums(vertices)
  for _, vertex in ipairs(vertices) do
    if #vertex.parts > 1 then
      return true
    end
  end
  return false
end

-- The order is random, since each call leaves solved states behind for the next.
local function run_checks(case)
  for _, name in ipairs(shuffled(CHECK_NAMES)) do
    local passed, message = pcall(checks[name], case)
    local may_stop = any_model(case.parts, "horizon")
      and not (name == "outcome" and case.is_decided)
    if not passed and not (may_stop and message:find("horizon")) then
      local convention = case.misere and "misère" or "normal"
      error(("%s of %q in %s play: %s"):format(name, case.vertex.key, convention, message), 0)
    end
  end
end

-- Checks a sum and up to `options.sample` of the positions that it reaches (all by default), and
-- returns how many it checked: none when it reaches more than `options.limit`.
function compare.sum(parts, options)
  local vertices = graph.explore(parts, options.limit)
  if not vertices then
    return 0
  end
  local misere = options.misere
  local outcomes, remoteness = graph.solve(vertices, misere)
  -- A sum needs its components' values, which may depend on the horizon where its outcome does not.
  local decided = any_model(parts, "horizon")
    and not has_sums(vertices)
    and graph.solve(vertices, misere, is_beyond_horizon)
  local chosen = table.move(shuffled(vertices), 1, options.sample or #vertices, 1, {})
  table.insert(chosen, math.random(2), vertices[1])
  for _, vertex in ipairs(chosen) do
    local case =
      { vertex = vertex, is_first = vertex == vertices[1], misere = misere, winning = {} }
    case.parts = case.is_first and parts or vertex.parts
    case.position = compare.position(case.parts, misere)
    case.outcome, case.remoteness = outcomes[vertex] or "D", remoteness[vertex]
    case.is_decided = decided and #case.parts == 1 and decided[vertex]
    case.moves = true_moves(graph.turned(case.parts))
    case.drawing = {}
    for text, after in pairs(case.moves) do
      if not outcomes[graph.vertex(vertices, after)] then
        case.drawing[text] = after
      end
      case.winning[text] = outcomes[graph.vertex(vertices, after)] == "P" and after or nil
    end
    run_checks(case)
  end
  return #chosen
end

return compare
