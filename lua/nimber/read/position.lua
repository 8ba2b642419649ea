-- A position from one line of text, or from the words of a command line.
local cells = require "nimber.read.cells"
local failure = require "nimber.failure"
local numbers = require "nimber.read.numbers"
local read_graphs = require "nimber.read.graph"
local sum_of = require "nim.sum_of"

local position = {}

local CLOSERS = { ["("] = ")", ["["] = "]", ["{"] = "}" }
local DEEPEST_BRACKETS = 3
local MOST_ARGUMENTS = 10000

---The lists of a line: "3 4" and "[3, 4]" hold one, "(3, 4) + (1, 2)" and "[[3], [4]]" two.
---@param line string
---@return string[]
local function bracketed_lists(line)
  if not line:find "[][(){}]" then
    return { line }
  end
  local lists, open, is_innermost = {}, {}, false
  for before, bracket in (line .. "\n"):gmatch "([^][(){}\n]*)([][(){}\n])" do
    if is_innermost and bracket == open[#open] then
      lists[#lists + 1] = before
    elseif before:find '[^%s,;+"]' then
      failure.raise("%s stands outside the brackets", failure.quote(cells.trim(before)))
    end
    is_innermost = CLOSERS[bracket] ~= nil
    if is_innermost and #open < DEEPEST_BRACKETS then
      open[#open + 1] = CLOSERS[bracket]
    elseif bracket ~= (table.remove(open) or "\n") then
      failure.raise "the brackets do not match"
    end
  end
  return lists
end

---@param game nim.Game
---@param line string
---@return nim.Position
local function from_numbers(game, line)
  local parts = {}
  for index, list in ipairs(bracketed_lists(cells.plain_spaces(line))) do
    local entries = cells.words(list) --[[@as any[] ]]
    for place, word in ipairs(entries) do
      entries[place] = numbers.integer(word)
    end
    parts[index] = #entries > MOST_ARGUMENTS and game(entries) or game(table.unpack(entries))
  end
  return sum_of(parts)
end

---@param game nim.Game
---@param words string[]
---@return nim.Position
local function from_strings(game, words)
  local parts, is_size = {}, #words == 2 and table.concat(words, " "):find "^%d+ %d+$"
  if is_size and not (failure.try(game, words[1]) or failure.try(game, tonumber(words[1]))) then
    words = { table.concat(words, "x") }
  end
  for index, word in ipairs(words) do
    local is_state, result = failure.try(game, word)
    local rows, columns = word:match "^(%d+)[xX](%d+)$"
    if rows and not is_state then
      is_state, result = true, game(numbers.integer(rows), numbers.integer(columns))
    end
    -- A game such as `row` also starts from a size.
    if not is_state and not word:find "^%s*%-?%d" then
      error(result, 0)
    elseif not is_state and index < #words then
      cells.refuse_list_number(word)
    end
    parts[index] = is_state and result or game(numbers.integer(word))
  end
  return #parts == 0 and game() or sum_of(parts)
end

---The states of a string game in a line. Quotes keep a state with separators in it together.
---@param line string
---@return string[]
local function string_words(line)
  local words, start = {}, line:find "[^%s,;]"
  while start do
    local word, after = line:match('^"([^"]*)"()', start)
    if not word then
      word, after = line:match("^([^%s,;]+)()", start)
    end
    words[#words + 1] = word
    start = line:find("[^%s,;]", after)
  end
  return words
end

---@param game nim.Game
---@param line string
---@return nim.Position
function position.from_line(game, line)
  if game.shape == "string" then
    return from_strings(game, string_words(line:match "^%s*%[(.*)%]%s*$" or line))
  elseif game.shape == "graph" then
    return game(table.unpack(read_graphs(cells.plain_spaces(line))))
  elseif game.coins and line:find "^%s*[HhTt]" then
    return game(line)
  end
  return from_numbers(game, (line:gsub("\n", " ")))
end

---@param game nim.Game
---@param words string[] Arguments of the command; in a string game each is one state.
---@return nim.Position
function position.from_arguments(game, words)
  if game.shape == "string" then
    return from_strings(game, words)
  end
  return position.from_line(game, table.concat(words, " "))
end

return position
