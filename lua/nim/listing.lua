-- How a rule names the moves of one state, however long it would go on.
local core = require "nim.core"

---@class nim.Listing
---@field has_ended boolean Whether the rule came to its end within the work and the memory.
---@field singles nim.Position[] What the first of its single moves leave.
---@field lacks_singles boolean Whether it named more than those.
---@field ranges integer[][] The two ends of each.
---@field has_bulk boolean? Whether it named splits or lines.

---@param position nim.Position Of one component.
---@param work integer
---@param most_singles integer
---@return nim.Listing
return function(position, work, most_singles)
  local iterator, groups = core.new_iterator(position, false), { singles = 0 }
  local ran, result, kind = core.try(core.within_work, work, function()
    core.list_groups(iterator, most_singles, groups)
  end)
  if not ran and kind ~= "memory" then
    core.throw(result, kind)
  end
  local listing = { has_ended = ran and result, singles = {}, ranges = {} }
  listing.lacks_singles = groups.singles > most_singles
  for index = 1, #groups do
    local group = groups[index]
    if group then
      table.insert(type(group) == "table" and listing.ranges or listing.singles, group)
    else
      listing.has_bulk = true
    end
  end
  return listing
end
