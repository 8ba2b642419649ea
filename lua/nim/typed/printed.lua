-- Finds a move from the numbers in its printed text, without a list of moves. It tries what those
-- numbers usually stand for, and takes a move only if it is legal and prints as that very text.
local core = require "nim.core"
local errors = require "nim.errors"
local games = require "nim.game"
local moves = require "nim.move"

local MOST_ENTRIES_TRIED, MOST_NUMBERS_TRIED = 16, 4

-- A `describe` need not end for a move that is illegal.
local WORK_TO_PRINT, WORK_PER_BYTE = 20000000, 1000

---@param text string
---@param pattern string
---@return integer[]
local function numbers_in(text, pattern)
  local numbers = {}
  for digits in text:gmatch(pattern) do
    numbers[#numbers + 1] = math.tointeger(tonumber(digits))
  end
  return numbers
end

---@param text string
---@param heap integer
---@return any[] guesses Each is what `to` would take.
local function heap_guesses(text, heap)
  local numbers = numbers_in(text, "%d+")
  local guesses = { numbers_in(text:match("leaving (.*)") or text:match("into (.*)") or "", "%d+") }
  for place = 1, math.min(#numbers, MOST_NUMBERS_TRIED) do
    table.move({ numbers[place], heap - numbers[place] }, 1, 2, #guesses + 1, guesses)
  end
  return guesses
end

---@param entries integer[]
---@param change fun(entry: integer, place: integer): integer
---@return integer[]
local function changed(entries, change)
  local result = {}
  for place, entry in ipairs(entries) do
    result[place] = change(entry, place)
  end
  return result
end

---@param text string
---@param entries integer[]
---@return any[] guesses
local function tuple_guesses(text, entries)
  local numbers, bracketed = numbers_in(text, "%-?%d+"), {}
  for group in text:gmatch("%b()") do
    bracketed[#bracketed + 1] = numbers_in(group, "%-?%d+")
  end
  local guesses = { bracketed, table.move(numbers, #numbers - #entries + 1, #numbers, 1, {}) }
  for _, number in ipairs(#numbers <= MOST_NUMBERS_TRIED and numbers or {}) do
    guesses[#guesses + 1] = changed(entries, function(entry)
      return entry - number
    end)
    for chosen = 1, math.min(#entries, MOST_ENTRIES_TRIED) do
      for _, left in ipairs({ number, entries[chosen] - number }) do
        guesses[#guesses + 1] = changed(entries, function(entry, place)
          return place == chosen and left or entry
        end)
      end
    end
  end
  return guesses
end

---@param definition nim.Definition
---@param state any
---@param text string
---@return any[] guesses
local function guesses_for(definition, state, text)
  if definition.read_move then
    local is_read, guess =
      errors.tolerate(definition.read_move, state, numbers_in(text, "%d+"), text)
    return { is_read and guess or nil }
  elseif definition.shape == "heap" then
    return heap_guesses(text, state)
  end
  return definition.shape == "tuple" and tuple_guesses(text, state) or {}
end

---@param position nim.Position
---@param index integer
---@param guess any
---@param text string
---@return nim.Move?
local function confirmed(position, index, guess, text)
  local definition = core.inspect(position, index)
  local handle = games.definition(definition.options.leaves or definition.game).handle
  local move, printed = core.new_move(position, index, core.position(handle, false, guess)), nil
  core.within_work(WORK_TO_PRINT + WORK_PER_BYTE * #core.ordered_key(move.from), function()
    printed = tostring(move)
  end)
  return printed == text and moves.checked(position, { index = index, to = move.to }) or nil
end

---@param position nim.Position
---@param text string
---@return nim.Move?
return function(position, text)
  local named, rest = text:match("^in component (%d+), (.*)$")
  named = named or text:match("^take %d+ from heap (%d+), l") or text:match("^%a+ heap (%d+) into")
  local index = #position == 1 and 1 or math.tointeger(tonumber(named or ""))
  if not index or index < 1 or index > #position then
    return nil
  end
  local definition, state = core.inspect(position, index)
  for _, guess in ipairs(guesses_for(definition, state, rest or text)) do
    local is_legal, move = errors.tolerate(confirmed, position, index, guess, text)
    if is_legal and move then
      return move
    end
  end
  return nil
end
