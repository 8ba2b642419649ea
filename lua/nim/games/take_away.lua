-- Take-away games: take at most `factor` times the last take. A state is (heap, quota).
local arguments = require "nim.arguments"
local errors = require "nim.errors"
local games = require "nim.game"
local wide = require "nim.wide"

-- Only a factor above a million, with a heap far above its square root, needs more runs.
local RUN_LIMIT = 1 << 22

---Schwenk's base is the openings that lose. Each is the one before, H, plus the least member whose
---multiple by the factor reaches H. So the base is runs of equal steps, one run for each member,
---which keeps it small for a large factor.
---@param factor integer
---@return fun(n: integer): integer largest_member The largest that is at most `n`, for `n >= 1`.
local function schwenk_base(factor)
  local firsts, steps, count = { 1 }, { 1 }, 1
  local step_run = 1 -- The run that holds the last step.
  local complete = false

  local function add_run()
    local first, step = firsts[count], steps[count]
    local last = wide.multiply(factor, step)
    local next_first = last and wide.add(last - (last - first) % step, step)
    if not next_first then
      complete = true
      return
    elseif count == RUN_LIMIT then
      errors.raise(
        "unsolved",
        "the theory of take_away(%d) is too large for heaps above %d",
        factor,
        first
      )
    end
    if step_run < count and firsts[step_run + 1] <= step then
      step_run = step_run + 1
    end
    firsts[count + 1], steps[count + 1] = next_first, step + steps[step_run]
    count = count + 1 -- Last, so that an interruption leaves no half of a run.
  end

  return function(n)
    while not complete and firsts[count] < n do
      add_run()
    end
    local run = wide.last_where(1, count, function(index)
      return firsts[index] <= n
    end)
    return n - (n - firsts[run]) % steps[run]
  end
end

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
  return games.shared("take_away " .. factor, function()
    return define(factor)
  end)
end
