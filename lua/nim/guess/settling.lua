-- Whether a game has settled down to a formula, or has only paused between its exceptions.
local points = require "nim.points"
local sample = require "nim.guess.sample"

local settling = {}

-- Gaps between heights below this say little about later gaps.
local LEAST_HEIGHT = 4
local WIDEST_GAP = 16

-- More exceptions than this show a game that is slow to settle, which counts as a gap of 2.
local MANY = 30

-- Exceptions to a constant are scattered if there are more than a few, and far apart on average.
local FEW = 4
local SCATTERED_GAP = 5

-- A stretch of answers follows a law if it holds this many periods.
local FEWEST_PERIODS = 4

-- Values have levelled off if they rise this many times more slowly than they did.
local LEVELLED = 4

-- Many games open with a short run of one answer, which is no sign of a law.
local SHORT_OPENING = 16

-- With several entries, a law is looked for on lines through the far corner and the first points.
local FIRST_LINES = 16

-- Where stretches are looked for: each ends at this share of the last exception.
local STRETCH_ENDS = { 1, 3 / 4, 1 / 2, 3 / 8, 1 / 4 }

---The heights above `from` of a formula's exceptions, and of the answers that it lists, rising.
---@param formula nim.Fit
---@param wrong integer[] Indices of points.
---@param data nim.Sample
---@return integer[]
function settling.irregular_heights(formula, wrong, data)
  local heights = {}
  for index, place in ipairs(wrong) do
    heights[index] = sample.height(data.points[place]) - data.from
  end
  for _, height in ipairs(formula.irregular or {}) do
    heights[#heights + 1] = height - data.from
  end
  table.sort(heights)
  return heights
end

---Whether the exceptions have come to an end. Those at 1, 6, 24, 120 and 720 have not by 5000, so
---the quiet stretch after the last must be twice the widest gap so far, both taken as ratios.
---Scattered exceptions to a constant never have: they are a list of results, and no formula.
---@param formula nim.Fit
---@param heights integer[]
---@param data nim.Sample
---@return boolean
function settling.exceptions_have_ended(formula, heights, data)
  local last, widest = 0, #heights > MANY and 2 or 1
  for _, height in ipairs(heights) do
    widest = math.max(widest, height / math.max(last, LEAST_HEIGHT))
    last = height
  end
  if formula.period == 1 and #heights > FEW and last > SCATTERED_GAP * #heights then
    return false
  end
  return data.upto - data.from >= 2 * math.min(widest, WIDEST_GAP) * last
end

---The answers as numbers, along the line on which one entry of a point varies.
---@param data nim.Sample
---@param through integer[]
---@param entry integer
---@param last integer A height above `from`.
---@return integer[] line, integer early How many of them are at heights up to `last`.
local function line_of(data, through, entry, last)
  local line, early, point = {}, 0, { table.unpack(through) }
  for height = 0, data.upto - data.from do
    point[entry] = data.from + height
    local answer = sample.lookup(data.at, point)
    if answer ~= nil then
      line[#line + 1] = answer == true and 1 or answer or 0
    end
    early = height <= last and #line or early
  end
  return line, early
end

---Whether the answers from `first` to `last` repeat with this period, perhaps rising evenly.
---@param line integer[]
---@param first integer
---@param last integer
---@param period integer
---@return boolean
local function repeats(line, first, last, period)
  local rise = line[last] - line[last - period]
  for index = last - 1, first + period, -1 do
    if line[index] - line[index - period] ~= rise then
      return false
    end
  end
  return true
end

---The period of the later half of the first `count` answers, if the line ends up leaving it.
---@param line integer[]
---@param count integer
---@return integer?
local function abandoned_period(line, count)
  local length, period = count - count // 2, 1
  while FEWEST_PERIODS * period <= length and not repeats(line, count // 2 + 1, count, period) do
    period = period + 1
  end
  if FEWEST_PERIODS * period > length then
    return nil
  end
  local rise = line[count] - line[count - period]
  if rise > 0 and line[#line] < line[count] + rise * (#line - count) / (LEVELLED * period) then
    return nil -- Values that rise and then level off have met a limit, and do not grow on.
  end
  for index = #line - length + 1, #line do
    local periods = (index - count - 1) // period + 1
    if line[index] ~= line[index - periods * period] + periods * rise then
      return period
    end
  end
  return nil
end

---How far a line must go on before the law that followed its first `count` answers is trusted.
---One change of law may be a threshold in the rule, or the first of n // 100 at 100 and 100^2. A
---second is the mark of slow growth: the logarithm changes at 4, at 16, and next at 65536.
---@param line integer[]
---@param count integer
---@param last integer The height of the last exception.
---@return number
local function range_needed(line, count, last)
  local period = abandoned_period(line, count)
  if not period then
    return 0
  elseif not repeats(line, 1, count, period) then
    return math.huge
  end
  return count < SHORT_OPENING and 0 or 2 * (last + 1) ^ 2
end

---Whether the exceptions followed a law of their own, too recently for the formula to be trusted.
---Values that grow like a logarithm or a root keep each law for far longer than all before it.
---@param formula nim.Fit
---@param heights integer[]
---@param data nim.Sample
---@return boolean
function settling.may_be_a_phase(formula, heights, data)
  if #heights <= FEW then
    return false
  end
  local last, throughs = heights[#heights], { points.constant(data.arity, data.upto) }
  -- A former digit rule shows as no period, but it leaves many values to be given.
  local is_unexplained = formula.tree.type == "digits" and #heights > 2 * FEW
  if is_unexplained and data.upto - data.from < 2 * (last + 1) ^ 2 then
    return true
  end
  table.move(data.points, 1, data.arity > 1 and FIRST_LINES or 0, 2, throughs)
  for _, through in ipairs(throughs) do
    for entry = 1, data.arity do
      local line, early = line_of(data, through, entry, last)
      for _, share in ipairs(STRETCH_ENDS) do
        local count = math.floor(early * share)
        -- Within a few of the formula's own periods, any pattern may be a part of that period.
        local is_long = count >= FEWEST_PERIODS * (formula.period or 1)
        if is_long and data.upto - data.from < range_needed(line, count, last) then
          return true
        end
      end
    end
  end
  return false
end

---Whether a constant of the rule accounts for a change of law, as taking 219 does for one near 219.
---A constant formula gets no such credit, since dividing by a constant gives one too, for a while.
---@param formula nim.Fit With its exceptions.
---@param constants integer[]
---@return boolean
function settling.is_at_a_threshold(formula, constants)
  local listed = formula.irregular or {}
  local last = math.max(formula.preperiod or 0, listed[#listed] or 0)
  for _, constant in ipairs(formula.period == 1 and {} or constants) do
    if last * STRETCH_ENDS[#STRETCH_ENDS] <= constant and constant // 2 <= last then
      return true
    end
  end
  return false
end

return settling
