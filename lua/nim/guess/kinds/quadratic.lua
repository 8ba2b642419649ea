-- Losing sets whose gaps grow evenly, such as the squares and the triangular numbers.
local notation = require "nim.formula.notation"
local sparse_set = require "nim.guess.sparse_set"
local wide = require "nim.wide"

local FEWEST_MEMBERS = 5

-- No later term fits an integer.
local LAST_INDEX = 1 << 32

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
  local function term(k)
    local triangle = k % 2 == 0 and k // 2 * (k - 1) or (k - 1) // 2 * k
    return wide.sum_of_products(1, start, gap, k, growth, triangle)
  end
  local shown = table.concat(members, ", ", first, first + FEWEST_MEMBERS - 1)
  local halves = notation.sum(growth, "k^2", 2 * gap - growth, "k", 2 * start, "")
  local whole = notation.sum(growth // 2, "k^2", gap - growth // 2, "k", start, "")
  local polynomial = growth % 2 == 0 and whole or notation.grouped(halves) .. " / 2"
  return {
    text = ("%s, ..., that is %s for k = 0, 1, ..."):format(shown, polynomial),
    parameters = 3,
    last_upto = function(n)
      if n < start then
        return nil
      end
      return term(wide.last_where(0, math.min((n - start) // gap, LAST_INDEX), function(k)
        local value = term(k)
        return value ~= nil and value <= n
      end))
    end,
  }
end)
