-- Integer arithmetic that automata can follow, and comparisons of its results. What is not linear
-- is an unknown, which a comparison replaces by its cases or by a quantified variable.
local conditions = require "nim.prove.logic.conditions"
local core = require "nim.core"
local linear = require "nim.prove.logic.linear"
local readers = require "nim.prove.logic.readers"
local sorted_keys = require "nim.sorted_keys"
local variables = require "nim.prove.logic.variables"

local terms = {}

local all, any = conditions.all, conditions.any

---@param cases fun(use: fun(value: nim.Term): nim.Condition): nim.Condition
---@param fields table?
---@return nim.Term
function terms.unknown(cases, fields)
  local unknown = fields or {}
  unknown.id, unknown.cases = core.new_serial(), cases
  return linear.of(unknown)
end

---@param term nim.Term
---@return nim.Unknown?
local function newest_unknown(term)
  local newest = nil
  for key in pairs(term.factors) do
    newest = type(key) == "table" and (not newest or key.id > newest.id) and key or newest
  end
  return newest
end

---The condition that `use` gives for a term, which it gets without unknowns.
---@param term nim.Term
---@param use fun(plain: nim.Term): nim.Condition
---@return nim.Condition
function terms.by_cases(term, use)
  local unknown = newest_unknown(term)
  return unknown
      and unknown.cases(function(value)
        return terms.by_cases(linear.replaced(term, unknown, value), use)
      end)
    or use(term)
end

---@param term nim.Term
---@return nim.Condition
local function is_at_most_zero(term)
  local unknown = newest_unknown(term)
  local function use(value)
    return is_at_most_zero(linear.replaced(term, unknown --[[@as nim.Unknown]], value))
  end
  if unknown and unknown.extreme then
    local needs_both = (unknown.extreme == "max") == (term.factors[unknown] > 0)
    return (needs_both and all or any)({ use(unknown[1]), use(unknown[2]) })
  end
  return unknown and unknown.cases(use) or conditions.linear(term, false)
end

---@param left nim.Term
---@param right nim.Term
---@return nim.Condition
function terms.at_most(left, right)
  return is_at_most_zero(linear.minus(left, right))
end

---@param left nim.Term
---@param right nim.Term
---@return nim.Condition
function terms.less(left, right)
  return is_at_most_zero(linear.plus(linear.minus(left, right), 1))
end

---@param left nim.Term
---@param right nim.Term
---@return nim.Condition
function terms.equal(left, right)
  return terms.by_cases(linear.minus(left, right), function(difference)
    return conditions.linear(difference, true)
  end)
end

---@param term nim.Term
---@param low integer
---@param high integer
---@return nim.Condition
function terms.between(term, low, high)
  if low == high then
    return terms.equal(term, linear.constant(low))
  end
  return all({
    terms.at_most(linear.constant(low), term),
    terms.at_most(term, linear.constant(high)),
  })
end

---@param test nim.Condition
---@param chosen nim.Term
---@param other nim.Term
---@param fields table?
---@return nim.Term
function terms.choice(test, chosen, other, fields)
  return terms.unknown(function(use)
    return conditions.choice(test, use(chosen), use(other))
  end, fields)
end

---@param extreme "min"|"max"
---@param a nim.Term
---@param b nim.Term
---@return nim.Term
function terms.extreme(extreme, a, b)
  local takes_a = extreme == "min" and terms.less(a, b) or terms.less(b, a)
  return terms.choice(takes_a, a, b, { a, b, extreme = extreme })
end

---The one natural number, or integer if `is_signed`, that meets a condition.
---@param describe fun(variable: integer): nim.Condition
---@param is_signed boolean?
---@return nim.Term
function terms.described(describe, is_signed)
  return terms.unknown(function(use)
    local variable = is_signed and variables.integer() or variables.natural()
    return conditions.exists({ variable }, all({ describe(variable), use(linear.of(variable)) }))
  end)
end

---Rounded down.
---@param term nim.Term
---@param divisor integer Not 0.
---@return nim.Term
function terms.quotient(term, divisor)
  if divisor < 0 then
    return terms.quotient(linear.times(term, -1), -divisor)
  end
  return divisor == 1 and term
    or terms.described(function(quotient)
      return terms.between(linear.add_multiple(term, -divisor, linear.of(quotient)), 0, divisor - 1)
    end, true)
end

---It has the sign of the divisor.
---@param term nim.Term
---@param divisor integer Not 0.
---@return nim.Term
function terms.remainder(term, divisor)
  return linear.add_multiple(term, -divisor, terms.quotient(term, divisor))
end

---That a condition holds with terms in the place of its variables. It fails where one is negative.
---@param condition nim.Condition
---@param own integer[] All its variables, rising.
---@param operands nim.Term[]
---@return nim.Condition
function terms.applied(condition, own, operands)
  local names = {}
  for _, variable in ipairs(own) do
    names[variable] = variables.natural()
  end
  local holds = conditions.renamed(condition, names)
  for place, variable in ipairs(own) do
    local is_it = terms.equal(linear.of(names[variable]), operands[place])
    holds = conditions.exists({ names[variable] }, all({ holds, is_it }))
  end
  return holds
end

---The same for a reader of digits.
---@param reader nim.ColumnReader
---@param operands nim.Term[]
---@param weights integer[]
---@return nim.Condition
function terms.read_by(reader, operands, weights)
  return terms.applied(conditions.columns(reader, weights), sorted_keys(weights), operands)
end

local ON_BITS = {
  band = function(a, b)
    return a & b
  end,
  bor = function(a, b)
    return a | b
  end,
  bxor = function(a, b)
    return a ~ b
  end,
}

---With a sign of 1, all the bits of a term turned over: a natural number if the term is negative.
---@param term nim.Term
---@param sign integer
---@return nim.Term
local function turned(term, sign)
  return sign == 0 and term or linear.plus(linear.times(term, -1), -1)
end

---As in two's complement with endless bits.
---@param op "band"|"bor"|"bxor"
---@param a nim.Term
---@param b nim.Term
---@return nim.Term
function terms.bitwise(op, a, b)
  local apply = ON_BITS[op]
  return terms.described(function(result)
    local cases = {}
    for signs = 0, 3 do
      local sign = apply(signs & 1, signs >> 1)
      local reader = readers.each_column(op .. signs, function(total)
        local bits = total & 3 ~ signs
        return apply(bits & 1, bits >> 1) ~ sign == total >> 2
      end)
      local operands =
        { turned(a, signs & 1), turned(b, signs >> 1), turned(linear.of(result), sign) }
      cases[signs + 1] = terms.read_by(reader, operands, { 1, 2, 4 })
    end
    return any(cases)
  end, true)
end

return terms
