-- What a heading says of the columns under it. Row numbers and answers look just like heaps, so
-- columns count as heaps only where their names form a series: a, b, c or pile 1, pile 2.
local cells = require "nimber.read.cells"
local failure = require "nimber.failure"

local SERIES = {
  " a b c d e f g h i j k l m n o p q r s t u v w x y z w ",
  " i ii iii iv v vi vii viii ix x ",
  " first second third fourth fifth sixth seventh eighth ninth tenth ",
  " one two three four five six seven eight nine ten ",
  " left middle right left right ",
  " top middle bottom top bottom ",
}
local LABELS = " id idx index no nr num number n° nº № # case test game row line "
local TOO_FEW_NAMES = "the heading has a name too few, so the first column may number the rows; "
  .. "remove that column, or name it"

---@class nimber.Heading
---@field private names string[]
---@field private separator string
---@field is_aside boolean Whether it is a comment or a stray line, which may be any text.
local Heading = {}
Heading.__index = Heading

---@param name string
---@return string[]
local function words_of(name)
  local spaced = name:gsub("(%l)(%u)", "%1 %2"):gsub("%d+", " %0 ")
  local words = {}
  for word in spaced:lower():gmatch "[^%s%p]+" do
    words[#words + 1] = word
  end
  return words
end

---@param word string
---@param following string
---@return boolean
local function counts_on(word, following)
  if word:find "^%d" then
    return tonumber(word) + 1 == tonumber(following)
  end
  return table.concat(SERIES):find(" " .. word .. " " .. following .. " ", 1, true) ~= nil
end

---Whether two names are alike but for words that count on.
---@param name string
---@param following string
---@return boolean
local function continues(name, following)
  local words, next_words = words_of(name), words_of(following)
  if #words == 0 or #words ~= #next_words then
    return false
  end
  for index, word in ipairs(words) do
    if word ~= next_words[index] and not counts_on(word, next_words[index]) then
      return false
    end
  end
  return true
end

---@param name string
---@return boolean
local function is_label(name)
  return name == "" or LABELS:find(" " .. name:lower():gsub("%.$", "") .. " ", 1, true) ~= nil
end

---@param line string
---@param is_aside boolean
---@return nimber.Heading
function Heading.new(line, is_aside)
  local names, separator = cells.split(line)
  if separator == " " then
    names = cells.split((line:gsub("(%a) (%d)", "%1%2")))
  end
  return setmetatable({ names = names, separator = separator, is_aside = is_aside }, Heading)
end

---Whether a line has a cell under each name, and so is a row.
---@param row string[]
---@param separator string
---@return boolean
function Heading:fits(row, separator)
  return not self.is_aside and separator ~= " " and #row == #self.names
end

---The first column that is not part of a series, and whether any others are.
---@private
---@return integer? column
---@return boolean has_series
function Heading:odd_column()
  local odd, has_series = nil, false
  for index = 2, #self.names do
    local before, name = self.names[index - 1], self.names[index]
    if continues(before, name) or continues(name, before) then
      has_series = true
    else
      odd = odd or has_series and index or 1
    end
  end
  return odd, has_series
end

---Whether this is surely a name for each column, and no title.
---@private
---@param row string[]
---@param separator string
---@return boolean
function Heading:names_columns(row, separator)
  local is_prose = #row > #self.names and table.concat(self.names):find " "
  return not self.is_aside and separator == self.separator and separator ~= " " and not is_prose
end

---Why the rows under the heading cannot be read as they stand, judged by the first of them.
---@param line string
---@param needs_every_cell boolean Whether the game has no position with an entry fewer.
---@return string?
function Heading:doubt(line, needs_every_cell)
  local names, row, separator = self.names, cells.split(line)
  local odd, has_series = self:odd_column()
  if #row < 2 or #names < 2 or needs_every_cell then
    return nil
  elseif not odd then
    return #row == #names + 1 and not self.is_aside and TOO_FEW_NAMES or nil
  elseif odd == 1 and is_label(names[1]) and (has_series or #names == 2) then
    return "by its heading, the first column numbers the rows and is no heap; remove it"
  elseif self:names_columns(row, separator) or has_series and #row == #names then
    local format = "by its heading, column %d (%s) may be no heap; "
      .. "remove it, or head the heaps a, b, c"
    return format:format(odd, failure.quote(names[odd]))
  end
  return nil
end

return Heading
