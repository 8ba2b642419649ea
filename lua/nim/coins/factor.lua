-- What a tartan game asks of the coin game along one of its sides.
local core = require "nim.core"
local errors = require "nim.errors"
local games = require "nim.game"
local listing = require "nim.listing"
local moves = require "nim.move"
local nim = require "nim"
local places = require "nim.coins.places"

---A lone head in a row of coins.
---@class nim.Factor
---@field place integer
---@field private game nim.Game
---@field private position nim.Position
local Factor = {}
Factor.__index = Factor

local WORK_TO_COUNT, MOST_SINGLES = 10000000, 1000

---@param game nim.Game
---@param place integer
---@return nim.Factor
function Factor.new(game, place)
  return setmetatable({ game = game, place = place, position = game(place) }, Factor)
end

---@return integer value Unsigned.
function Factor:value()
  return core.unsigned_grundy(self.position)
end

---@return fun(): nim.Move?
function Factor:moves()
  return self.position:moves()
end

---The moves that leave a nim-value: they are those that win beside a Nim heap of that size.
---@param value integer Unsigned.
---@return fun(): nim.Move?
function Factor:moves_to(value)
  if value < 0 then
    errors.raise("unsolved", "a tartan's move needs a side with a nim-value above 2^63 - 1")
  end
  local next_move = (self.position + nim.position(value)):winning_moves()
  return function()
    local move = next_move()
    return move and move.index == 1 and move or nil
  end
end

---@param turned integer[] Rising places.
---@return boolean
function Factor:allows(turned)
  if turned[#turned] ~= self.place then
    return false
  end
  local others = self.game(table.move(turned, 1, #turned - 1, 1, {}))
  local is_legal, problem, kind = errors.tolerate(moves.checked, self.position, { to = others })
  return is_legal or kind ~= "argument" and core.throw(problem, kind)
end

---@private
---@return integer
function Factor:count_moves()
  local named = listing(self.position, WORK_TO_COUNT, MOST_SINGLES)
  local count, range, is_counted = 0, named.ranges[1], {}
  if not named.has_ended or named.lacks_singles or named.has_bulk or #named.ranges ~= 1 then
    for _ in self:moves() do
      count = count + 1
    end
    return count
  end
  for _, left in ipairs(named.singles) do
    local heads = places.of_heads(left)
    local is_in_range = #heads <= 1 and range[1] <= (heads[1] or 0) and (heads[1] or 0) <= range[2]
    count = count + ((is_in_range or is_counted[left:key()]) and 0 or 1)
    is_counted[left:key()] = true
  end
  return count + range[2] - range[1] + 1
end

---As the option `lottery`, but a draw gives the places that turn, or nil for a blank.
---@return number tickets
---@return fun(rng: function): integer[]? draw
function Factor:lottery()
  local own = games.definition(self.game).options.lottery
  local tickets, draw = nil, nil
  if own then
    tickets, draw = own(self.place)
  end
  if not draw or type(tickets) ~= "number" or tickets <= 0 then
    return self:count_moves(),
      function(rng)
        return places.turned_by(assert(self.position:random_move(rng)))
      end
  end
  return tickets,
    function(rng)
      local left = { draw(rng) }
      local after = core.is_position(left[1]) and left[1]
        or left[1] and self.game(table.unpack(left))
      return after and places.turned_by(core.new_move(self.position, 1, after))
    end
end

return Factor
