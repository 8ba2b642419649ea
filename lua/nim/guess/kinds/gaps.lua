-- Nim-sums of the gaps between rising entries, as when coins slide along a strip.
local nim_sum = require "nim.guess.kinds.nim_sum"
local notation = require "nim.formula.notation"
local sample = require "nim.guess.sample"

---@param point integer[]
---@param least integer[] What each gap is counted from.
---@return integer[]?
local function gaps_of(point, least)
  local gaps = {}
  for index, entry in ipairs(point) do
    gaps[index] = entry - (point[index - 1] or 0) - least[index]
    if gaps[index] < 0 then
      return nil
    end
  end
  return gaps
end

---@param data nim.Sample
---@return nim.Formula?
local function fit(data)
  if data.arity == 1 then
    return nil
  end
  local names, least, gap_names = notation.names(data.arity), {}, {}
  for index, entry in ipairs(data.points[1]) do
    least[index] = math.max(0, entry - (data.points[1][index - 1] or 0))
    local before = index > 1 and -1 or 0
    gap_names[index] =
      notation.grouped(notation.sum(1, names[index], before, names[index - 1], -least[index], ""))
  end
  local of_gaps = sample.new(data, { from = 0 })
  for index, point in ipairs(data.points) do
    local gaps = gaps_of(point, least)
    if not gaps then
      return nil
    end
    sample.add(of_gaps, gaps, data.answers[index])
  end
  local inner = nim_sum[data.about](of_gaps, gap_names)
  if not inner then
    return nil
  end
  local formula = { text = inner.text, parameters = inner.parameters + 1 }
  function formula.answer(...)
    local gaps = gaps_of({ ... }, least)
    return gaps and inner.answer(table.unpack(gaps))
  end
  function formula.targets(answer, point)
    local gaps, targets = gaps_of(point, least), {}
    for recipe, narrower in pairs(gaps and inner.targets(answer, gaps) or {}) do
      for index, gap in ipairs(gaps or {}) do
        narrower[index] = point[index] - gap + narrower[index]
      end
      targets[recipe] = narrower
    end
    return targets
  end
  return formula
end

return { name = "gaps", losing = fit, grundy = fit }
