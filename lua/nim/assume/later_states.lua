-- A period of the openings `(n, 0)` says nothing of the states `(n, 1)`, `(n, 2)` that moves leave,
-- so it finds no move. Where play reaches only a few such lines of states, the assumption extends
-- to them: each gets a period of its own, on the same evidence as any finding.
local core = require "nim.core"
local errors = require "nim.errors"
local fitting = require "nim.guess.fitting"
local period_kind = require "nim.guess.kinds.period"
local sample = require "nim.guess.sample"

local MOST_LINES = 100
local EXPLORED_HEAP = 60
local LONGEST_SAMPLE = 2000
local WORK = 300000000

---@param state integer[]
---@param entry integer Where the heap stands.
---@return string
local function line_of(state, entry)
  return table.concat(sample.moved(state, entry, 0), " ")
end

---The lines that play from small openings reaches; none if they are many.
---@param assumption nim.Assumption
---@param entry integer
---@return table<string, boolean>
local function reachable_lines(assumption, entry)
  local lines, count, states, seen = {}, 0, {}, {}
  for index = 1, math.min(#assumption.examples, EXPLORED_HEAP) do
    states[#states + 1] = assumption.coverage.state_of(assumption.examples[index])
  end
  for _, state in ipairs(states) do
    local line = line_of(state, entry)
    lines[line], count = true, count + (lines[line] and 0 or 1)
    if count > MOST_LINES then
      return {}
    end
    for move in assumption.setting.position(state):moves() do
      local after = #move.to == 1 and move.to:state()
      if type(after) == "table" and after[entry] and not seen[move.to:key()] then
        states[#states + 1], seen[move.to:key()] = after, true
      end
    end
  end
  return lines
end

---@param assumption nim.Assumption
---@param state integer[]
---@param entry integer
---@return nim.Formula?
local function period_of_line(assumption, state, entry)
  local upto = math.min(assumption.checked, LONGEST_SAMPLE)
  local data =
    sample.new({ about = assumption.about, arity = 1, from = 0, upto = upto, axes_upto = upto })
  for heap = 0, upto do
    local position = assumption.setting.position(sample.moved(state, entry, heap))
    local outcome = data.about == "losing" and core.outcome(position, true)
    if outcome == "D" then
      return nil
    end
    sample.add(data, { heap }, not outcome and core.grundy(position, true) or outcome == "P")
  end
  local formula = fitting.best({ period_kind }, data, fitting.starts(data))
  if formula then
    formula.text = ("on this line of states, %s (checked up to %d)"):format(formula.text, upto)
  end
  return formula
end

---What a function returns, or false if it fails or takes too much work.
---@param work function
---@param ... any
---@return any
local function attempt(work, ...)
  local given, result = table.pack(...), nil
  errors.tolerate(core.within_work, WORK, function()
    result = work(table.unpack(given, 1, given.n))
  end)
  return result or false
end

---Makes a function that answers for such a state when it is too large to search, and says why.
---@param assumption nim.Assumption
---@return fun(state: any[]): nim.Answer?, string?
return function(assumption)
  local readings = assumption.coverage.readings
  local entry = readings and #readings == 1 and readings[1].feature or 1
  local applies = assumption.setting.shape == "tuple"
    and assumption.arity == 1
    and assumption.formula.period
    and entry > 0
  local lines, formulas = nil, {}
  return function(state)
    if
      not (applies and state[entry] and state[entry] > math.max(assumption.checked, LONGEST_SAMPLE))
    then
      return nil
    end
    lines = lines or attempt(reachable_lines, assumption, entry) or {}
    local line = line_of(state, entry)
    if lines[line] and formulas[line] == nil then
      formulas[line] = attempt(period_of_line, assumption, state, entry)
    end
    if not formulas[line] then
      return nil
    end
    return formulas[line].answer(state[entry]), formulas[line].text
  end
end
