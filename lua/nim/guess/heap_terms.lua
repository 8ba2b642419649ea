-- The simple functions of a heap that a nim-sum is tried on: shifted, divided, reduced.
local arithmetic = require "nim.formula.nodes.arithmetic"

local heap_terms = {}

---`(x + shift) // divisor`, reduced if there is a modulus.
---@alias nim.HeapTerm { shift: integer, divisor: integer, modulus: integer?, parameters: integer }

local SHIFTS = { 0, 1, -1, 2, -2, 3 }
local LARGEST_DIVISOR = 5
local LARGEST_MODULUS = 64

---All terms that a sample can tell apart, simplest first.
---@param data nim.Sample
---@return nim.HeapTerm[]
function heap_terms.all(data)
  local by_size = { {}, {}, {}, {} }
  local range = data.axes_upto - data.from + 1
  for divisor = 1, LARGEST_DIVISOR do
    for modulus = 1, math.max(1, math.min(LARGEST_MODULUS, (range - 1) // divisor)) do
      for _, shift in ipairs(SHIFTS) do
        local term = { shift = shift, divisor = divisor, modulus = modulus > 1 and modulus or nil }
        term.parameters = math.min(divisor, 2) + math.min(modulus, 2) - (shift == 0 and 2 or 1)
        if term.modulus or data.from + shift >= 0 then
          table.insert(by_size[term.parameters + 1], term)
        end
      end
    end
  end
  local terms = {}
  for _, some in ipairs(by_size) do
    table.move(some, 1, #some, #terms + 1, terms)
  end
  return terms
end

---Just past 2^63 - 1 this wraps, which leaves the bits right.
---@param term nim.HeapTerm
---@param heap integer
---@return integer
function heap_terms.value(term, heap)
  local value = heap // term.divisor + (heap % term.divisor + term.shift) // term.divisor
  if term.modulus then
    local cycle = term.divisor * term.modulus
    return (heap % cycle + term.shift) % cycle // term.divisor
  end
  return value
end

---The largest heap up to `heap` with this value; a negative number or nil when there is none.
---@param term nim.HeapTerm
---@param value integer
---@param heap integer
---@return integer?
function heap_terms.lowered(term, value, heap)
  local current = heap_terms.value(term, heap)
  if value == current then
    return heap
  elseif not math.ult(value, term.modulus or current) then
    return nil
  end
  local steps = term.modulus and (current - value) % term.modulus or current - value
  return heap - (heap % term.divisor + term.shift) % term.divisor - 1 - (steps - 1) * term.divisor
end

---@param term nim.HeapTerm
---@param heap nim.Node
---@return nim.Node
function heap_terms.tree(term, heap)
  local node = arithmetic.sum({ 1 }, { heap }, term.shift)
  if term.divisor > 1 then
    node = arithmetic.quotient({ node, divisor = term.divisor })
  end
  return term.modulus and arithmetic.mod({ node, modulus = term.modulus }) or node
end

return heap_terms
