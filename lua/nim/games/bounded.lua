-- Bounded Nim: take from 1 up to a limit from one heap.
local arguments = require "nim.arguments"
local games = require "nim.game"

---@param most integer
---@return nim.Game
local function with_limit(most)
  local function remainder(n)
    return n <= most and n or n % (most + 1)
  end

  return games.built_in("heap", function(to, n)
    to.range(math.max(0, n - most), n - 1)
  end, {
    name = ("bounded(%d)"):format(most),
    description = ("Take 1 to %d from one heap."):format(most),
    theory = {
      proved = ("the rule that a heap's value is its remainder modulo %d + 1"):format(most),
      period = most < math.maxinteger and { preperiod = 0, period = most + 1, saltus = 0 } or nil,
      grundy = remainder,
      reach = function(to, value, n)
        local own = remainder(n)
        if value < own then
          to(n - own + value)
        elseif own < value and value <= most and n > most then
          to(n - own - 1 - (most - value))
        end
      end,
      explain = function(n)
        if n > most then
          local format = "%d = %d x %d + %d, and the remainder is the value"
          return format:format(n, n // (most + 1), most + 1, remainder(n))
        end
      end,
      misere = {
        proved = "Ferguson's theorem that subtraction games are tame",
        fickle = function(n)
          return remainder(n) <= 1
        end,
      },
    },
  }, { parameters = { most } })
end

---@param limit_of fun(n: integer): integer
---@return nim.Game
local function with_function(limit_of)
  return games.built_in(
    "heap",
    function(to, n)
      if n > 0 then
        local most =
          arguments.integer(limit_of(n), "the limit that the function of nim.bounded gives")
        to.range(n - math.max(0, math.min(n, most)), n - 1)
      end
    end,
    { name = "bounded(f)", description = "Take from 1 up to f(n) from a heap of n." },
    { parameters = { limit_of } }
  )
end

local by_function = setmetatable({}, { __mode = "k" })

---Take 1 to `most` from one heap. `most` may be a function of the heap's size.
---@param most integer|fun(n: integer): integer
---@return nim.Game
return function(most)
  if type(most) == "function" then
    by_function[most] = by_function[most] or with_function(most)
    return by_function[most]
  end
  local limit = arguments.positive(most, "the limit of nim.bounded")
  return games.shared("bounded " .. limit, limit, function()
    return with_limit(limit)
  end)
end
