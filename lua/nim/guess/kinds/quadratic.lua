-- Losing sets whose gaps grow evenly, such as the squares and the triangular numbers.
local arithmetic = require "nim.formula.nodes.arithmetic"
local sequences = require "nim.formula.nodes.sequences"
local sparse_set = require "nim.guess.sparse_set"

local FEWEST_MEMBERS = 5

return sparse_set("quadratic", function(members)
  local function growth_at(k)
    return members[k + 2] - 2 * members[k + 1] + members[k]
  end
  if #members < FEWEST_MEMBERS then
    return nil
  end
  local first = #members - 2
  local growth = growth_at(first)
  while first > 1 and growth_at(first - 1) == growth do
    first = first - 1
  end
  if growth <= 0 or #members - first + 1 < math.max(FEWEST_MEMBERS, first) then
    return nil
  end
  local start, gap = members[first], members[first + 1] - members[first]
  local k = arithmetic.variable({ index = 1 })
  local powers = { arithmetic.square({ k }), k }
  local term = arithmetic.sum({ growth // 2, gap - growth // 2 }, powers, start)
  if growth % 2 == 1 then
    local doubled = arithmetic.sum({ growth, 2 * gap - growth }, powers, 2 * start)
    term = arithmetic.quotient({ doubled, divisor = 2, style = "exact" })
  end
  return { tree = sequences.indexed({ term }), parameters = 3 }
end)
