-- The moves of a take-and-break game: all of them, those to one nim-value, or just one's legality.
local splits = require "nim.codes.splits"

---@type nim.codes.Digit
local NO_MOVES = {}
---@type nim.codes.Digit
local TAKE_ONLY = { [0] = "any", "any" }

local MOST_HEAPS_WITH_SALTUS = 3

---The amounts whose digits have some property.
---@class nim.codes.Selection
---@field test fun(digit: nim.codes.Digit): any
---@field listed integer[]
---@field in_tail boolean

---@class nim.codes.Moves
---@field rules nim.codes.Rules
---@field next_member (fun(first: integer, last: integer): integer?)?
---@field taking nim.codes.Selection May leave one heap.
---@field splitting nim.codes.Selection May leave more.
local Moves = {}
Moves.__index = Moves

---@param rules nim.codes.Rules
---@param test fun(digit: nim.codes.Digit): any
---@return nim.codes.Selection
local function select_amounts(rules, test)
  local selection = { test = test, listed = {}, in_tail = false }
  for _, amount in ipairs(rules.amounts) do
    if test(rules.digits[amount]) then
      selection.listed[#selection.listed + 1] = amount
    end
  end
  for _, digit in ipairs(rules.tail) do
    selection.in_tail = selection.in_tail or test(digit) ~= nil
  end
  return selection
end

---@param rules nim.codes.Rules
---@param next_member (fun(first: integer, last: integer): integer?)?
---@return nim.codes.Moves
function Moves.new(rules, next_member)
  local function takes(digit)
    return digit[1]
  end
  local function breaks(digit)
    for count = 2, rules.uniform_from do
      if digit[count] then
        return true
      end
    end
  end
  return setmetatable({
    rules = rules,
    next_member = next_member,
    taking = select_amounts(rules, takes),
    splitting = select_amounts(rules, breaks),
  }, Moves)
end

---@param amount integer
---@return nim.codes.Digit
function Moves:digit(amount)
  if self.next_member then
    return amount > 0 and self.next_member(amount, amount) and TAKE_ONLY or NO_MOVES
  end
  local tail = self.rules.tail
  return self.rules.digits[amount]
    or amount > 0 and #tail > 0 and tail[amount % #tail + 1]
    or NO_MOVES
end

---Calls `visit` with what each selected amount leaves of the heap, if it leaves anything.
---@param selection nim.codes.Selection
---@param heap integer
---@param visit fun(rest: integer)
function Moves:each_rest(selection, heap, visit)
  if self.next_member and selection == self.taking then
    local amount = self.next_member(1, heap - 1)
    while amount do
      visit(heap - amount)
      amount = self.next_member(amount + 1, heap - 1)
    end
  elseif selection.in_tail then
    for amount = 0, heap - 1 do
      if selection.test(self:digit(amount)) then
        visit(heap - amount)
      end
    end
  else
    for _, amount in ipairs(selection.listed) do
      if amount >= heap then
        break
      end
      visit(heap - amount)
    end
  end
end

---Names the moves that leave one heap, when all but a few amounts may.
---@param to nim.To
---@param heap integer
function Moves:name_ranges(to, heap)
  local high = heap - 1
  for _, amount in ipairs(self.rules.amounts) do
    if amount >= heap then
      break
    elseif amount > 0 and not self.rules.digits[amount][1] then
      to.range(heap - amount + 1, high)
      high = heap - amount - 1
    end
  end
  to.range(1, high)
end

---@param to nim.To
---@param heap integer
---@param goal nim.codes.Goal?
function Moves:name_splits(to, heap, goal)
  if self.rules.most_heaps > 1 then
    self:each_rest(self.splitting, heap, function(rest)
      splits.name(to, self:digit(heap - rest), self.rules.uniform_from, rest, goal)
    end)
  end
end

---The rule of the game.
---@param to nim.To
---@param heap integer
function Moves:name_all(to, heap)
  if self.taking.in_tail and #self.rules.tail == 1 then
    self:name_ranges(to, heap)
  else
    self:each_rest(self.taking, heap, to --[[@as function]])
  end
  self:name_splits(to, heap)
  if self:digit(heap)[0] then
    to(0)
  end
end

---Whether a period is enough to find the moves to a nim-value from a heap of any size.
---@param has_saltus boolean
---@return boolean
function Moves:follow_from_period(has_saltus)
  if self.next_member or self.splitting.in_tail then
    return false
  end
  for _, amount in ipairs(has_saltus and self.splitting.listed or {}) do
    for count, shape in pairs(self:digit(amount)) do
      if shape ~= "any" or count > MOST_HEAPS_WITH_SALTUS then
        return false
      end
    end
  end
  return true
end

---Names the moves that leave a given nim-value.
---@param to nim.To
---@param known nim.codes.Heaps
---@param value integer
---@param heap integer
function Moves:name_reaching(to, known, value, heap)
  if self.taking.in_tail and heap > 0 then
    local rest = known.table:find_heap(value, heap - 1)
    while rest do
      if self:digit(heap - rest)[1] then
        to(rest)
      end
      rest = known.table:find_heap(value, rest - 1)
    end
  else
    self:each_rest(self.taking, heap, function(rest)
      if known:value(rest) == value then
        to(rest)
      end
    end)
  end
  self:name_splits(to, heap, { known = known, value = value })
  if value == (known.is_misere and 1 or 0) and self:digit(heap)[0] then
    to(0)
  end
end

---Whether a move may leave these heaps. Empty ones do not count.
---@param heaps integer[]
---@param heap integer
---@return boolean
function Moves:is_legal(heaps, heap)
  local taken, count, sizes, seen = heap, 0, 0, {}
  for _, part in ipairs(heaps) do
    if part > taken then
      return false
    elseif part > 0 then
      taken, count = taken - part, count + 1
      sizes = sizes + (seen[part] and 0 or 1)
      seen[part] = true
    end
  end
  local shape = self:digit(taken)[math.min(count, self.rules.uniform_from)]
  return shape == "any"
    or shape == "distinct" and sizes == count
    or shape == "unequal" and sizes > 1
    or shape == "equal" and sizes == 1
end

return Moves
