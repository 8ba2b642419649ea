-- Decides whether a rule names a move, without running its loops.
local Intervals = require "nim.ir.intervals"
local evaluate = require "nim.ir.evaluate"
local relation = require "nim.ir.relation"

local MOST_PARTS = 4

---@class nim.ir.Legality
---@field subject nim.ir.Function
---@field namings nim.ir.Naming[]
---@field failures nim.ir.Naming[]
local Legality = {}
Legality.__index = Legality

---@param subject nim.ir.Function
---@return nim.ir.Legality
function Legality.new(subject)
  local namings, failures = relation.statements(subject)
  return setmetatable({
    subject = subject,
    namings = relation.all_solved(subject.graph, namings),
    failures = failures,
  }, Legality)
end

---@param intervals nim.ir.Intervals
---@param naming nim.ir.Naming
---@return boolean
local function is_skipped(intervals, naming)
  for _, outer in ipairs(naming.around) do
    if outer.condition and intervals:excludes(outer.condition) then
      return true
    end
  end
  return false
end

---@param naming nim.ir.Naming
---@param state integer[]
---@param order integer[][]
---@return boolean? is_named, table? known The leaves.
function Legality:names_in_order(naming, state, order)
  local known = {}
  for number, entry in ipairs(state) do
    known[self.subject.graph:entry(number)] = entry
  end
  for number, part in ipairs(naming.targets) do
    if #part ~= #order[number] then
      return false
    end
    for axis, target in ipairs(part) do
      known[target] = order[number][axis]
    end
  end
  local holds = evaluate.value(naming.condition, known) --[[@as boolean?]]
  return holds, known
end

---@param naming nim.ir.Naming
---@param state integer[]
---@param wanted integer[][]
---@param may_add_empty boolean
---@return integer[][]|false|nil parts, table? known
function Legality:named_by(naming, state, wanted, may_add_empty)
  local parts = { table.unpack(wanted) }
  while may_add_empty and #parts < #naming.targets do
    parts[#parts + 1] = { 0 }
  end
  if #parts ~= #naming.targets then
    return false
  elseif #parts > MOST_PARTS then
    return nil
  end
  for _, order in ipairs(relation.orders(parts)) do
    local is_named, known = self:names_in_order(naming, state, order)
    if is_named ~= false then
      return is_named and order, known
    end
  end
  return false
end

---The parts of a move as the rule names them; false if it does not; nil if that cannot be told.
---@param state integer[]
---@param wanted integer[][] In any order.
---@param may_add_empty boolean Whether empty heaps count for nothing, and have been left out.
---@return integer[][]|false|nil parts
---@return nim.ir.Naming? naming The first that names it.
---@return table? known The values of the leaves there.
function Legality:find(state, wanted, may_add_empty)
  local bounds, is_certain = {}, true
  for number, entry in ipairs(state) do
    bounds[number] = { low = entry, high = entry }
  end
  local intervals = Intervals.new(self.subject, bounds)
  for _, failure in ipairs(self.failures) do
    if not is_skipped(intervals, failure) then
      return nil
    end
  end
  for _, naming in ipairs(self.namings) do
    if not is_skipped(intervals, naming) then
      local is_solved = naming.condition and intervals:are_exact(naming.assumes)
      ---@type any, table?
      local found, known = is_solved, nil
      if is_solved then
        found, known = self:named_by(naming, state, wanted, may_add_empty)
      end
      if found then
        return found, naming, known
      end
      is_certain = is_certain and is_solved == true and found == false
    end
  end
  if is_certain then
    return false
  end
  return nil
end

return Legality
