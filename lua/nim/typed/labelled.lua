-- The moves that have a text as their label.
local core = require "nim.core"
local labels = require "nim.labels"
local squeezed = require "nim.typed.squeezed"

local NAMES_A_PLACE = { component = true, heap = true, part = true, pile = true }

---Takes "in component 2", "heap 2:" or the like from the front of a text, or from its end.
---@param words string They are squeezed.
---@return integer? index, string? rest
local function split_place(words)
  local noun, number, rest = words:gsub("^in ", ""):match("^(%a+) (%d+):? (.*)$")
  if not NAMES_A_PLACE[noun or ""] then
    rest, noun, number = words:gsub(" from (%a+ %d+)$", " in %1"):match("^(.*) in (%a+) (%d+)$")
  end
  return NAMES_A_PLACE[noun or ""] and math.tointeger(tonumber(number)) or nil, rest
end

---@param position nim.Position
---@param line string
---@param is_thorough boolean
---@return nim.Move[] found Those with just that label, or else with others that are much like it.
---@return boolean is_complete Whether every label was seen.
return function(position, line, is_thorough)
  local wanted, exact, close, is_complete = squeezed(line), {}, {}, true
  local place, rest = split_place(wanted)
  for index = 1, #position do
    local prefix = ("in component %d, "):format(index)
    local function note(label, result)
      local words = squeezed(label)
      if label == line or prefix .. label == line then
        table.insert(exact, core.new_move(position, index, result))
      elseif words == wanted or index == place and words == rest then
        table.insert(close, core.new_move(position, index, result))
      end
    end
    if labels.are_used(position[index]) then
      is_complete = labels.each(position[index], is_thorough, note) and is_complete
    end
  end
  return exact[1] and exact or close, is_complete
end
