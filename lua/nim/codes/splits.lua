-- Names the ways to split some tokens into two heaps or more, each with its heaps ascending.
local errors = require "nim.errors"
local saltus_splits = require "nim.codes.saltus_splits"

local MOST_HEAPS = 1 << 22

---Restricts the splits to those of one nim-value.
---@class nim.codes.Goal
---@field known nim.codes.Heaps
---@field value integer

---@class nim.codes.SplitSearch
---@field to nim.To
---@field shape nim.codes.Shape
---@field or_more boolean
---@field known nim.codes.Heaps? With a goal only.
---@field parts integer[] The smallest heaps, chosen so far.

local splits = {}

---Names the splits whose last two heaps hold `total`, the smaller at least `least`.
---@param search nim.codes.SplitSearch
---@param least integer
---@param total integer
---@param value integer? That those two must have.
---@return boolean named
local function finish(search, least, total, value)
  local parts, chosen = search.parts, #search.parts
  local last = (search.shape == "distinct" and total - 1 or total) // 2
  local named = false
  ---@type integer?
  local part = least
  while part and part <= last do
    if value then
      part = search.known.table:find_part(total, value, part, last)
    end
    if part and (search.shape ~= "unequal" or parts[1] ~= total - part) then
      parts[chosen + 1], parts[chosen + 2] = part, total - part
      search.to(parts)
      parts[chosen + 1], parts[chosen + 2] = nil, nil
      named = true
    end
    part = part and part + 1
  end
  return named
end

---Names the splits whose last `count` heaps hold `total`, each at least `least`.
---@param search nim.codes.SplitSearch
---@param least integer
---@param total integer
---@param count integer
---@param value integer? That those heaps must have.
---@return boolean named
local function extend(search, least, total, count, value)
  local named = count == 2 and finish(search, least, total, value)
  if count == 2 and not search.or_more then
    return named
  end
  local known, parts, distinct = search.known, search.parts, search.shape == "distinct"
  local others, gap = math.max(count - 1, 2), distinct and 1 or 0
  local preperiod, period, saltus
  if known then
    preperiod, period, saltus = known.table:proof()
  end
  local last_useful = least
  for part = least, (total - gap * others * (others + 1) // 2) // (others + 1) do
    -- A split that started here could move one period to its largest heap, and so start earlier.
    if saltus == 0 and part > math.max(last_useful, preperiod) + period then
      break
    end
    local wanted = known and value ~ known:value(part) or nil
    local rest = total - part
    if not known or known.table:may_split(rest, wanted, others, search.or_more, distinct) then
      parts[#parts + 1] = part
      if extend(search, part + gap, rest, others, wanted) then
        named, last_useful = true, part
      end
      parts[#parts] = nil
    end
  end
  return named
end

---@param to nim.To
---@param total integer
---@param count integer
---@param goal nim.codes.Goal?
local function name_copies(to, total, count, goal)
  local size = total // count
  if total % count ~= 0 then
    return
  elseif goal and goal.value ~= (count % 2 == 0 and 0 or goal.known:value(size)) then
    return
  end
  local parts = {}
  for index = 1, count do
    parts[index] = size
  end
  to(parts)
end

---@param to nim.To
---@param total integer
---@param count integer
---@param or_more boolean
---@param goal nim.codes.Goal?
local function name_equal(to, total, count, or_more, goal)
  for copies = count, or_more and math.min(total, MOST_HEAPS) or count do
    name_copies(to, total, copies, goal)
  end
  if or_more and total > MOST_HEAPS then
    errors.raise(
      "unsolved",
      "a move that leaves more than %d heaps is too large to list",
      MOST_HEAPS
    )
  end
end

---@param goal nim.codes.Goal?
---@param total integer
---@return boolean
local function needs_saltus(goal, total)
  if not goal then
    return false
  end
  goal.known:value(total)
  local preperiod, _, saltus, checked = goal.known.table:proof()
  return preperiod ~= nil and saltus > 0 and total > checked
end

---Names the splits of `total` tokens that a digit allows.
---@param to nim.To
---@param digit nim.codes.Digit
---@param uniform_from integer
---@param total integer
---@param goal nim.codes.Goal?
function splits.name(to, digit, uniform_from, total, goal)
  for count = 2, math.min(uniform_from, total) do
    local shape, or_more = digit[count], count == uniform_from
    if shape == "equal" then
      name_equal(to, total, count, or_more, goal)
    elseif shape and count == 2 and not goal then
      to[shape == "any" and "splits" or "unequal_splits"](total)
    elseif shape and needs_saltus(goal, total) then
      saltus_splits(to, assert(goal), total, count)
    elseif shape then
      local known = goal and goal.known
      local search = { to = to, shape = shape, or_more = or_more, known = known, parts = {} }
      extend(search, 1, total, count, goal and goal.value)
    end
  end
end

return splits
