-- Text for people: safe to show, and set in columns.
local safe_text = require "nim.safe_text"

local text = { valid = safe_text.valid, printable = safe_text.printable, width = safe_text.width }

---Pads on the left.
---@param value any
---@param width integer
---@return string
function text.right(value, width)
  return (" "):rep(width - text.width(tostring(value))) .. tostring(value)
end

---Pads on the right.
---@param words string
---@param width integer
---@return string
function text.left(words, width)
  return words .. (" "):rep(width - text.width(words))
end

---A count with its noun: "1 game", "3 games".
---@param count integer
---@param noun string
---@return string
function text.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---A number in about three digits: 950, 12.5k, 3M.
---@param number number
---@return string
function text.short(number)
  for _, unit in ipairs { "", "k", "M", "G", "T", "P" } do
    if math.abs(number) < 999.5 then
      return ("%.3g%s"):format(number, unit)
    end
    number = number / 1000
  end
  return ("%.3gE"):format(number)
end

---@param names table<string, any>
---@return string[]
function text.sorted_keys(names)
  local keys = {}
  for key in pairs(names) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

return text
