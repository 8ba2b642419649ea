-- Text for people: safe to show, and set in columns.
local text = {}

local REPLACEMENT = "\u{FFFD}"

---Replaces each byte that is not part of a UTF-8 character.
---@param bytes string
---@param format string? What stands for such a byte, given its number; by default U+FFFD.
---@return string
function text.valid(bytes, format)
  local pieces, start = {}, 1
  while true do
    local is_valid, bad = utf8.len(bytes, start)
    if is_valid then
      return table.concat(pieces) .. bytes:sub(start)
    end
    pieces[#pieces + 1] = bytes:sub(start, bad - 1)
      .. (format or REPLACEMENT):format(bytes:byte(bad))
    start = bad + 1
  end
end

---Valid UTF-8 with no control characters but tabs and line ends, so that it cannot steer a
---terminal or break an XML file.
---@param bytes string
---@return string
function text.printable(bytes)
  local shown = text.valid(bytes):gsub("[\0-\8\11-\31\127]", REPLACEMENT)
  return (shown:gsub("\xC2[\x80-\x9F]", REPLACEMENT):gsub("\xEF\xBF[\xBE\xBF]", REPLACEMENT))
end

---@param words string
---@return integer
function text.width(words)
  return utf8.len(words) or #words
end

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
