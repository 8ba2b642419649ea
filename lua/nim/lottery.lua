-- Random moves where a game has too many to list, and draws them itself by its option `lottery`.
-- That gives tickets and a function that draws one, or books of tickets and the move of each.
local arguments = require "nim.arguments"
local chance = require "nim.chance"
local core = require "nim.core"
local errors = require "nim.errors"
local games = require "nim.game"
local sum_of = require "nim.sum_of"

-- Up to this many tickets, the moves are listed and counted exactly.
local FEW_TICKETS = 100
local MOST_DRAWS = 20000

---@class nim.Entrant
---@field index integer Of its component.
---@field handle userdata Of its game.
---@field tickets number
---@field draw function Takes an `rng`; or with books, the numbers of a book and of its ticket.
---@field books? integer[] How many tickets each has.
---@field before? integer With books: how many components precede theirs in the stand-in.

---@param books integer[]
---@return number
local function tickets_in(books)
  local tickets = 0.0 -- They may pass 2^63.
  for _, count in ipairs(books) do
    tickets = tickets + arguments.natural(count, "a book of a lottery")
  end
  return tickets
end

---@param position nim.Position
---@param index integer
---@return nim.Entrant? entrant None if the component's moves are to be listed.
local function entrant_at(position, index)
  local definition, state = core.inspect(position, index)
  if not definition.options.lottery then
    return nil
  end
  local tickets, draw = games.spread(definition.options.lottery, state)
  local books = type(tickets) == "table" and tickets or nil
  tickets = books and tickets_in(books) or tickets
  if tickets and arguments.typed(tickets, "number", "the tickets of a lottery") > FEW_TICKETS then
    if tickets < math.huge then
      arguments.typed(draw, "function", "the second result of a lottery")
    end
    local handle = definition.handle
    return { index = index, handle = handle, tickets = tickets, draw = draw, books = books }
  end
end

---@param position nim.Position
---@return table<integer, nim.Entrant> entrants By the index of the component.
local function find_entrants(position)
  local entrants = {}
  for index = 1, #position do
    entrants[index] = entrant_at(position, index)
  end
  return entrants
end

---The position with a Nim heap for each book, and an empty one for each other entrant. A heap has
---a move for each ticket, so a seed picks the same move as it would from the rule's own list.
---@param position nim.Position
---@param entrants table<integer, nim.Entrant>
---@return nim.Position stand_in
---@return integer[] origins For each of its components, the index in `position`.
local function stand_in_for(position, entrants)
  local nim = require("nim.catalogue").nim
  local heaps = position:is_misere() and nim:misere() or nim
  local parts, origins = {}, {}
  for index = 1, #position do
    local entrant = entrants[index]
    if entrant then
      entrant.before = #origins
    end
    parts[index] = entrant and heaps(entrant.books or 0) or position[index]
    for _ = 1, #parts[index] do
      origins[#origins + 1] = index
    end
  end
  return sum_of(parts), origins
end

---@param position nim.Position
---@param entrants table<integer, nim.Entrant>
---@return nim.Entrant[] drawers The entrants without books, in order.
---@return number tickets Of all of them.
local function find_drawers(position, entrants)
  local drawers, tickets = {}, 0.0
  for index = 1, #position do
    local entrant = entrants[index]
    if entrant and not entrant.books then
      drawers[#drawers + 1], tickets = entrant, tickets + entrant.tickets
    end
  end
  if tickets == math.huge then
    errors.raise("unsolved", "the position has too many moves to draw one: more than 10^308")
  end
  return drawers, tickets
end

---An `rng` whose results can be trusted, since a wrong one would make an illegal move.
---@param rng function
---@return function
local function checked(rng)
  return function(low, high)
    local drawn = arguments.integer(rng(low, high), "the result of rng(m, n)")
    if drawn < low or drawn > high then
      arguments.fail("rng(%d, %d) returned %d; it must behave like math.random", low, high, drawn)
    end
    return drawn
  end
end

---@param position nim.Position
---@param entrants table<integer, nim.Entrant>
---@param rng function
---@return nim.Move
local function draw_among(position, entrants, rng)
  local drawers, tickets = find_drawers(position, entrants)
  local stand_in, origins = stand_in_for(position, entrants)
  for _ = 1, MOST_DRAWS do
    local move = core.random_move(stand_in, rng, tickets)
    local entrant, left
    if not move then
      entrant = chance.holder(drawers, tickets, rng)
      left = { entrant.draw(rng) }
    elseif entrants[origins[move.index]] then
      entrant = entrants[origins[move.index]]
      left = { entrant.draw(move.index - entrant.before, move.to:state() + 1) }
    else
      return core.new_move(position, origins[move.index], move.to)
    end
    if left[1] then
      local after = core.is_position(left[1]) and left[1]
        or core.position(entrant.handle, false, table.unpack(left))
      return core.new_move(position, entrant.index, after)
    end
  end
  return arguments.fail("%d tickets were blank; rng must behave like math.random", MOST_DRAWS)
end

---@param position nim.Position
---@param rng function
---@return nim.Move?
return function(position, rng)
  if core.has_lottery(position) then
    local entrants = core.within_budget(find_entrants, position)
    if next(entrants) then
      return core.within_budget(draw_among, position, entrants, checked(rng))
    end
  end
  return core.random_move(position, rng)
end
