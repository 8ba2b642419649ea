-- The move that a phrase means in a position, such as "2 from 1" or "split 7 into 3 4".
local arguments = require "nim.arguments"
local core = require "nim.core"
local errors = require "nim.errors"
local moves = require "nim.move"
local read_phrase = require "nim.typed.phrase"
local scout = require "nim.play.scout"

local MOST_LISTED = 20000

---The one move of a component that passes a test, if there is one.
---@param position nim.Position
---@param index integer
---@param passes fun(move: nim.Move): boolean
---@return nim.Move?
local function find_matching(position, index, passes)
  local found
  for _, each in ipairs((scout.first(position[index], MOST_LISTED))) do
    if passes(each) then
      if found then
        arguments.fail("several moves fit that; say what it leaves, or give its number, as in #2")
      end
      found = each
    end
  end
  return found and core.new_move(position, index, found.to)
end

---@param position nim.Position
---@param index integer
---@param state nim.State Heaps, a tuple, a string or a graph.
---@return nim.Move?
local function find_leaving(position, index, state)
  -- A move may lead into another game, as an opening does.
  local example = position[index]:moves()()
  for _, source in ipairs { position[index], example and example.to[1] } do
    local is_legal, result = errors.tolerate(function()
      return moves.checked(position, { index = index, to = source:game()(state) })
    end)
    if is_legal then
      return result
    end
  end
end

---@param position nim.Position
---@param index integer
---@param count integer
---@return nim.Move?
local function find_taking(position, index, count)
  local is_legal, result = errors.tolerate(moves.taking, position, count, index)
  return is_legal and result
    or find_matching(position, index, function(each)
      return each.taken == count
    end)
end

---@param heaps integer[]
---@return integer
local function total(heaps)
  local sum = 0
  for _, heap in ipairs(heaps) do
    sum = sum + heap
  end
  return sum
end

---@param position nim.Position
---@param index integer
---@param phrase nim.Phrase
---@return nim.Move?
local function in_heap(position, index, phrase)
  local size = position[index]:state() --[[@as integer]]
  local count = phrase.takes_all and size or phrase.amounts[1]
  if #phrase.amounts > 1 or phrase.from_all or (phrase.sizes[1] or size) ~= size then
    return nil
  elseif phrase.leaving then
    local agrees = not count or count == size - total(phrase.leaving)
    return agrees and find_leaving(position, index, phrase.leaving) or nil
  end
  return count and count >= 0 and find_taking(position, index, count) or nil
end

---@param position nim.Position
---@param index integer
---@param phrase nim.Phrase
---@return nim.Move?
local function in_tuple(position, index, phrase)
  local entries, count =
    position[index]:state(), --[[@as integer[] ]]
    phrase.amounts[1]
  if phrase.leaving then
    return find_leaving(position, index, phrase.leaving)
  elseif #phrase.amounts > 1 or not count and not phrase.takes_all then
    return nil
  elseif #phrase.places == 0 and not phrase.from_all then
    return find_taking(position, index, count or entries[1])
  end
  for place = 1, phrase.from_all and #entries or 0 do
    phrase.places[place] = place
  end
  for _, place in ipairs(phrase.places) do
    if not entries[place] then
      return nil
    end
    entries[place] = count and entries[place] - count or 0
  end
  return find_leaving(position, index, entries)
end

---The numbers of the cells that a move changes, in order.
---@param each nim.Move
---@return string
local function changed_cells(each)
  local before, after = each.from:state(), #each.to == 1 and each.to:state()
  if type(before) ~= "string" or type(after) ~= "string" then
    return ""
  end
  before, after = before:gsub("|", ""), after:gsub("|", "")
  local cells = {}
  for cell = 1, #before do
    cells[#cells + 1] = before:byte(cell) ~= after:byte(cell) and cell or nil
  end
  return table.concat(cells, " ")
end

---@param position nim.Position
---@param index integer
---@param phrase nim.Phrase
---@return nim.Move?
local function in_string(position, index, phrase)
  table.sort(phrase.amounts)
  local cells = table.concat(phrase.amounts, " ")
  return find_matching(position, index, function(each)
    return cells ~= "" and changed_cells(each) == cells
  end)
end

---A move by the numbers in its text. Two vertices or edges may make one move, which has the name of
---the first, so the usual meanings of the numbers are tried too.
---@param position nim.Position
---@param index integer
---@param phrase nim.Phrase
---@return nim.Move?
local function in_graph(position, index, phrase)
  table.sort(phrase.amounts)
  local typed, graph = table.concat(phrase.amounts, " "), position[index]:state()
  local named = find_matching(position, index, function(each)
    return typed ~= "" and tostring(each):gsub("%D+", " "):match("^ ?(.-) ?$") == typed
  end)
  if named or #phrase.amounts ~= 1 then
    return named
  end
  local is_vertex, neighbours = errors.tolerate(graph.neighbours, graph, phrase.amounts[1])
  return is_vertex and find_leaving(position, index, graph:without(phrase.amounts, neighbours))
    or nil
end

local READERS = { heap = in_heap, tuple = in_tuple, string = in_string, graph = in_graph }

---Gives bare numbers their meaning: "1 2" takes 2 from heap 1, and "1 to 3" leaves 3 in it.
---@param position nim.Position
---@param phrase nim.Phrase
---@param line string
local function settle_bare_numbers(position, phrase, line)
  local shape, bare = position[1]:game().shape, phrase.amounts
  if
    shape == "string"
    or shape == "graph"
    or not line:find "^%s*%d"
    or #phrase.places > 0
    or #bare == 0
  then
    return
  elseif shape == "tuple" then
    phrase.leaving = phrase.leaving or #bare > 1 and bare or nil
  elseif #bare == (phrase.leaving and 1 or 2) then
    local is_size = phrase.leaving and bare[1] > #position
    table.insert(is_size and phrase.sizes or phrase.places, table.remove(bare, 1))
  end
end

---The one result of `find` among the components.
---@param position nim.Position
---@param find fun(index: integer): nim.Move?
---@return nim.Move?
local function in_any(position, find)
  local found
  for index = 1, #position do
    local result = find(index)
    if found and result and position:play(result) ~= position:play(found) then
      arguments.fail("illegal move: that fits more than one component; say which, as in '2 from 1'")
    end
    found = found or result
  end
  return found
end

---@param position nim.Position
---@param line string
---@return nim.Move?
return function(position, line)
  local phrase = read_phrase(line)
  settle_bare_numbers(position, phrase, line)
  local function find(index)
    return READERS[position[index]:game().shape](position, index, phrase)
  end
  if #position == 1 and position:game().shape == "tuple" or #phrase.places == 0 then
    return in_any(position, find)
  end
  local index = table.remove(phrase.places, 1)
  if index < 1 or index > #position then
    arguments.fail("illegal move: there is no heap %d", index)
  end
  local has_entries = position[index]:game().shape == "tuple"
  return (has_entries or #phrase.places == 0) and find(index) or nil
end
