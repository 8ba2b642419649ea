-- Losing sets that grow geometrically, each term a linear function of earlier ones.
local arithmetic = require "nim.formula.nodes.arithmetic"
local sequences = require "nim.formula.nodes.sequences"
local sparse_set = require "nim.guess.sparse_set"
local wide = require "nim.wide"

local LONGEST_LAG = 20
local LARGEST_DIVISOR = 10
local LARGEST_FACTOR = 1000
local MOST_TERMS = 5000

---`x(k) = (factors[1] * x(k - lags[1]) + ... + constant) // divisor`
---@class nim.Recurrence
---@field lags integer[]
---@field factors integer[]
---@field constant integer
---@field divisor integer

local LAG_SETS = { { 1, 2, 3 }, { 1, 2, 3, 4 } }
for far = LONGEST_LAG, 1, -1 do
  for near = far - 1, 1, -1 do
    table.insert(LAG_SETS, 1, { near, far })
  end
  table.insert(LAG_SETS, 1, { far })
end

---Term `k` from the earlier ones, or nil when it passes 2^63 - 1.
---@param rule nim.Recurrence
---@param terms integer[]
---@param k integer
---@return integer?
local function term(rule, terms, k)
  -- Dividing each term first keeps the total within 64 bits.
  local products, remainders = {}, rule.constant
  for index, lag in ipairs(rule.lags) do
    local factor, earlier = rule.factors[index], terms[k - lag]
    products[2 * index - 1], products[2 * index] = factor, earlier // rule.divisor
    remainders = remainders + factor * (earlier % rule.divisor)
  end
  return wide.sum_of_products(1, remainders // rule.divisor, table.unpack(products))
end

---Gauss-Jordan elimination. Each row ends in its right-hand side. The solution is rounded.
---@param rows number[][]
---@return integer[]?
local function solve(rows)
  for column = 1, #rows do
    for row = column + 1, #rows do
      if math.abs(rows[row][column]) > math.abs(rows[column][column]) then
        rows[row], rows[column] = rows[column], rows[row]
      end
    end
    for row = 1, #rows do
      local scale = row == column and 0 or rows[row][column] / rows[column][column]
      for index = column, #rows + 1 do
        rows[row][index] = rows[row][index] - scale * rows[column][index]
      end
    end
  end
  local solution = {}
  for index, row in ipairs(rows) do
    local factor = row[#rows + 1] / row[index]
    if factor ~= factor or math.abs(factor) > LARGEST_FACTOR then
      return nil
    end
    solution[index] = math.floor(factor + 0.5)
  end
  return solution
end

---The rule with these lags that the last members suggest. Differences leave the constant out.
---@param members integer[]
---@param lags integer[]
---@return nim.Recurrence?
local function linear_rule(members, lags)
  if #members <= lags[#lags] + #lags + 1 then
    return nil
  end
  local rows = {}
  for k = #members - #lags + 1, #members do
    local row = { [#lags + 1] = members[k] - members[k - 1] }
    for index, lag in ipairs(lags) do
      row[index] = members[k - lag] - members[k - lag - 1]
    end
    rows[#rows + 1] = row
  end
  local rule = { lags = lags, factors = solve(rows), constant = 0, divisor = 1 }
  if not rule.factors then
    return nil
  end
  rule.constant = members[#members] - (term(rule, members, #members) or 0)
  return rule
end

---@param members integer[]
---@return nim.Recurrence[]
local function candidates(members)
  local rules = {}
  for _, lags in ipairs(LAG_SETS) do
    rules[#rules + 1] = linear_rule(members, lags)
  end
  local last, before = members[#members], members[#members - 1]
  for divisor = 2, LARGEST_DIVISOR do
    local factor = math.floor(divisor * (last - before) / (before - members[#members - 2]) + 0.5)
    for remainder = 0, divisor - 1 do
      local constant = divisor * last - factor * before + remainder
      rules[#rules + 1] =
        { lags = { 1 }, factors = { factor }, constant = constant, divisor = divisor }
    end
  end
  return rules
end

---The index of the first member from which the rule gives all the rest.
---@param rule nim.Recurrence
---@param members integer[]
---@return integer
local function first_explained(rule, members)
  local k = #members
  while k > rule.lags[#rule.lags] and term(rule, members, k) == members[k] do
    k = k - 1
  end
  return k + 1
end

---All terms below 2^63, or nil if they do not rise that far.
---@param rule nim.Recurrence
---@param members integer[]
---@return integer[]?
local function all_terms(rule, members)
  local terms = table.move(members, 1, #members, 1, {})
  for k = #members + 1, MOST_TERMS do
    terms[k] = term(rule, terms, k)
    if not terms[k] then
      return terms
    elseif terms[k] <= terms[k - 1] then
      return nil
    end
  end
  return nil
end

---@param rule nim.Recurrence
---@param terms integer[]
---@param first integer
---@return nim.Node
local function tree_of(rule, terms, first)
  local step = arithmetic.sum(rule.factors, arithmetic.variables(#rule.lags), rule.constant)
  if rule.divisor > 1 then
    step = arithmetic.quotient({ step, divisor = rule.divisor, style = "floor" })
  end
  return sequences.recurrent({ step, lags = rule.lags, terms = terms, first = first })
end

---@param members integer[]
---@return boolean
local function spreads_out(members)
  local third = #members // 3
  return members[#members] - members[#members - third] > 2 * (members[1 + third] - members[1])
end

return sparse_set("recurrence", function(members)
  if #members < 4 or not spreads_out(members) then
    return nil
  end
  local best, least_size = nil, math.huge
  for _, rule in ipairs(candidates(members)) do
    local first = first_explained(rule, members)
    local unknowns = #rule.lags + (rule.divisor > 1 and 2 or 1)
    local size = unknowns + first + rule.divisor // 3
    -- Rounding lets a fraction follow any sequence of about its ratio for a good while.
    local is_supported = #members - first + 1
      > math.max(unknowns, first // 2, 3 * (rule.divisor - 1))
    local terms = is_supported and size < least_size and all_terms(rule, members)
    if terms then
      -- Members that the rule does not give are parameters too, but small ones: they count half.
      best = { tree = tree_of(rule, terms, first), parameters = unknowns + first // 2 }
      least_size = size
    end
  end
  return best
end)
