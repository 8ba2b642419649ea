-- Nim-values to be shown to people. The command's tables use this too.
local core = require "nim.core"

local worth = {}

local MEANS_NO_VALUE = { argument = true, unsolved = true, horizon = true, memory = true }

-- Who wins may be much easier to find than a value, so an extra value gets only a moment.
local WORK_FOR_A_VALUE = 50000000

---@param value integer Unsigned.
---@return string
function worth.decimal(value)
  local tens = (value >> 1) // 5
  return (tens > 0 and tens or "") .. value - tens * 10
end

---The value of a position that play can draw out for ever has as its subscripts the finite values
---that a move can reach (Smith; Berlekamp, Conway and Guy).
---@param position nim.Position
---@return integer[] subscripts Rising.
local function subscripts_of(position)
  local values, is_listed = {}, {}
  for index = 1, #position do
    if core.is_infinite(position[index]) then
      for move in position[index]:moves() do
        local option = position:play(core.new_move(position, index, move.to))
        local value = not core.is_infinite(option) and core.unsigned_grundy(option)
        if value and not is_listed[value] then
          values[#values + 1], is_listed[value] = value, true
        end
      end
    end
  end
  table.sort(values, math.ult)
  return values
end

---The nim-value, which is unsigned; or the subscripts of an infinite one.
---@alias nim.Worth integer|integer[]

---@param position nim.Position
---@return nim.Worth
function worth.of(position)
  local is_finite, value, kind = core.try(core.unsigned_grundy, position)
  if is_finite then
    return value
  end
  local is_infinite = kind == "unsolved" and not position:is_misere() and core.is_infinite(position)
  return is_infinite and subscripts_of(position) or core.throw(value, kind)
end

---The result of a function that asks for values, unless they are not defined or are too costly.
---@generic T
---@param ask fun(): T
---@param tolerated string? One more kind of error that just means so.
---@return T?
function worth.quickly(ask, tolerated)
  local value
  local succeeded, problem, kind = core.try(core.within_work, WORK_FOR_A_VALUE, function()
    value = ask()
  end)
  if not (succeeded or MEANS_NO_VALUE[kind] or kind == tolerated) then
    core.throw(problem, kind)
  end
  return value
end

---@param position nim.Position
---@param tolerated string?
---@return nim.Worth?
function worth.if_quick(position, tolerated)
  return worth.quickly(function()
    return worth.of(position)
  end, tolerated)
end

---Such as "5", "∞" or "∞_{0,2}".
---@param value nim.Worth
---@return string
function worth.text(value)
  if type(value) == "number" then
    return worth.decimal(value)
  end
  local subscripts = {}
  for place, subscript in
    ipairs(value --[[@as integer[] ]])
  do
    subscripts[place] = worth.decimal(subscript)
  end
  return subscripts[1] and ("∞_{%s}"):format(table.concat(subscripts, ",")) or "∞"
end

return worth
