-- What the coin-turning games share. Heap n is a head at place n, and heap 0 is no coin.
-- Two heads at one place are a tail. The values add up only in normal play, so these games have no
-- misère form.
local games = require "nim.game"

local coins = {}

local PLACES_SHOWN = 6

---The numbers with an odd count of binary ones, from index 0: 1, 2, 4, 7, 8, ... Unsigned.
---@param index integer
---@return integer
function coins.odious(index)
  local parity = index
  for _, shift in ipairs({ 32, 16, 8, 4, 2, 1 }) do
    parity = parity ~ (parity >> shift)
  end
  return (index << 1) | (~parity & 1)
end

---The places of a position's heads, from left to right.
---@param position nim.Position
---@return integer[]
local function heads(position)
  local places = {}
  for _, place in ipairs(position:states()) do
    if place ~= 0 then
      places[#places + 1] = place
    end
  end
  table.sort(places)
  return places
end

---@param move nim.Move
---@return string
local function describe(move)
  local places, last = heads(move.to), move.from:state()
  if #places == 0 then
    return ("turn coin %d"):format(last)
  elseif #places >= PLACES_SHOWN and places[1] == last - #places then
    return ("turn coins %d to %d"):format(places[1], last)
  end
  return ("turn coins %s and %d"):format(table.concat(places, ", "), last)
end

---@type nim.MoveReader
local function read_move(head, places, text)
  if text:find(" to ") and places[2] - places[1] <= 1 << 22 then
    for place = places[1], head do
      places[place - places[1] + 1] = place
    end
  end
  places[#places] = #places == 1 and 0 or nil
  return places
end

---@class nim.CoinRules
---@field name string
---@field description string
---@field rule fun(to: nim.To, n: integer) Names the other coins that may turn with coin `n`.
---@field allows fun(places: integer[], n: integer): boolean Of rising places left of `n`.
---@field lottery function As the option of that name.
---@field theory table

---@param rules nim.CoinRules
---@return nim.Game
function coins.game(rules)
  return games.built_in("heap", rules.rule, {
    name = rules.name,
    description = rules.description,
    theory = rules.theory,
    lottery = rules.lottery,
    misere = false,
    taken = false,
    describe = describe,
    legal = function(result, n)
      local places = heads(result)
      -- A coin that was named twice has cancelled, and left two empty places.
      return (places[#places] or 0) < n and #result <= #places + 1 and rules.allows(places, n)
    end,
  }, { cancels_pairs = true, read_move = read_move })
end

return coins
