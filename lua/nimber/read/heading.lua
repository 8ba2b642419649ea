-- What a heading says of the columns under it. Row numbers and answers look just like heaps, so
-- columns count as heaps only where their names form a series: a, b, c or pile 1, pile 2.
local cells = require "nimber.read.cells"
local failure = require "nimber.failure"
local meaning = require "nimber.read.names"

local NUMBERS_ROWS = "by its heading, the first column numbers the rows and is no heap; remove it"
local TOO_FEW_NAMES = "the heading has a name too few, so the first column may number the rows; "
  .. "remove that column, or name it"

---@class nimber.Heading
---@field private names string[]
---@field private separator string
---@field is_aside boolean Whether it is a comment or a stray line, which may be any text.
local Heading = {}
Heading.__index = Heading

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

---Whether it tells no column from another, as a rule of dashes or a line of types does.
---@return boolean
function Heading:is_uniform()
  local first = table.concat(meaning.words(self.names[1] or ""))
  for _, name in ipairs(self.names) do
    if table.concat(meaning.words(name)) ~= first then
      return false
    end
  end
  return true
end

---The first column that is not part of a series, and whether any others are.
---@private
---@return integer? column
---@return boolean has_series
function Heading:odd_column()
  local odd, has_series = nil, false
  for index = 2, #self.names do
    local before, name = self.names[index - 1], self.names[index]
    if meaning.continues(before, name) or meaning.continues(name, before) then
      has_series = true
    else
      odd = odd or has_series and index or 1
    end
  end
  return odd, has_series
end

---The first column whose name is known to be no heap's.
---@private
---@return integer?
function Heading:known_column()
  for index, name in ipairs(self.names) do
    if meaning.is_no_heap(name) then
      return index
    end
  end
  return nil
end

---Whether names that form no series are still one for each column, and no title or remark.
---@private
---@param row string[]
---@param separator string
---@return boolean
function Heading:names_columns(row, separator)
  if self.is_aside or self.separator == " " then
    local may_be_names = not self.is_aside or self:known_column() ~= nil
    return may_be_names and #row == #self.names and not meaning.read_as_title(self.names)
  end
  local is_prose = #row > #self.names and table.concat(self.names):find " "
  return separator == self.separator and not is_prose
end

---Whether the first name is that of row numbers, and the others are those of heaps.
---@private
---@param has_series boolean
---@return boolean
function Heading:numbers_rows(has_series)
  local first, second = self.names[1], self.names[2]:lower()
  if has_series or #self.names > 2 then
    return has_series and meaning.is_likely_label(first)
  end
  local is_header = self.separator ~= " " or second == "heaps" or second == "piles"
  return meaning.is_sure_label(first)
    or is_header and not self.is_aside and meaning.is_likely_label(first)
end

---Why the rows under the heading cannot be read as they stand, judged by the first of them.
---@param line string
---@param needs_every_cell boolean Whether the game has no position with an entry fewer.
---@return string?
function Heading:doubt(line, needs_every_cell)
  local names, row, separator = self.names, cells.split(line)
  local odd, has_series = self:odd_column()
  if #row < 2 or #names < 2 then
    return nil
  elseif needs_every_cell then
    return #row == #names and meaning.is_sure_label(names[1]) and NUMBERS_ROWS or nil
  elseif not odd then
    return #row == #names + 1 and not self.is_aside and TOO_FEW_NAMES or nil
  elseif odd == 1 and self:numbers_rows(has_series) then
    return NUMBERS_ROWS
  elseif self:names_columns(row, separator) or has_series and #row == #names then
    local column = not has_series and self:known_column() or odd
    local format = "by its heading, column %d (%s) may be no heap; "
      .. "remove it, or head the heaps a, b, c"
    return format:format(column, failure.quote(names[column]))
  end
  return nil
end

return Heading
