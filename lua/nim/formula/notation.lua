-- The pieces of text that formulas are written with.
local notation = {}

local LONGEST_LIST = 60

---The items with commas between them, and `last_word` before the last. A long list is cut.
---@param items any[]
---@param last_word string? Such as "or".
---@return string
function notation.list(items, last_word)
  if #items > LONGEST_LIST then
    return ("%s, ... (%d in all)"):format(table.concat(items, ", ", 1, LONGEST_LIST), #items)
  elseif #items < 2 or not last_word then
    return table.concat(items, ", ")
  end
  return ("%s %s %s"):format(table.concat(items, ", ", 1, #items - 1), last_word, items[#items])
end

---A sum such as "2k - 1", from the factors `{ 2 }`, the symbols `{ "k" }` and the constant -1.
---@param factors integer[]
---@param symbols string[]
---@param constant integer
---@return string
function notation.sum(factors, symbols, constant)
  local text = ""
  for index = 1, #factors + 1 do
    local factor, symbol = factors[index] or constant, symbols[index]
    if factor ~= 0 then
      local sign = factor < 0 and "-" or ""
      if text ~= "" then
        sign = factor < 0 and " - " or " + "
      end
      local size = (symbol and math.abs(factor) == 1) and "" or math.abs(factor)
      text = text .. sign .. size .. (symbol or "")
    end
  end
  return text == "" and "0" or text
end

---The names of a family's arguments: n alone, else a, b, c and so on.
---@param arity integer
---@return string[]
function notation.names(arity)
  local names = {}
  for index = 1, arity do
    names[index] = arity <= 10 and ("abcdefghij"):sub(index, index) or "x" .. index
  end
  return arity == 1 and { "n" } or names
end

---"7" or "(3, 5)".
---@param point any[]
---@return string
function notation.point(point)
  return #point == 1 and tostring(point[1]) or notation.call("", point)
end

---"G(7)" or "min(a, b)".
---@param name string
---@param arguments any[]
---@return string
function notation.call(name, arguments)
  return ("%s(%s)"):format(name, table.concat(arguments, ", "))
end

return notation
