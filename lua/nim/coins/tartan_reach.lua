-- The moves of a tartan game that leave a given nim-value.
--
-- Let the sides of a head have the values a and b. Moves in them to a' and b' change its value by
-- the nim-product (a + a')(b + b'), so either of a' and b' fixes the other. Every smaller value is
-- reached with a' < a and b' < b (Conway), and the sides are sure to have such moves.
local core = require "nim.core"
local field = require "nim.field"
local places = require "nim.coins.places"

-- Moves to small values tend to turn few coins, so those of both sides are tried first.
local SMALL_VALUES = 64

---@class nim.TartanSide
---@field factor nim.Factor
---@field value integer
---@field other nim.TartanSide
---@field is_rows boolean?

---@class nim.TartanSearch
---@field change integer
---@field name fun(rows: integer[], columns: integer[])
---@field oversized integer[][]? The rows and columns of a move that is too large to write down.

---@param search nim.TartanSearch
---@param side nim.TartanSide
---@param value integer That a move in this side leaves.
---@return integer
local function partner_of(search, side, value)
  return side.other.value ~ field.divide(search.change, side.value ~ value)
end

---@param search nim.TartanSearch
---@param side nim.TartanSide
---@param move nim.Move
---@param partner integer
---@return boolean has_fitted Whether all did. It stops at one that is too large.
local function combine(search, side, move, partner)
  local turned = nil
  for other_move in side.other.factor:moves_to(partner) do
    turned = turned or places.turned_by(move)
    local across = places.turned_by(other_move)
    local sides = side.is_rows and { turned, across } or { across, turned }
    if #turned * #across > places.MOST_TURNED then
      search.oversized = sides
      return false
    end
    search.name(sides[1], sides[2])
  end
  return true
end

---Lowers a side to a value, if the other side is then lowered too, and to at least `least`.
---@param search nim.TartanSearch
---@param side nim.TartanSide
---@param value integer
---@param least integer
local function lower_both(search, side, value, least)
  if not math.ult(value, side.value) then
    return
  end
  local partner = partner_of(search, side, value)
  if math.ult(partner, side.other.value) and not math.ult(partner, least) then
    for move in side.factor:moves_to(value) do
      if not combine(search, side, move, partner) then
        return
      end
    end
  end
end

---@param search nim.TartanSearch
---@param side nim.TartanSide That with the smaller value.
local function find_lowering(search, side)
  for value = 0, SMALL_VALUES - 1 do
    lower_both(search, side, value, value)
    lower_both(search, side.other, value, value + 1)
  end
  local value = SMALL_VALUES
  while math.ult(value, side.value) do
    lower_both(search, side, value, SMALL_VALUES)
    value = value + 1
  end
end

---@param search nim.TartanSearch
local function refuse_oversized(search)
  if search.oversized then
    search.name(table.unpack(search.oversized))
  end
end

---@param search nim.TartanSearch
---@param side nim.TartanSide That with the nearer place, and so with fewer moves as a rule.
local function find_others(search, side)
  for move in side.factor:moves() do
    local value = core.unsigned_grundy(move.to)
    local partner = partner_of(search, side, value)
    if not (math.ult(value, side.value) and math.ult(partner, side.other.value)) then
      combine(search, side, move, partner)
      refuse_oversized(search)
    end
  end
end

---@param name fun(rows: integer[], columns: integer[]) It refuses a move that is too large.
---@param value integer
---@param row nim.Factor
---@param column nim.Factor
return function(name, value, row, column)
  local rows = { factor = row, value = row:value(), is_rows = true }
  local columns = { factor = column, value = column:value(), other = rows }
  rows.other = columns
  local search = { change = value ~ field.multiply(rows.value, columns.value), name = name }
  if search.change ~= 0 then
    find_lowering(search, math.ult(rows.value, columns.value) and rows or columns)
    refuse_oversized(search)
    find_others(search, row.place < column.place and rows or columns)
  end
end
