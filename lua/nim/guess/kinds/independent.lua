-- Entries that play as independent heaps, each with a formula of its own.
local fitting = require "nim.guess.fitting"
local notation = require "nim.formula.notation"
local sample = require "nim.guess.sample"
local sequence_kinds = require "nim.guess.sequence_kinds"

---The values along each axis through the first point, such that their nim-sum there is its value.
---@param data nim.Sample
---@return table<integer, integer>[]
local function axes_of(data)
  local axes = {}
  for entry = 1, data.arity do
    axes[entry] = {}
    for heap = data.from, data.axes_upto do
      local value = sample.lookup(data.at, sample.moved(data.points[1], entry, heap))
      axes[entry][heap] = value and (entry == 1 and value or value ~ data.answers[1])
    end
  end
  return axes
end

---@param value_of fun(entry: integer, heap: integer): integer?
---@return fun(...: integer): integer?
local function nim_sum_of(value_of)
  return function(...)
    local total = 0 ---@type integer?
    for entry, heap in ipairs({ ... }) do
      local value = value_of(entry, heap)
      total = total and value and total ~ value
    end
    return total
  end
end

---Entries with the same formula share a letter.
---@param parts nim.Formula[]
---@return string text, integer parameters
local function describe(parts)
  local names = notation.names(#parts)
  local letters, terms, definitions, parameters = {}, {}, {}, 1
  for entry, part in ipairs(parts) do
    if not letters[part.text] then
      letters[part.text] = "f" .. #definitions + 1
      definitions[#definitions + 1] = part.text:gsub("G%(", letters[part.text] .. "(")
      parameters = parameters + part.parameters
    end
    terms[entry] = ("%s(%s)"):format(letters[part.text], names[entry])
  end
  local sum = notation.grundy(#parts) .. " = " .. table.concat(terms, " xor ")
  return sum .. ", where " .. table.concat(definitions, "; and "), parameters
end

---@param data nim.Sample
---@return nim.Formula?
local function fit(data)
  local axes = data.arity > 1 and axes_of(data)
  if not axes then
    return nil
  end
  local function on_axis(entry, heap)
    return axes[entry][heap]
  end
  if not sample.tester(data)(nim_sum_of(on_axis)) then
    return nil
  end
  local parts = {}
  for entry, axis in ipairs(axes) do
    parts[entry] = fitting.simplest(sequence_kinds, sample.sequence(data, axis))
    if not parts[entry] then
      return nil
    end
  end
  local formula = {}
  formula.text, formula.parameters = describe(parts)
  formula.answer = nim_sum_of(function(entry, heap)
    return parts[entry].answer(heap)
  end)
  function formula.targets(value, point)
    local change, targets = value ~ formula.answer(table.unpack(point)), {}
    for entry, part in ipairs(parts) do
      local heap = part.previous(part.answer(point[entry]) ~ change, point[entry] - 1)
      targets["balance " .. entry] = heap and sample.moved(point, entry, heap) or nil
    end
    return targets
  end
  return formula
end

return { name = "independent heaps", grundy = fit }
