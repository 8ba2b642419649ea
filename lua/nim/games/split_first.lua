-- The mover splits the stones into two or more heaps. Then Nim is played, the opponent first.
local games = require "nim.game"
local nim = require "nim"
local random_split = require "nim.games.random_split"

---Names each way to finish a split with `rest` stones, in heaps of at most `most`.
---@param to nim.To
---@param heaps integer[]
---@param rest integer
---@param most integer
local function split(to, heaps, rest, most)
  if rest == 0 then
    return to(nim.position(heaps))
  end
  for heap = math.min(rest, most), 1, -1 do
    heaps[#heaps + 1] = heap
    split(to, heaps, rest - heap, heap)
    heaps[#heaps] = nil
  end
end

---The largest heap up to `most` after which the rest can still have the XOR `value`, or 0.
---A bit that the value lacks must be cancelled by another heap, so it costs its size twice.
---@param rest integer
---@param value integer
---@param most integer
---@return integer
local function next_heap(rest, value, most)
  local heap = 0
  for shift = 62, 0, -1 do
    local larger = heap | 1 << shift
    if larger <= most and larger & ~value <= (rest - value) // 2 then
      heap = larger
    end
  end
  local holds_top_bit = value & ~heap <= heap
  return holds_top_bit and heap or 0
end

---Like `split`, for the splits whose XOR is `value`. It meets no dead end, so each comes at once.
---@param to nim.To
---@param heaps integer[]
---@param rest integer
---@param most integer
---@param value integer
local function split_to_value(to, heaps, rest, most, value)
  if rest == 0 then
    return to(nim.position(heaps))
  end
  local heap = next_heap(rest, value, most)
  while heap > 0 do
    heaps[#heaps + 1] = heap
    split_to_value(to, heaps, rest - heap, heap, value ~ heap)
    heaps[#heaps] = nil
    heap = next_heap(rest, value, heap - 1)
  end
end

return games.built_in("heap", function(to, n)
  if n > 0 then
    split(to, {}, n, n - 1)
  end
end, {
  name = "split_first",
  description = "Split the stones into two or more heaps; the opponent then opens at Nim.",
  leaves = nim.games.nim,
  legal = function(result, n)
    local rest = n
    for _, heap in ipairs(result:states()) do
      if heap == n or heap > rest then
        return false
      end
      rest = rest - heap
    end
    return n > 0 and rest == 0
  end,
  lottery = random_split.lottery,
  describe = function(move)
    return "split into heaps of " .. table.concat(move.to:states(), ", ")
  end,
  theory = {
    proved = "parity: the XOR of the heaps is odd exactly when their sum is",
    grundy = function(n)
      return n > 0 and n % 2 == 0 and 1 or 0
    end,
    reach = function(to, value, n)
      if n > 0 and value <= n and (n - value) % 2 == 0 then
        split_to_value(to, {}, n, n - 1, value)
      end
    end,
    explain = function(n)
      if n > 1 then
        return n % 2 == 0 and "two equal heaps have the XOR 0" or "every split has an odd XOR"
      end
    end,
  },
})
