-- The lines of p:explain() that work out the value of a small position from its options.
local core = require "nim.core"
local mex = require "nim.mex"
local nim = require "nim"
local text = require "nim.text"
local worth = require "nim.worth"

local MOST_MOVES_ALONE, MOST_MOVES_IN_A_SUM = 32, 8
local MOST_COMPONENTS = 8

---@param position nim.Position
---@param most_moves integer
---@param write fun(working: nim.MexWorking): any
---@return any
local function if_small(position, most_moves, write)
  -- A theory may have answered for a state at which the rule fails.
  return worth.quickly(function()
    local working = mex.work_out(position, most_moves)
    return working and write(working)
  end, "rule")
end

---@param lines string[]
---@param position nim.Position
local function add_for_components(lines, position)
  local is_shown = {}
  for index = 1, math.min(#position, MOST_COMPONENTS) do
    local part = position[index]
    -- The value of a Nim heap needs no working.
    if not is_shown[part:key()] and part:game() ~= nim.games.nim then
      local conclusion = if_small(part, MOST_MOVES_ALONE, mex.conclusion)
      local line = conclusion
        and ("From the options of %s: %s."):format(text.brief(part), conclusion)
      is_shown[part:key()], lines[#lines + 1] = true, line
    end
  end
end

---@param lines string[]
---@param position nim.Position
return function(lines, position)
  local is_misere = core.is_misere(position)
  local most_moves = #position > 1 and MOST_MOVES_IN_A_SUM or MOST_MOVES_ALONE
  local worked = if_small(position, most_moves, mex.lines)
  if worked and #worked > 1 then
    lines[#lines + 1] = ("Its options, their %svalues, and the least one missing:"):format(
      is_misere and "misere " or ""
    )
    table.move(worked, 1, #worked, #lines + 1, lines)
  elseif not worked and #position > 1 and not is_misere then
    add_for_components(lines, position)
  end
end
