-- Formulas that speak of only some points: sorted ones, or ones with distinct entries.
local Family = require "nim.family"
local all_kinds = require "nim.guess.all_kinds"
local finding = require "nim.guess.finding"
local fitting = require "nim.guess.fitting"
local sample = require "nim.guess.sample"

local domains = {}

---@param point integer[]
---@param may_repeat integer?
---@return boolean
local function are_distinct(point, may_repeat)
  for later = 2, #point do
    for earlier = 1, later - 1 do
      if point[earlier] == point[later] and point[later] ~= may_repeat then
        return false
      end
    end
  end
  return true
end

-- Rules often forbid such states, or end there, and then the states follow no pattern.
local DOMAINS = {
  {
    text = "where no two entries above 0 are equal",
    contains = function(point)
      return are_distinct(point, 0)
    end,
  },
  { text = "where no two entries are equal", contains = are_distinct },
  {
    text = "where no entry is 0",
    contains = function(point)
      return math.min(table.unpack(point)) > 0
    end,
  },
}

---@param formula nim.Formula
---@param text string
---@param contains fun(point: integer[]): boolean
---@return nim.Formula
local function restricted(formula, text, contains)
  local function answer(...)
    if contains({ ... }) then
      return formula.answer(...)
    end
    return nil
  end
  return setmetatable(
    { text = text .. ": " .. formula.text, answer = answer },
    { __index = formula }
  )
end

---A formula for most of a sample that has none as a whole.
---@param data nim.Sample
---@return nim.Formula?, nim.Kind?
function domains.best_within_one(data)
  local sizes_tried = { [#data.points] = true }
  for _, domain in ipairs(data.arity > 1 and DOMAINS or {}) do
    local part = sample.where(data, domain.contains)
    -- A formula that leaves out nearly all of the P-positions says little.
    local is_telling = 10 * #sample.points_with(part, true) >= #sample.points_with(data, true)
    if is_telling and not sizes_tried[#part.points] then
      sizes_tried[#part.points] = true
      local formula, kind = fitting.best(all_kinds, part, fitting.starts(part))
      if formula then
        return restricted(formula, domain.text, domain.contains), kind
      end
    end
  end
  return nil
end

---@param point integer[]
---@return boolean
local function is_sorted(point)
  for index = 2, #point do
    if point[index - 1] > point[index] then
      return false
    end
  end
  return true
end

---Whether swapping two entries of an example ever changes its answer.
---@param family nim.Family
---@param data nim.Sample
---@return boolean
local function is_symmetric(family, data)
  for _, point in ipairs(finding.examples(data)) do
    for index = 1, #point do
      local other = index % #point + 1
      local swapped = sample.moved(sample.moved(point, index, point[other]), other, point[index])
      local outcome = data.about == "losing" and family:bare_outcome(swapped)
      local answer = data.about == "grundy" and family:bare_grundy(swapped)
        or (outcome and outcome == "P")
      if (outcome or answer) and answer ~= sample.lookup(data.at, point) then
        return false
      end
    end
  end
  return true
end

---A formula fitted to sorted points answers for the others only if their order makes no difference.
---@param formula nim.Formula
---@param family nim.Family
---@param data nim.Sample
---@return nim.Formula
function domains.beyond_sorted(formula, family, data)
  if data.arity == 1 then
    return formula
  end
  local succeeded, symmetric = Family.try(is_symmetric, family, data)
  if not (succeeded and symmetric) then
    return restricted(formula, "where the entries are in rising order", is_sorted)
  end
  local function answer(...)
    local point = { ... }
    table.sort(point)
    return formula.answer(table.unpack(point))
  end
  local is_unchanged = sample.tester(data)(function(first, ...)
    local rotated = { ... }
    rotated[#rotated + 1] = first
    return formula.answer(table.unpack(rotated))
  end)
  local text = (is_unchanged and "" or "with the entries sorted: ") .. formula.text
  return setmetatable({ text = text, answer = answer }, { __index = formula })
end

---Whether a formula for values is 0 just at the P-positions of a sample of outcomes.
---@param formula nim.Formula
---@param outcomes nim.Sample
---@return boolean
function domains.agrees(formula, outcomes)
  return sample.tester(outcomes)(function(...)
    return formula.answer(...) == 0
  end)
end

return domains
