-- Where there are draws, a position that is not P need not be N. A game's own options say whether
-- it has them, but only its rule shows that it moves into a game that does. So when a user's
-- `losing` says false, the rule is followed for a few states, to see where it leads.
local core = require "nim.core"
local errors = require "nim.errors"
local list_moves = require "nim.listing"

local MOST_STATES = 256
local MOVES_FOLLOWED = 32
local WORK_OF_STATE = 100000
-- A rule that does not end within that work counts as this many states.
local STATES_OF_LONG_RULE = 32

---@class nim.DrawWatch
---@field private seen table<string, boolean>
---@field private states_left integer
---@field private has_found boolean
local DrawWatch = {}
DrawWatch.__index = DrawWatch

---@return nim.DrawWatch
function DrawWatch.new()
  return setmetatable({ seen = {}, states_left = MOST_STATES, has_found = false }, DrawWatch)
end

---@private
---@param position nim.Position Of one component.
---@param queue nim.Position[] Gains the components that its moves leave.
function DrawWatch:follow(position, queue)
  local handle = core.inspect(position, 1).handle
  local listed, listing = errors.tolerate(list_moves, position, WORK_OF_STATE, MOVES_FOLLOWED)
  self.has_found = core.may_draw(handle)
  self.states_left = self.states_left - (listed and listing.has_ended and 1 or STATES_OF_LONG_RULE)
  for _, ends in ipairs(listed and listing.ranges or {}) do
    table.insert(listing.singles, core.position(handle, core.is_misere(position), ends))
  end
  for _, left in ipairs(listed and listing.singles or {}) do
    for index = 1, #left do
      queue[#queue + 1] = left[index]
    end
  end
end

---Whether there is any more to find out.
---@return boolean
function DrawWatch:is_looking()
  return self.states_left > 0 and not self.has_found
end

---@param start nim.Position Of one component.
function DrawWatch:look_from(start)
  local queue = { start }
  for _, position in ipairs(queue) do
    local key = core.ordered_key(position)
    if not self:is_looking() then
      break
    elseif not self.seen[key] then
      self.seen[key] = true
      self:follow(position, queue)
    end
  end
end

---Tells the core, from inside a theory, if draws were found.
function DrawWatch:report()
  if self.has_found then
    core.note_draws()
  end
end

return DrawWatch
