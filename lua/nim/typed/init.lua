-- A move from its text: as it prints, by its number in the list, or as a person would put it.
local arguments = require "nim.arguments"
local core = require "nim.core"
local errors = require "nim.errors"
local find_coins = require "nim.typed.coins"
local find_meaning = require "nim.typed.meaning"
local find_printed = require "nim.typed.printed"
local labels = require "nim.labels"
local moves = require "nim.move"
local quote = require("nim.safe_text").quote
local text = require "nim.text"

local FIRST_LISTED = 20000
-- For a game whose moves may print in any words.
local MOST_LISTED = 1 << 18

---@param words string
---@return string
local function squeezed(words)
  return (words:lower():gsub("[%s,]+", " "):gsub("^ ", ""):gsub(" $", ""))
end

---A search of the list of moves, which can go further later.
---@class nim.MoveScan
---@field position nim.Position
---@field line string
---@field next_move fun(): nim.Move?
---@field count integer
---@field is_complete boolean?
---@field exact nim.Move[] Those that print as the line.
---@field close nim.Move[] Those that do but for capitals and commas, or that it names otherwise.

---Whether a move has a name, with or without the number of its component.
---@param move nim.Move
---@param printed string
---@param wanted string It is squeezed.
---@return boolean
local function has_name(move, printed, wanted)
  local place, names = moves.place_text(move), labels.all_of(move)
  names[#names + 1] = printed:sub(1, #place) == place and printed:sub(#place + 1) or printed
  for _, name in ipairs(names) do
    if squeezed(name) == wanted or squeezed(place .. name) == wanted then
      return true
    end
  end
  return false
end

---@param scan nim.MoveScan
---@param limit integer
local function scan_up_to(scan, limit)
  local line, wanted = scan.line, squeezed(scan.line)
  while scan.count < limit and not scan.is_complete do
    local move = scan.next_move()
    scan.count, scan.is_complete = scan.count + 1, not move
    if move then
      local printed, left = tostring(move), #move.to == 1 and move.to:state()
      if printed == line then
        table.insert(scan.exact, move)
      elseif wanted == "#" .. scan.count or left == line or has_name(move, printed, wanted) then
        table.insert(scan.close, move)
      end
    end
  end
end

---@param scan nim.MoveScan
---@param found nim.Move[]
---@return nim.Move?
local function only_one(scan, found)
  for _, move in ipairs(found) do
    if scan.position:play(move) ~= scan.position:play(found[1]) then
      local format = "%s fits several moves, such as those to %s and to %s; say which"
      local first, other = scan.position:play(found[1]), scan.position:play(move)
      arguments.fail(format, quote(scan.line), text.brief(first), text.brief(other))
    end
  end
  return found[1]
end

---@param position nim.Position
---@return boolean
local function is_all_built_in(position)
  for index = 1, #position do
    if not core.inspect(position, index).is_built_in then
      return false
    end
  end
  return true
end

---A phrase is not trusted where the game's own words might mean another move.
---@param scan nim.MoveScan
---@return nim.Move?
local function by_meaning(scan)
  local is_read, move, kind = errors.tolerate(find_meaning, scan.position, scan.line)
  if not (is_read and move and not moves.has_own_words(move) or is_all_built_in(scan.position)) then
    scan_up_to(scan, MOST_LISTED)
    if not (scan.is_complete or scan.exact[1] or is_read) then
      local format = "illegal move: %s is not among the first 2^18 moves of %s, and no other "
        .. "can be read from it; say what the move leaves, as in 'to 3 4'"
      arguments.fail(format, quote(scan.line), text.brief(scan.position))
    end
  end
  return only_one(scan, scan.exact)
    or is_read and move
    or not is_read and core.throw(move, kind)
    or nil
end

---@param position nim.Position
---@param line string
---@return nim.Move
local function read(position, line)
  -- The ready games print no two moves alike, so they need no list.
  local is_built_in = is_all_built_in(position)
  local move = is_built_in and (find_coins(position, line) or find_printed(position, line))
  if move then
    return move
  elseif position:is_over() then
    arguments.fail("illegal move: no move is left in %s", text.brief(position))
  end
  local scan = { position = position, line = line, count = 0, exact = {}, close = {} }
  scan.next_move = position:moves()
  scan_up_to(scan, FIRST_LISTED)
  return only_one(scan, scan.exact)
    or find_printed(position, line:match("^%s*(.*%S)") or "")
    or only_one(scan, scan.close)
    or not is_built_in and find_coins(position, line)
    or by_meaning(scan)
    or arguments.fail(
      "illegal move: %s is not a legal move in %s",
      quote(line),
      text.brief(position)
    )
end

---@param position nim.Position
---@param line string
---@return nim.Move
return function(position, line)
  return core.within_budget(read, position, line)
end
