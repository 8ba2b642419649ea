-- Several entries that matter only through one number, such as their sum or their difference.
local columns = require "nim.formula.columns"
local fitting = require "nim.guess.fitting"
local notation = require "nim.formula.notation"
local overflow = require "nim.formula.overflow"
local sample = require "nim.guess.sample"
local sequence_kinds = require "nim.guess.sequence_kinds"
local wide = require "nim.wide"

-- Weights are tried in every combination for up to this many entries.
local MOST_WEIGHTED = 3
local WEIGHTS = { 1, -1, 0, 2, -2, 3, -3 }
local OFFSETS = { 0, 1, -1, 2, -2, 3, -3 }

---`of` gives nil when the number does not fit; `modulo` then gives its remainder.
---@class nim.Summary
---@field text string
---@field parameters integer
---@field of fun(point: integer[]): integer?
---@field modulo (fun(point: integer[], modulus: integer): integer)?

---@param weights integer[]
---@param offset integer
---@return nim.Summary
local function linear(weights, offset)
  local names, parts, is_signed = notation.names(#weights), {}, false
  local summary = { parameters = offset == 0 and 1 or 2 }
  for entry, weight in ipairs(weights) do
    parts[2 * entry - 1], parts[2 * entry], is_signed =
      weight, names[entry], is_signed or weight < 0
    summary.parameters = summary.parameters + (math.abs(weight) > 1 and 1 or 0)
  end
  table.move({ offset, "" }, 1, 2, #parts + 1, parts)
  summary.text = (is_signed and "|%s|" or "%s"):format(notation.sum(table.unpack(parts)))
  function summary.of(point)
    for entry, heap in ipairs(point) do
      parts[2 * entry] = heap
    end
    parts[#parts] = 1
    local total = wide.sum_of_products(table.unpack(parts))
    return total ~= math.mininteger and total and math.abs(total) or nil
  end
  function summary.modulo(point, modulus)
    local total, estimate = offset, 0.0
    for entry, weight in ipairs(weights) do
      total, estimate =
        total + weight * (point[entry] % modulus), estimate + weight * (point[entry] + 0.0)
    end
    return (estimate < 0 and -total or total) % modulus
  end
  return summary
end

---@param summaries nim.Summary[]
---@param weights integer[] Those chosen so far.
---@param arity integer
local function add_linear(summaries, weights, arity)
  local lowest, highest = math.min(0, table.unpack(weights)), math.max(0, table.unpack(weights))
  if #weights == arity then
    for index = 1, (lowest < 0 and arity == 2) and #OFFSETS or math.min(highest, 1) do
      summaries[#summaries + 1] = linear(weights, OFFSETS[index])
    end
    return
  end
  for index = 1, arity <= MOST_WEIGHTED and #WEIGHTS or 1 do
    if WEIGHTS[index] >= 0 or highest > 0 then
      add_linear(summaries, sample.moved(weights, #weights + 1, WEIGHTS[index]), arity)
    end
  end
end

---@param point integer[]
---@return integer
local function common_divisor(point)
  local divisor = 0
  for _, entry in ipairs(point) do
    while entry ~= 0 do
      divisor, entry = entry, divisor % entry
    end
  end
  return divisor
end

---@param point integer[]
---@return integer
local function least(point)
  return math.min(table.unpack(point))
end

---@param point integer[]
---@return integer
local function spread(point)
  return sample.height(point) - least(point)
end

---@param arity integer
---@return nim.Summary[]
local function summaries_of(arity)
  local names = notation.names(arity)
  local all = notation.point(names)
  local summaries = {}
  add_linear(summaries, {}, arity)
  for _, other in ipairs({
    { "min" .. all, least },
    { "max" .. all, sample.height },
    { "max" .. all .. " - min" .. all, spread },
    { "gcd" .. all, common_divisor },
    { table.concat(names, " xor "), columns.xor },
  }) do
    summaries[#summaries + 1] = { text = other[1], of = other[2], parameters = 1 }
  end
  return summaries
end

---The answers by the summary's number, if that decides them.
---@param summary nim.Summary
---@param data nim.Sample
---@return table<integer, nim.Answer>?
local function answers_by(summary, data)
  local answers = {}
  for index, point in ipairs(data.points) do
    local number = summary.of(point)
    if not number or (answers[number] ~= nil and answers[number] ~= data.answers[index]) then
      return nil
    end
    answers[number] = data.answers[index]
  end
  return next(answers) and answers
end

---@param summary nim.Summary
---@param inner nim.Formula
---@param data nim.Sample
---@return nim.Formula
local function formula_of(summary, inner, data)
  local formula = { parameters = summary.parameters + inner.parameters, period = inner.period }
  local is_value = data.about == "grundy"
  local lead = is_value and notation.grundy(data.arity) .. " = f(n) " or ""
  formula.text = ("%swith n = %s: %s"):format(lead, summary.text, (inner.text:gsub("G%(", "f(")))
  function formula.answer(...)
    local number = summary.of({ ... })
    if number then
      return inner.answer(number)
    end
    -- A number past 2^63 has a smaller twin, as long as the answers repeat without rising.
    local period = inner.period or overflow() --[[@as integer]]
    local twin = (period << 32) + summary.modulo({ ... }, period)
    if inner.answer(twin) ~= inner.answer(twin + period) then
      overflow()
    end
    return inner.answer(twin)
  end
  return formula
end

---@param data nim.Sample
---@return nim.Formula?
local function fit(data)
  if data.arity == 1 then
    return nil
  end
  local regular, best = sample.without_corner(data), nil
  for _, summary in ipairs(summaries_of(data.arity)) do
    local is_simpler = not best or summary.parameters + 1 < best.parameters
    local answers = is_simpler and (answers_by(summary, data) or answers_by(summary, regular))
    local inner = answers and fitting.simplest(sequence_kinds, sample.sequence(data, answers))
    if inner and (not best or summary.parameters + inner.parameters < best.parameters) then
      best = formula_of(summary, inner, data)
    end
  end
  return best
end

return { name = "one number", losing = fit, grundy = fit }
