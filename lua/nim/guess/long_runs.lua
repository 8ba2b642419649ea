-- Answers that come in a few long runs, which need follow no law. While the moves of a heap meet
-- the same earlier runs, its answer stays the same; so bisection finds each run far beyond the
-- sample. That is a guess, since it takes a change that is undone between two probes for none.
local answer_of_options = require "nim.guess.answer_of_options"
local core = require "nim.core"
local errors = require "nim.errors"
local formulas = require "nim.formula"
local sample = require "nim.guess.sample"
local sequences = require "nim.formula.nodes.sequences"
local sorted_keys = require "nim.sorted_keys"
local wide = require "nim.wide"

local FEWEST_RUNS, LEAST_MEAN_LENGTH = 3, 20
local MOST_RUNS_SAMPLED, MOST_RUNS_FOR_A_BIT = 100, 10
local WORK = 300000000

---@class nim.RunTable
---@field starts integer[]
---@field answers nim.Answer[]
---@field last integer It says nothing beyond.

---Which runs the moves of a heap meet, as a set and as text; nil unless all go to smaller heaps.
---@param runs nim.RunTable
---@param position nim.Position
---@return table<integer, boolean>? met, string? signature
local function runs_met(runs, position)
  local ends, met = core.list_heaps(position), {}
  if not ends then
    return nil
  end
  for place = 1, #ends, 2 do
    local low, high = ends[place], ends[place + 1]
    if high >= position:state() then
      return nil
    end
    for run = sequences.rank(runs.starts, low), sequences.rank(runs.starts, high) do
      met[run] = true
    end
  end
  return met, table.concat(sorted_keys(met), " ")
end

---@param runs nim.RunTable
---@param met table<integer, boolean>
---@param data nim.Sample
---@return nim.Answer
local function answer_of(runs, met, data)
  local is_seen = {}
  for run in pairs(met) do
    is_seen[runs.answers[run]] = true
  end
  return answer_of_options(is_seen, data)
end

---Whether the runs grow about as fast as the heaps, so that a list of them is a short description.
---@param runs nim.RunTable
---@return boolean
local function are_few(runs)
  return #runs.starts <= MOST_RUNS_FOR_A_BIT * (1 + wide.bit_length(runs.last))
end

---Goes on from the first run for as long as the rule and the work allow.
---@param runs nim.RunTable
---@param data nim.Sample
local function extend(runs, data)
  local game, stride = assert(data.family.game), 1
  local _, signature = runs_met(runs, game(runs.last))
  local function is_alike(heap)
    return select(2, runs_met(runs, game(heap))) == signature
  end
  while runs.last < math.maxinteger and are_few(runs) do
    local probe = runs.last + math.min(stride, math.maxinteger - runs.last)
    if signature and is_alike(probe) then
      runs.last, stride = probe, math.min(stride, math.maxinteger // 2) * 2
    else
      runs.last = signature and wide.last_where(runs.last, probe - 1, is_alike) or runs.last
      local met, changed = runs_met(runs, game(runs.last + 1))
      if not met then
        return
      end
      local answer = answer_of(runs, met, data)
      if answer ~= runs.answers[#runs.answers] then
        runs.starts[#runs.starts + 1], runs.answers[#runs.answers + 1] = runs.last + 1, answer
      end
      runs.last, signature, stride = runs.last + 1, changed, 1
    end
  end
end

---@param data nim.Sample
---@return boolean
local function has_long_runs(data)
  local family, count = assert(data.family), 0
  local options = family.game and family.game.shape == "heap" and family.definition.options
  if not options or options.start or options.normalise or options.result or data.arity > 1 then
    return false
  end
  for index, answer in ipairs(data.answers) do
    count = count + (answer ~= data.answers[index - 1] and 1 or 0)
  end
  return count >= FEWEST_RUNS
    and count <= math.min(MOST_RUNS_SAMPLED, #data.answers // LEAST_MEAN_LENGTH)
end

---@param runs nim.RunTable
---@return fun(answer: nim.Answer, n: integer): integer|false|nil
local function previous_in(runs)
  return function(answer, n)
    for run = n <= runs.last and sequences.rank(runs.starts, n) or 0, 1, -1 do
      if runs.answers[run] == answer then
        return math.min(n, runs.starts[run + 1] and runs.starts[run + 1] - 1 or n)
      end
    end
    if n > runs.last then
      return false
    end
    return nil
  end
end

---The runs are found from the rule alone, so the whole sample puts them to the test.
---@param data nim.Sample
---@return nim.Formula?, nim.Kind?
return function(data)
  if not has_long_runs(data) then
    return nil
  end
  local runs = { starts = { 0 }, last = 0 }
  errors.tolerate(core.within_work, WORK, function()
    local first = data.about == "grundy" and data.family:bare_grundy({ 0 })
    runs.answers = { first or data.family:bare_outcome({ 0 }) == "P" }
    extend(runs, data)
  end, WORK // 3)
  local fit =
    { tree = sequences.listed_runs(runs), parameters = #runs.starts, previous = previous_in(runs) }
  local formula = runs.last > data.upto and are_few(runs) and formulas.new(fit, data)
  return formula and sample.tester(data)(formula.answer) and formula or nil, { name = "long runs" }
end
