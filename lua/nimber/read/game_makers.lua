-- The games that take an argument, written as name:argument.
local failure = require "nimber.failure"
local nim = require "nim"
local numbers = require "nimber.read.numbers"

local LONGEST_RANGE = 1000000

---Reads 1,3,4 or {2..5, 9}.
---@param text string
---@return integer[]
local function amounts(text)
  local list = {}
  for word in text:gmatch "[^%s,{}%[%]]+" do
    local first, last = word:match "^(.-)%.%.(.*)$"
    local low, high = numbers.integer(first or word), numbers.integer(last or word)
    if low > high or high - (low + 0.0) >= LONGEST_RANGE then
      failure.raise("the range %s must hold 1 to %d amounts", failure.quote(word), LONGEST_RANGE)
    end
    for amount = low, high do
      list[#list + 1] = amount
    end
  end
  if #list == 0 then
    failure.raise "the list of amounts is empty; write it like 1,3,4 or 2..5"
  end
  return list
end

---@param text string
---@return string[]
local function pieces(text)
  local list = {}
  for piece in text:gmatch "[^%s,]+" do
    list[#list + 1] = piece
  end
  return list
end

---@param name string The function of `nim` that makes the game.
---@param read fun(text: string): any
---@param example string
---@param description string
---@return { make: (fun(text: string): nim.Game), example: string, description: string }
local function family(name, read, example, description)
  return {
    make = function(text)
      return nim[name](read(text))
    end,
    example = name .. ":" .. example,
    description = description,
  }
end

return {
  all_but = family("all_but", amounts, "2,3", "Take any amount but those listed."),
  bounded = family("bounded", numbers.integer, "3", "Take from 1 up to this many from one heap."),
  moore = family("moore", numbers.integer, "2", "Take from up to this many heaps at once."),
  octal = family("octal", tostring, "0.77", "A take-and-break code; 'octal:' may be left out."),
  placement = family("placement", pieces, "xxx,xx", "Place one of these pieces on a board."),
  subtraction = family("subtraction", amounts, "1,3,4", "Take one of the amounts listed."),
  tartan = {
    make = function(text)
      local rows, columns = text:match "^%s*([^,]-)%s*,%s*(.-)%s*$"
      if not rows then
        failure.raise "a tartan game needs two coin games, as in tartan:ruler,ruler"
      end
      local read_game = require "nimber.read.game"
      return nim.tartan(read_game(rows), read_game(columns))
    end,
    example = "tartan:ruler,ruler",
    description = "The product of two coin games, on a grid.",
  },
  take_away = family(
    "take_away",
    numbers.integer,
    "2",
    "Take at most this many times the previous take."
  ),
}
