-- Users' text, made safe to show. The command uses this too.
local safe_text = {}

local QUOTED_BYTES = 70
local REPLACEMENT = "\u{FFFD}"

---Replaces each byte that is not part of a UTF-8 character.
---@param bytes string
---@param format string? What stands for such a byte, given its number; by default U+FFFD.
---@return string
function safe_text.valid(bytes, format)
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
function safe_text.printable(bytes)
  local shown = safe_text.valid(bytes):gsub("[\0-\8\11-\31\127]", REPLACEMENT)
  return (shown:gsub("\xC2[\x80-\x9F]", REPLACEMENT):gsub("\xEF\xBF[\xBE\xBF]", REPLACEMENT))
end

---@param words string
---@return integer
function safe_text.width(words)
  return utf8.len(words) or #words
end

---In quotes, and cut short where it is long.
---@param words string
---@return string
function safe_text.quote(words)
  return "'" .. (#words > QUOTED_BYTES and words:sub(1, QUOTED_BYTES) .. "..." or words) .. "'"
end

return safe_text
