-- usage: build/faults/host spec/faults/nesting.lua KILOBYTES
-- On a thread with so much stack, nests each kind of call to the solver until it is refused.
local host = require "host"

local kilobytes = ...
if kilobytes ~= "inside" then
  local bytes = math.tointeger(kilobytes) * 1024
  assert(host.in_threads(1, "spec/faults/nesting.lua", "inside", bytes))
  return
end

local nim = require "nim"

local function calling(method, is_misere)
  return function(game)
    local position = (is_misere and game:misere() or game)(3, 2)
    return position[method](position)
  end
end

local QUESTIONS = {
  calling("outcome"),
  calling("outcome", true),
  calling("grundy"),
  calling("genus"),
  calling("remoteness"),
  calling("winning_move"),
  calling("winning_move", true),
  calling("random_move"),
  calling("explain"),
  function(game)
    return game:values(3)
  end,
  function(game)
    return game:quotient({ limit = 3 })
  end,
  function(game)
    return nim.count(game, { upto = 3, arity = 2 })
  end,
}

local function endless_makers(ask)
  local function by_rule(options)
    return nim.heap_game(function(to, n)
      ask(by_rule(options))
      to.range(0, n - 1)
    end, options)
  end
  local function by_predicate()
    return nim.subtraction(function()
      return ask(by_predicate()) ~= nil
    end)
  end
  return { by_rule(), by_rule({ loopy = true }), by_predicate() }
end

local refusals = 0
for _, ask in ipairs(QUESTIONS) do
  for _, game in ipairs(endless_makers(ask)) do
    local _, message = pcall(ask, game)
    local is_too_deep = tostring(message):find("levels deep") or tostring(message):find("C stack")
    refusals = refusals + (is_too_deep and 1 or 0)
  end
end
print(refusals .. " refusals")
