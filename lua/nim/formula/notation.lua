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

---A sum such as "2k - 1", from the arguments `2, "k", -1, ""`.
---@param ... integer|string A factor, then what it multiplies, and so on.
---@return string
function notation.sum(...)
  local text = ""
  for index = 1, select("#", ...), 2 do
    local factor, symbol = select(index, ...) --[[@as integer]]
    if factor ~= 0 then
      local size = math.abs(factor)
      local sign = factor < 0 and " - " or " + "
      text = text .. sign .. ((size == 1 and symbol ~= "") and "" or size) .. symbol
    end
  end
  return text == "" and "0" or (text:gsub("^ %+ ", ""):gsub("^ %- ", "-"))
end

---An expression, in brackets unless it is a single term.
---@param expression string
---@return string
function notation.grouped(expression)
  local is_single = not expression:find(" ") or expression:find("^%b()$")
  return is_single and expression or "(" .. expression .. ")"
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
  return notation.grouped(table.concat(point, ", "))
end

---"G(n)" or "G(a, b)".
---@param arity integer
---@return string
function notation.grundy(arity)
  return ("G(%s)"):format(table.concat(notation.names(arity), ", "))
end

---The name of the outcome that is not P.
---@param sample nim.Sample
---@return string
function notation.not_losing(sample)
  return sample.has_draws and "not P" or "N"
end

---`(p + sqrt(d)) / q` in lowest terms.
---@param p integer
---@param d integer
---@param q integer
---@return string
function notation.quadratic(p, d, q)
  for factor = q, 2, -1 do
    if p % factor == 0 and q % factor == 0 and d % (factor * factor) == 0 then
      return notation.quadratic(p // factor, d // (factor * factor), q // factor)
    end
  end
  local top = notation.sum(p, "", d > 0 and 1 or 0, ("sqrt(%d)"):format(d))
  return q == 1 and top or ("%s / %d"):format(notation.grouped(top), q)
end

return notation
