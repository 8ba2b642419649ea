-- The move that leads from one position to another.
local arguments = require "nim.arguments"
local core = require "nim.core"
local errors = require "nim.errors"
local moves = require "nim.move"
local sum_of = require "nim.sum_of"
local text = require "nim.text"

---Pairs off the equal components of two positions, first those that stand in the same place.
---@param before nim.Position
---@param after nim.Position
---@return integer[] gone The places of the others in `before`.
---@return nim.Position[] added The others of `after`.
local function differences(before, after)
  local gone, added, waiting, is_kept = {}, {}, {}, {}
  for index = 1, #before do
    local key = before[index]:key()
    is_kept[index] = index <= #after and after[index]:key() == key
    waiting[key] = waiting[key] or {}
    waiting[key][#waiting[key] + 1] = not is_kept[index] and index or nil
  end
  local is_matched = {}
  for index = 1, #after do
    local partner = is_kept[index] and index or table.remove(waiting[after[index]:key()] or {})
    is_matched[partner or 0] = true
    added[#added + 1] = not partner and after[index] or nil
  end
  for index = 1, #before do
    gone[#gone + 1] = not is_matched[index] and index or nil
  end
  return gone, added
end

---@param position nim.Position
---@param after nim.Position
---@param index integer
---@param parts nim.Position[] What the move would leave.
---@return nim.Move?
local function tried(position, after, index, parts)
  local nothing = core.position(core.inspect(position, index).handle, position:is_misere())
  local written = { index = index, to = parts[1] and sum_of(parts) or nothing }
  local is_legal, move, kind = errors.tolerate(moves.checked, position, written)
  if not is_legal and kind ~= "argument" then
    core.throw(move, kind)
  end
  return is_legal and position:play(move) == after and move or nil
end

---@param position nim.Position
---@param given nim.Position
---@return nim.Move
return function(position, given)
  local after = position:is_misere() and given:misere() or given
  local gone, added = differences(position, after)
  for _, index in ipairs(gone) do
    -- The other heads that have gone were turned too.
    local parts = table.move(added, 1, #added, 1, {})
    for _, other in ipairs(core.inspect(position, index).coins and gone or {}) do
      parts[#parts + 1] = other ~= index and position[other] or nil
    end
    local move = not position[index]:is_over() and tried(position, after, index, parts)
    if move then
      return move
    end
  end
  -- In a loopy game a move may leave its own component, with or without more.
  for index = 1, #gone == 0 and #position or 0 do
    local move = tried(position, after, index, table.move(added, 1, #added, 2, { position[index] }))
    if move then
      return move
    end
  end
  return arguments.fail(
    "illegal move: no move leads from %s to %s",
    text.brief(position),
    text.brief(after)
  )
end
