-- A move of a coin game from the coins that it names: as it prints, or as "2 5" or "flip 3 to 9".
local core = require "nim.core"
local errors = require "nim.errors"
local moves = require "nim.move"
local places = require "nim.coins.places"

local FILLERS = {}
for word in ("turn flip over the coin coins in of and"):gmatch("%a+") do
  FILLERS[word] = true
end
local LISTS = { row = "rows", rows = "rows", column = "columns", columns = "columns" }

---@alias nim.NamedCoins { bare: integer[], rows: integer[], columns: integer[] }

---@param text string
---@return nim.NamedCoins?
local function numbers_in(text)
  local named = { bare = {}, rows = {}, columns = {} }
  local list, is_run = named.bare, false
  for word in text:gsub("(%d)%-(%d)", "%1 to %2"):gsub("%.%s*$", ""):gmatch("[^%s,;()]+") do
    local number = word:find("^%d+$") and math.tointeger(tonumber(word))
    local first = number and (is_run and list[#list] + 1 or number)
    if number and first <= number and number - first + #list <= places.MOST_TURNED then
      for place = first, number do
        list[#list + 1] = place
      end
    elseif LISTS[word] then
      list = named[LISTS[word]]
    elseif not (FILLERS[word] or word == "to" and list[1]) then
      return nil
    end
    is_run = word == "to"
  end
  return named
end

---@param list integer[]
---@return boolean is_sound Whether it has places, and none twice.
local function sort_places(list)
  table.sort(list)
  for at = 2, #list do
    if list[at] == list[at - 1] then
      return false
    end
  end
  return (list[1] or 0) > 0
end

---@param named nim.NamedCoins
---@return integer[]? turned Rising.
local function in_row(named)
  local turned = table.move(named.bare, 1, #named.bare, 1, {})
  return not (named.rows[1] or named.columns[1]) and sort_places(turned) and turned or nil
end

---@param named nim.NamedCoins
---@return integer[][]? turned Row by row.
local function in_grid(named)
  local rows, columns, cells = named.rows, named.columns, {}
  for at = 2, #named.bare, 2 do
    cells[#cells + 1] = { named.bare[at - 1], named.bare[at] }
  end
  if named.bare[1] and not (rows[1] or columns[1]) then
    rows, columns = places.spanned_by(cells)
  end
  local count = #rows * #columns
  local is_whole = not named.bare[1] or #named.bare == 2 * count
  return is_whole
      and count <= places.MOST_TURNED
      and sort_places(rows)
      and sort_places(columns)
      and places.product(rows, columns)
    or nil
end

---@param position nim.Position
---@param index integer
---@param turned any[]
---@return nim.Move?
local function turning(position, index, turned)
  local game = position:game(index)
  if position[index] ~= game(turned[#turned]) then
    return nil
  end
  local others = turned[2] and game(table.move(turned, 1, #turned - 1, 1, {})) or game()
  local is_legal, move = errors.tolerate(moves.checked, position, { index = index, to = others })
  return is_legal and move or nil
end

---The text may fit the coins of several games.
---@param position nim.Position
---@param line string
---@return nim.Move[]
return function(position, line)
  local wanted, rest = line:lower():match("^%s*in component (%d+)(.*)$")
  local named, turned, found = nil, {}, {}
  for index = 1, #position do
    local layout = core.inspect(position, index).coins
    if layout and (tonumber(wanted) or index) == index then
      named = named or numbers_in(rest or line:lower())
      if not named then
        return {}
      end
      turned[layout] = turned[layout] or (layout == "row" and in_row or in_grid)(named) or {}
      found[#found + 1] = turned[layout][1] and turning(position, index, turned[layout])
    end
  end
  return found
end
