-- Random moves where a game has too many to list, and draws them itself by its option `lottery`.
local arguments = require "nim.arguments"
local chance = require "nim.chance"
local core = require "nim.core"
local errors = require "nim.errors"
local games = require "nim.game"

-- Up to this many tickets, the moves are listed and counted exactly.
local FEW_TICKETS = 100
local MOST_DRAWS = 20000

---@alias nim.Entrant { index: integer, handle: userdata, tickets: number, draw: function }

---@param position nim.Position
---@return nim.Entrant[] entrants
---@return number tickets
local function find_entrants(position)
  local entrants, total = {}, 0.0
  for index = 1, #position do
    local definition, state = core.inspect(position, index)
    local tickets, draw
    if definition.options.lottery then
      tickets, draw = games.spread(definition.options.lottery, state)
    end
    if tickets and arguments.typed(tickets, "number", "the tickets of a lottery") > FEW_TICKETS then
      arguments.typed(draw, "function", "the second result of a lottery")
      entrants[#entrants + 1] =
        { index = index, handle = definition.handle, tickets = tickets, draw = draw }
      total = total + tickets
    end
  end
  if total == math.huge then
    errors.raise("unsolved", "the position has too many moves to draw one: more than 10^308")
  end
  return entrants, total
end

---The position with an empty heap in the place of each entrant.
---@param position nim.Position
---@param entrants nim.Entrant[]
---@return nim.Position
local function without(position, entrants)
  local nothing = require("nim.catalogue").nim(0)
  for _, entrant in ipairs(entrants) do
    position = core.play(position, core.new_move(position, entrant.index, nothing))
  end
  return position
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
---@param entrants nim.Entrant[]
---@param tickets number
---@param rng function
---@return nim.Move
local function draw_among(position, entrants, tickets, rng)
  local rest = without(position, entrants)
  for _ = 1, MOST_DRAWS do
    local move = core.random_move(rest, rng, tickets)
    if move then
      return core.new_move(position, move.index, move.to)
    end
    local entrant = chance.holder(entrants, tickets, rng)
    local left = { entrant.draw(rng) }
    if left[1] then
      local after = core.position(entrant.handle, false, table.unpack(left))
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
    local entrants, tickets = core.within_budget(find_entrants, position)
    if #entrants > 0 then
      return core.within_budget(draw_among, position, entrants, tickets, checked(rng))
    end
  end
  return core.random_move(position, rng)
end
