-- Finds the outcomes of a game's positions, as far as the solver can in its time.
local core = require "nim.core"
local failures = require "nim.play.failures"

---@class nim.Grader
---@field private seconds number For the next game.
---@field private least number
local Grader = {}
Grader.__index = Grader

-- Time spent in vain halves the time of later games, down to this share of the budget.
local LEAST_SHARE = 1 / 128

-- Later positions are smaller, so going backwards grades most before the time is up.
local function solve_backwards(positions, outcomes)
  for index = outcomes.unsolved, 1, -1 do
    outcomes.unsolved = index - 1
    outcomes[index] = core.outcome(positions[index])
  end
end

---@param seconds number
---@return nim.Grader
function Grader.new(seconds)
  return setmetatable({ seconds = seconds, least = seconds * LEAST_SHARE }, Grader)
end

---The outcome of each position, or nil where it is not known.
---@param positions nim.Position[] In the order of play.
---@return table<integer, string>
function Grader:outcomes(positions)
  local outcomes = { unsolved = #positions }
  local left = self.seconds
  local deadline = core.clock() + left
  while outcomes.unsolved > 0 and left > 0 do
    local solved, _, failure, kind = core.attempt(left, solve_backwards, positions, outcomes)
    if solved then
      return outcomes
    end
    local filled_memory = failures.absorb(failure, kind, positions[outcomes.unsolved + 1])
    left = filled_memory and 0 or deadline - core.clock()
  end
  if left < self.seconds / 2 then
    self.seconds = math.max(self.seconds / 2, self.least)
  end
  return outcomes
end

return Grader
