-- Tests a formula at scattered points far beyond its sample, with no search. A true formula gives
-- each state the answer that follows from what it gives to the state's moves. That exposes a law
-- which lasts only up to the square of a divisor, say.
local answer_of_options = require "nim.guess.answer_of_options"
local core = require "nim.core"
local coverage = require "nim.assume.coverage"
local errors = require "nim.errors"
local tree = require "nim.formula.tree"

-- Beyond this, rules that are written with floats or products stop meaning what they did.
local FARTHEST = 1 << 40
local GROWTH = 1.05
local WORK, MOST_MOVES = 40000000, 200

-- Multiplying by this scatters the low digits of the points.
local SCATTER = 2654435761

---The formula's answer for what a move leaves, or nil where it says nothing.
---@param evaluate fun(point: integer[]): nim.Answer?
---@param position nim.Position
---@param data nim.Sample
---@return nim.Answer?
local function answer_after(evaluate, position, data)
  local family, total = assert(data.family), 0
  if #position ~= 1 and (family.game.is_misere or data.about == "losing") then
    return nil
  end
  for index = 1, #position do
    local definition, state = core.inspect(position, index)
    local point = definition == family.definition and coverage.as_list(state) or {}
    if #point ~= data.arity or math.min(table.unpack(point)) < data.from then
      return nil
    end
    local answer = evaluate(point)
    if data.about == "losing" then
      return answer
    elseif type(answer) ~= "number" then
      return nil
    end
    total = total ~ answer
  end
  return total
end

---@param evaluate fun(point: integer[]): nim.Answer?
---@param results nim.Position[] What each move leaves.
---@param data nim.Sample
---@return nim.Answer?
local function answer_from(evaluate, results, data)
  local is_seen = {}
  for _, position in ipairs(results) do
    local answer = answer_after(evaluate, position, data)
    if answer == nil then
      return nil
    end
    is_seen[answer] = true
  end
  return answer_of_options(is_seen, data)
end

---@param data nim.Sample
---@return boolean
local function takes_states(data)
  local family = assert(data.family)
  local options = family.game and family.definition.options
  return options ~= nil
    and not (options.start or options.normalise or options.result or data.has_draws)
    and (family.game.shape == "tuple" or family.game.shape == "heap" and data.arity == 1)
end

---A finding names the constants that it has not passed, and is no claim about what they bring.
---@param data nim.Sample
---@param checked integer
---@return integer
local function last_height(data, checked)
  for _, constant in ipairs(data.constants) do
    if constant >= checked then
      return math.min(FARTHEST, constant - 1)
    end
  end
  return FARTHEST
end

---@param formula nim.Formula
---@param data nim.Sample
---@param checked integer
---@return boolean
local function is_refuted(formula, data, checked)
  local evaluate, height, last = tree.compile(formula.tree), checked, last_height(data, checked)
  while true do
    height = math.ceil(height * GROWTH) + 1
    if height > last then
      return false
    end
    local point = { height }
    for index = 2, data.arity do
      local other = data.from
        + (point[index - 1] % SCATTER + index) * SCATTER % (height - data.from)
      table.insert(point, 1 + other % index, other)
    end
    local results = {}
    for move in data.family.game(table.unpack(point)):moves() do
      if #results == MOST_MOVES then
        return false
      end
      results[#results + 1] = move.to
    end
    local own, implied = evaluate(point), answer_from(evaluate, results, data)
    if type(own) == type(implied) and own ~= implied then
      return true
    end
  end
end

---Whether no point refutes it. Nobody asked for these, so an error of the rule only ends the test.
---@param formula nim.Formula
---@param data nim.Sample
---@param checked integer It holds up to here.
---@return boolean
return function(formula, data, checked)
  local holds = true
  if takes_states(data) and checked < FARTHEST then
    errors.tolerate(core.within_work, WORK, function()
      holds = not is_refuted(formula, data, checked)
    end, WORK // 4)
  end
  return holds
end
