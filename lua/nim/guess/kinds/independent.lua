-- Entries that play as independent heaps, each with a formula of its own.
local arithmetic = require "nim.formula.nodes.arithmetic"
local compound = require "nim.formula.nodes.compound"
local fitting = require "nim.guess.fitting"
local formulas = require "nim.formula"
local sample = require "nim.guess.sample"
local sequence_kinds = require "nim.guess.sequence_kinds"
local tree = require "nim.formula.tree"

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

---Entries with the same formula share its name.
---@param parts nim.Fit[]
---@return nim.Fit
local function formula_of(parts)
  local terms, answers, names, parameters = {}, {}, 0, 1
  for entry, part in ipairs(parts) do
    local name = nil
    for _, earlier in ipairs(terms) do
      name = tree.equal(earlier[1], part.tree) and earlier.name or name
    end
    if not name then
      names, parameters = names + 1, parameters + part.parameters
    end
    local heap = arithmetic.variable({ index = entry })
    terms[entry] = compound.application({ part.tree, heap, name = name or ("f" .. names) })
    answers[entry] = formulas.answer_of(part.tree)
  end
  local root = compound.with_definitions({ arithmetic.xor(terms) })
  local formula, total = { tree = root, parameters = parameters }, formulas.answer_of(root)
  function formula.targets(value, point)
    local change, targets = value ~ total(table.unpack(point)), {}
    for entry, part in ipairs(parts) do
      local heap = part.previous(answers[entry](point[entry]) ~ change, point[entry] - 1)
      targets["balance " .. entry] = heap and sample.moved(point, entry, heap) or nil
    end
    return targets
  end
  return formula
end

---@param data nim.Sample
---@return nim.Fit?
local function fit(data)
  local axes = data.arity > 1 and axes_of(data)
  if not axes then
    return nil
  end
  local function sum_of_axes(...)
    local total = 0 ---@type integer?
    for entry, heap in ipairs({ ... }) do
      total = total and axes[entry][heap] and total ~ axes[entry][heap]
    end
    return total
  end
  if not sample.tester(data)(sum_of_axes) then
    return nil
  end
  local parts = {}
  for entry, axis in ipairs(axes) do
    parts[entry] = fitting.simplest(sequence_kinds, sample.sequence(data, axis))
    if not parts[entry] then
      return nil
    end
  end
  return formula_of(parts)
end

return { name = "independent heaps", grundy = fit }
