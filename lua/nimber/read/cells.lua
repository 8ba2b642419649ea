-- Splits a line of numbers into cells, and refuses a line that could be read in two ways.
local failure = require "nimber.failure"

local cells = {}

local WIDE_SPACES = { "\u{A0}", "\u{2007}", "\u{2009}", "\u{202F}", "\u{3000}" }

---@param text string
---@return string
function cells.trim(text)
  local first = text:find "%S"
  return first and text:match(".*%S", first) or ""
end

---Whether the text could be one number with its thousands set apart: 1,234 or 12 345 678.
---@param text string
---@param mark string
---@return boolean
function cells.is_grouped(text, mark)
  local rest, groups = text:gsub(mark .. "%d%d%d%f[%D]", "")
  return groups > 0 and rest:find "^%-?[1-9]%d?%d?$" ~= nil
end

---@param text string
function cells.refuse_ambiguous(text)
  local advice = "write numbers without separators inside them, and put one kind between them"
  failure.raise("%s could be one number or several; %s", failure.quote(text), advice)
end

---@param word string The first of several.
function cells.refuse_list_number(word)
  if word:find "^%d+%.$" then
    failure.raise(
      "%s may number the line and be no heap; remove it, or its dot",
      failure.quote(word)
    )
  end
end

---Turns the spaces of word processors into plain ones, unless they may be grouping thousands.
---@param line string
---@return string
function cells.plain_spaces(line)
  for _, space in ipairs(WIDE_SPACES) do
    local grouped = line:match("%d" .. space .. "%d%d%d%f[%D]")
    if grouped then
      cells.refuse_ambiguous(grouped)
    end
    line = line:gsub(space, " ")
  end
  return (line:gsub("\u{200B}", ""))
end

---Splits a line at the strongest separator in it. Quotes, and empty cells at the end, are dropped.
---@param line string
---@return string[] cells
---@return string separator
function cells.split(line)
  local unquoted = line:gsub('"[^"]*"', "")
  local separator = unquoted:match ";" or unquoted:match "," or " "
  if separator ~= ";" and unquoted:find "[^%s,] *\t" and not unquoted:find ",%s" then
    separator = "\t"
  end
  local hidden = line:gsub('"([^"]*)"', function(inside)
    -- A line end stands for a separator in quotes, and keeps an empty cell between spaces.
    return inside == "" and "\n" or (inside:gsub(separator, "\n"))
  end)
  local list = {}
  for cell in (hidden .. separator):gmatch("([^" .. separator .. "]*)" .. separator) do
    if cell ~= "" or separator ~= " " then
      list[#list + 1] = cell == "\n" and "" or cells.trim((cell:gsub("\n", separator)))
    end
  end
  while list[#list] == "" do
    list[#list] = nil
  end
  return list, separator
end

---The words of a line, each of which should be one number.
---@param line string
---@return string[] words
---@return string separator
function cells.words(line)
  local list, separator = cells.split(line)
  if #list == 1 and list[1] ~= line then
    -- A spreadsheet had the whole position in one cell.
    if cells.is_grouped(list[1], ",") and line:find '"' then
      cells.refuse_ambiguous(list[1])
    end
    return cells.words(list[1])
  end
  local words = {}
  for _, cell in ipairs(list) do
    local spaces_separate = separator == "\t" and not cells.is_grouped(cell, " ")
    if cell == "" then
      local place = #words == 0 and "the first cell" or "a cell in the middle"
      failure.raise("%s is empty; write 0 for an empty heap", place)
    elseif cell:find "," or cell:find "%s" and not spaces_separate then
      cells.refuse_ambiguous(line:match "%d+,%d%d%d" or cell)
    end
    for word in cell:gmatch "%S+" do
      if #words > 0 and word:find "^0%d%d$" then
        cells.refuse_ambiguous(words[#words] .. separator .. word)
      elseif #words > 0 and word:find "^%+" or word == "-" then
        failure.raise "write a sum such as 10^18+1 without spaces, and heaps without a plus"
      end
      words[#words + 1] = word
    end
  end
  if #words > 1 and not words[2]:find "%.$" then
    cells.refuse_list_number(words[1])
  end
  return words, separator
end

return cells
