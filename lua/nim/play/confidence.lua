-- Kocsis and Szepesvári's upper confidence bound (UCT), which picks the move to try next.
local EXPLORATION = 1

---@alias nim.TriedMove { visits: number, score: number } The score is that of the mover.

---@param child nim.TriedMove
---@param log_visits number Of its parent.
---@return number
return function(child, log_visits)
  return child.score / child.visits + EXPLORATION * math.sqrt(log_visits / child.visits)
end
