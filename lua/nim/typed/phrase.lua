-- The parts of a move as a person types it, before they are held against a position.
local arguments = require "nim.arguments"
local quote = require("nim.safe_text").quote
local read_integer = require "nim.typed.integer"

---@class nim.Phrase
---@field places integer[] After "from" or "heap".
---@field amounts integer[] After "take", or with no word before them.
---@field sizes integer[] After "split".
---@field leaving integer[]? After "leaving", "to" or "into".
---@field takes_all boolean?
---@field from_all boolean?

local SLOTS = {}
for slot, words in pairs {
  places = "from heap heaps pile piles row part entry",
  amounts = "take remove cut stone stones cell cells vertex vertices edge",
  sizes = "split",
  leaving = "leave leaving to into",
  same = "and the of a an token tokens coin coins match matches object objects nothing "
    .. "please i move",
} do
  for word in words:gmatch "%a+" do
    SLOTS[word] = slot
  end
end
local EVERY = { all = true, both = true, each = true, everything = true }
local NAMES_ONE_PLACE = { heap = true, pile = true, row = true, part = true, entry = true }
local NUMBER_WORDS = {
  one = 1,
  two = 2,
  three = 3,
  four = 4,
  five = 5,
  six = 6,
  seven = 7,
  eight = 8,
  nine = 9,
  ten = 10,
}

---Where the numbers after a word go.
---@param slot string Where they went before it.
---@param word string
---@param phrase nim.Phrase
---@return string
local function next_slot(slot, word, phrase)
  if slot == "leaving" then
    return slot -- What is left may be called heaps or stones too.
  elseif word == "and" and #phrase.places > 0 and #phrase.amounts > 0 then
    return "places" -- As in "2 from heap 1 and 3".
  end
  return SLOTS[word] == "same" and slot or SLOTS[word]
end

---@param line string
---@return nim.Phrase
return function(line)
  ---@type nim.Phrase
  local phrase = { places = {}, amounts = {}, sizes = {} }
  local slot, last_word = "amounts", ""
  local plain = line:lower():gsub("[-=]?>", " to "):gsub("^%s*%(", " to "):gsub("[.!]%s*$", "")
  plain = plain:gsub("^%s*(%d+)%-(%d+)%s*$", "%1 %2") -- Two stones, as in 4-5.
  plain = plain:gsub("(cut%s+%d+)%-", "%1 "):gsub("(edge%s+%d+)%-", "%1 ")
  for word in plain:gmatch "[^%s,;:()%[%]]+" do
    if EVERY[word] and last_word == "from" then
      phrase.from_all = true
    elseif EVERY[word] then
      phrase.takes_all = true
    elseif SLOTS[word] then
      slot = next_slot(slot, word, phrase)
      phrase[slot] = phrase[slot] or {}
    elseif NUMBER_WORDS[word] or word:find "^%-?%d" then
      table.insert(phrase[slot], NUMBER_WORDS[word] or read_integer(word))
      slot = slot == "places" and NAMES_ONE_PLACE[last_word] and "amounts" or slot
    else
      arguments.fail("illegal move: %s is not understood", quote(word))
    end
    last_word = word
  end
  return phrase
end
