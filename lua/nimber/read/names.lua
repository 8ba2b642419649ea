-- What the words of a heading mean.
local names = {}

local SERIES = table.concat {
  " a b c d e f g h i j k l m n o p q r s t u v w x y z w ",
  " i ii iii iv v vi vii viii ix x ",
  " first second third fourth fifth sixth seventh eighth ninth tenth ",
  " one two three four five six seven eight nine ten ",
  " left middle right left right ",
  " top middle bottom top bottom ",
}
local SURE_LABELS = "  id idx index nr n° nº № # "
local LIKELY_LABELS = " no num number case test game row line "
local NO_HEAPS = " no trial round grundy nimber sg value outcome winner win wins result answer xor "
local PROSE = " of for from the my some and in to with one two three "

---@param list string
---@param name string
---@return boolean
local function has(list, name)
  return list:find(" " .. name:lower():gsub("%.$", "") .. " ", 1, true) ~= nil
end

---@param name string
---@return string[]
function names.words(name)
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
  return has(SERIES, word .. " " .. following)
end

---Whether two names are alike but for words that count on.
---@param name string
---@param following string
---@return boolean
function names.continues(name, following)
  local words, next_words = names.words(name), names.words(following)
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

---Whether a name can only head row numbers. The empty name does.
---@param name string
---@return boolean
function names.is_sure_label(name)
  return has(SURE_LABELS, name)
end

---@param name string
---@return boolean
function names.is_likely_label(name)
  return has(SURE_LABELS, name) or has(LIKELY_LABELS, name)
end

---@param name string
---@return boolean
function names.is_no_heap(name)
  return has(SURE_LABELS, name) or has(NO_HEAPS, name)
end

---Whether words that spaces set apart read as a title: "Test cases", "game one".
---@param words string[]
---@return boolean
function names.read_as_title(words)
  for _, word in ipairs(words) do
    if has(PROSE, word) then
      return true
    end
  end
  local last = words[#words]
  local is_sentence = words[1]:find "^%u%l" and last:find "^%l"
  return (is_sentence or last:find "%as$") ~= nil and not names.is_no_heap(last)
end

return names
