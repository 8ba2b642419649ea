-- A period in every entry, so that a small table of remainders decides: parities, for one.
local notation = require "nim.formula.notation"
local sample = require "nim.guess.sample"

local LONGEST_PERIOD = 40
local MOST_CELLS = 1000

---From `start` on, an entry matters only modulo `period`.
---@alias nim.Cycle { start: integer, period: integer }

---The first value of an entry from which this period holds, if that is at most `latest`.
---@param data nim.Sample
---@param entry integer
---@param period integer
---@param latest integer
---@return integer?
local function start_of(data, entry, period, latest)
  local start = data.from
  for index = #data.points, 1, -1 do
    local point = data.points[index]
    local lower = point[entry] - period
    if lower >= start then
      local earlier = sample.lookup(data.at, sample.moved(point, entry, lower))
      start = (earlier == nil or earlier == data.answers[index]) and start or lower + 1
    end
    if start > latest then
      return nil
    end
  end
  return start
end

---@param data nim.Sample
---@param entry integer
---@return nim.Cycle?
local function cycle_of(data, entry)
  local range = data.upto - data.from + 1
  for period = 1, math.min(LONGEST_PERIOD, range // 2) do
    local start = start_of(data, entry, period, data.from + (range - 2 * period) // 3)
    if start then
      return { start = start, period = period }
    end
  end
  return nil
end

---The cell of a point: entries before their cycle as they are, the others as remainders.
---@param cycles nim.Cycle[]
---@param point integer[]
---@return string
local function cell_of(cycles, point)
  local parts = {}
  for entry, cycle in ipairs(cycles) do
    local heap = point[entry]
    if heap < cycle.start then
      parts[entry] = heap
    else
      parts[entry] = cycle.period == 1 and "*" or heap % cycle.period .. "*"
    end
  end
  return notation.point(parts)
end

---@param cycles nim.Cycle[]
---@param cells string[]
---@param answers table<string, nim.Answer>
---@param data nim.Sample
---@return string text, integer parameters
local function describe(cycles, cells, answers, data)
  local names, meanings, listed = notation.names(data.arity), {}, {}
  for entry, cycle in ipairs(cycles) do
    local meaning = cycle.period == 1 and "any %s" or "%s mod " .. cycle.period
    meanings[entry] = meaning:format(names[entry])
      .. (cycle.start > data.from and " from " .. cycle.start .. " on" or "")
  end
  for _, cell in ipairs(cells) do
    if answers[cell] then
      listed[#listed + 1] = data.about == "losing" and cell or "G" .. cell .. " = " .. answers[cell]
    end
  end
  local format = data.about == "losing" and "P at %s, where * marks %s" or "%s, where * marks %s"
  return format:format(notation.list(listed), notation.list(meanings, "and")), #listed + #cycles
end

---@param data nim.Sample
---@return nim.Formula?
local function fit(data)
  if data.arity == 1 then
    return nil
  end
  local cycles, size = {}, 1
  for entry = 1, data.arity do
    cycles[entry] = cycle_of(data, entry)
    size = cycles[entry] and size * (cycles[entry].start - data.from + cycles[entry].period)
    if not size or size > MOST_CELLS then
      return nil
    end
  end
  local cells, answers = {}, {}
  for index, point in ipairs(data.points) do
    local cell = cell_of(cycles, point)
    if answers[cell] == nil then
      cells[#cells + 1], answers[cell] = cell, data.answers[index]
    end
  end
  local formula = {}
  formula.text, formula.parameters = describe(cycles, cells, answers, data)
  function formula.answer(...)
    return answers[cell_of(cycles, { ... })]
  end
  return formula
end

return { name = "residues", losing = fit, grundy = fit }
