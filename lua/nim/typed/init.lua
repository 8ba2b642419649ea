-- A move from its text: as it prints, by its number in the list, or as a person would put it.
local arguments = require "nim.arguments"
local core = require "nim.core"
local errors = require "nim.errors"
local find_coins = require "nim.typed.coins"
local find_labelled = require "nim.typed.labelled"
local find_meaning = require "nim.typed.meaning"
local find_printed = require "nim.typed.printed"
local labels = require "nim.labels"
local moves = require "nim.move"
local quote = require("nim.safe_text").quote
local squeezed = require "nim.typed.squeezed"
local text = require "nim.text"

local FIRST_LISTED = 20000
-- Where moves are slow to print, and can be found by their labels or their coins.
local FEW_LISTED = 1000
-- For a game whose moves may print in any words.
local MOST_LISTED = 1 << 18

---A search of the list of moves, which can go further later.
---@class nim.MoveScan
---@field position nim.Position
---@field line string
---@field next_move fun(): nim.Move?
---@field count integer
---@field is_complete boolean?
---@field exact nim.Move[] Those that print as the line.
---@field close nim.Move[] Those that do but for capitals and commas, or that it names otherwise.

---Whether a move prints as some words, with or without the number of its component.
---@param move nim.Move
---@param printed string
---@param wanted string It is squeezed.
---@return boolean
local function has_name(move, printed, wanted)
  local place = moves.place_text(move)
  return squeezed(printed) == wanted
    or printed:sub(1, #place) == place and squeezed(printed:sub(#place + 1)) == wanted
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
      local format = "%s fits several moves, such as those to %s and to %s; say which%s"
      local how = move.index ~= found[1].index and (", as in %s"):format(quote(tostring(move)))
      local first, other = scan.position:play(found[1]), scan.position:play(move)
      arguments.fail(format, quote(scan.line), text.brief(first), text.brief(other), how or "")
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

---Whether some component's moves are named by their labels or their coins.
---@param position nim.Position
---@return boolean
local function has_own_names(position)
  for index = 1, #position do
    if core.inspect(position, index).coins or labels.are_used(position[index]) then
      return true
    end
  end
  return false
end

---A phrase is not trusted where the game's own words might mean another move.
---@param scan nim.MoveScan
---@return nim.Move?
local function by_meaning(scan)
  local is_read, move, kind = errors.tolerate(find_meaning, scan.position, scan.line)
  if has_own_names(scan.position) then
    return is_read and move or nil -- Those names have been tried, and the phrase was a last resort.
  elseif
    not (is_read and move and not moves.has_own_words(move) or is_all_built_in(scan.position))
  then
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
---@return any never
local function refuse(position, line)
  local example = has_own_names(position)
    and (", as %s would be"):format(quote(tostring(position:moves()())))
  local format = "illegal move: %s is not a legal move in %s%s"
  return arguments.fail(format, quote(line), text.brief(position), example or "")
end

---@param position nim.Position
---@param line string
---@return nim.Move
local function read(position, line)
  local scan = { position = position, line = line, count = 0, exact = {}, close = {} }
  -- The ready games print no two moves alike, so they need no list.
  local is_built_in = is_all_built_in(position)
  local move = is_built_in
    and (only_one(scan, find_coins(position, line)) or find_printed(position, line))
  if move then
    return move
  elseif position:is_over() then
    arguments.fail("illegal move: no move is left in %s", text.brief(position))
  end
  local labelled, has_seen_all = find_labelled(position, line, false)
  if labelled[1] then
    return assert(only_one(scan, labelled))
  end
  scan.next_move = position:moves()
  scan_up_to(
    scan,
    (not has_seen_all or is_built_in and has_own_names(position)) and FEW_LISTED or FIRST_LISTED
  )
  return only_one(scan, scan.exact)
    or find_printed(position, line:match("^%s*(.*%S)") or "")
    or only_one(scan, scan.close)
    or not has_seen_all and only_one(scan, (find_labelled(position, line, true)))
    or not is_built_in and only_one(scan, find_coins(position, line))
    or by_meaning(scan)
    or refuse(position, line)
end

---@param position nim.Position
---@param line string
---@return nim.Move
return function(position, line)
  return core.within_budget(read, position, line)
end
