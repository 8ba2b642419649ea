-- Take-away games: take at most `factor` times the last take. A state is (heap, quota).
local arguments = require "nim.arguments"
local games = require "nim.game"
local schwenk_base = require "nim.games.schwenk_base"

---@param factor integer
---@return nim.Game
local function define(factor)
  local largest_member = schwenk_base(factor)

  ---The heap as a sum of members of the base, each as large as it can be.
  local function terms_of(n)
    local terms = {}
    while n > 0 do
      terms[#terms + 1] = largest_member(n)
      n = n - terms[#terms]
    end
    return terms
  end

  local function quota_after(n, taken)
    local left = n - taken
    return taken > left // factor and left or taken * factor
  end

  ---Misère play is normal play in which the last token is `spared`.
  local function theory(spared, proved)
    return {
      proved = proved,
      losing = function(n, quota)
        if quota == 0 then
          return spared == 0
        end
        local terms = terms_of(n - spared)
        return #terms == 0 or quota < terms[#terms]
      end,
      -- A take wins when it is the smallest terms, and the next term is then out of reach.
      reach = function(to, _, n, quota)
        local terms, taken = terms_of(n - spared), 0
        for index = #terms, 1, -1 do
          taken = taken + terms[index]
          if taken <= quota and (index == 1 or taken <= (terms[index - 1] - 1) // factor) then
            to(n - taken, quota_after(n, taken))
          end
        end
      end,
      explain = function(n, quota)
        if n > spared then
          local terms = terms_of(n - spared)
          local text = "%d%s = %s in Schwenk's base, and the quota %d %s the last term"
          local verdict = quota < terms[#terms] and "is less than" or "reaches"
          local sum = table.concat(terms, " + ")
          return text:format(n, spared == 1 and " - 1" or "", sum, quota, verdict)
        end
      end,
    }
  end

  local normal = theory(0, "Schwenk's theorem on take-away games")
  normal.misere = theory(1, "Schwenk's theorem, for the heap without its last token")

  return games.built_in("tuple", function(to, n, quota)
    for taken = 1, math.min(n, quota) do
      to(n - taken, quota_after(n, taken))
    end
  end, {
    name = factor == 2 and "fibonacci" or ("take_away(%d)"):format(factor),
    description = ("Take at most %d times the last take; the opening may not take all."):format(
      factor
    ),
    normalise = function(n, quota, extra)
      if not n or extra then
        arguments.fail("a state of a take-away game is a heap, or a heap and a quota")
      end
      arguments.natural(n, "the heap")
      return n, quota and math.min(n, arguments.natural(quota, "the quota")) or math.max(0, n - 1)
    end,
    taken = function(result, n)
      return n - result:state()[1]
    end,
    take = function(count, n)
      return count <= n and { n - count, quota_after(n, count) } or nil
    end,
    legal = function(result, n, quota)
      local after = result:states()[1]
      local taken = n - after[1]
      return #result == 1 and 0 < taken and taken <= quota and after[2] == quota_after(n, taken)
    end,
    lottery = function(n, quota)
      return math.min(n, quota),
        function(rng)
          local taken = rng(1, math.min(n, quota))
          return n - taken, quota_after(n, taken)
        end
    end,
    describe = function(move)
      local after = move.to:state()
      return ("take %d, leaving %d with a quota of %d"):format(move.taken, after[1], after[2])
    end,
    theory = normal,
  }, { parameters = { factor } })
end

---Take at most `factor` times the previous take. `g(n)` is the opening, which may not take all;
---`g(n, quota)` may take up to `quota`.
---@param factor integer
---@return nim.Game
return function(factor)
  factor = arguments.positive(factor, "the factor of nim.take_away")
  return games.shared("take_away " .. factor, factor, function()
    return define(factor)
  end)
end
