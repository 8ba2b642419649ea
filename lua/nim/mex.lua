-- How a position gets its nim-value, worked out from its options. The command prints this too.
local safe_text = require "nim.safe_text"
local scout = require "nim.play.scout"
local text = require "nim.text"
local worth = require "nim.worth"

local mex = {}

---@class nim.MexWorking
---@field position nim.Position
---@field options { move: nim.Move, after: nim.Position, value: nim.Worth }[]
---@field value nim.Worth The position's own.

---@param position nim.Position
---@param most_moves integer
---@return nim.MexWorking? working None if there are more moves.
function mex.work_out(position, most_moves)
  local moves, is_complete = scout.first(position, most_moves)
  if not is_complete then
    return nil
  end
  local options = {}
  for place, move in ipairs(moves) do
    local after = position:play(move)
    options[place] = { move = move, after = after, value = worth.of(after) }
  end
  return { position = position, options = options, value = worth.of(position) }
end

---@param working nim.MexWorking
---@return string values The finite ones among the options, as a set.
---@return integer missing
local function finite_values(working)
  local values, is_present, missing = {}, {}, 0
  for _, option in ipairs(working.options) do
    if math.type(option.value) and not is_present[option.value] then
      values[#values + 1], is_present[option.value] = option.value, true
    end
  end
  table.sort(values, math.ult)
  for place, value in ipairs(values) do
    values[place] = worth.decimal(value)
  end
  while is_present[missing] do
    missing = missing + 1
  end
  return "{" .. table.concat(values, ", ") .. "}", missing
end

---The step from the values of the options to that of the position.
---@param working nim.MexWorking
---@return string
function mex.conclusion(working)
  local values, missing = finite_values(working)
  local equation, own = ("mex %s = %d"):format(values, missing), worth.text(working.value)
  if working.value == missing then
    return equation
  elseif type(working.value) == "table" then
    local format = "%s, but an infinite option has no move back to %d, so the value is %s"
    return format:format(equation, missing, own)
  elseif working.position:is_misere() and not working.options[1] then
    return "no move is left, which in misere play has the value " .. own
  end
  return ("%s, but the game's theory says %s"):format(equation, own)
end

---Such as "1 xor 2 = 3".
---@param after nim.Position
---@param value nim.Worth
---@return string
local function value_text(after, value)
  local terms = {}
  for index = 1, #after > 1 and math.type(value) and not after:is_misere() and #after or 0 do
    terms[index] = worth.text(worth.of(after[index]))
  end
  return (terms[1] and table.concat(terms, " xor ") .. " = " or "") .. worth.text(value)
end

---A line for each option: the move, what it leaves and its value. Then the conclusion.
---@param working nim.MexWorking
---@return string[]
function mex.lines(working)
  local rows, widths, lines = {}, { 0, 0 }, {}
  for place, option in ipairs(working.options) do
    rows[place] = { tostring(option.move), text.brief(option.after) }
    for column, cell in ipairs(rows[place]) do
      widths[column] = math.max(widths[column], safe_text.width(cell))
    end
  end
  for place, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      row[column] = cell .. (" "):rep(widths[column] - safe_text.width(cell))
    end
    local option = working.options[place]
    lines[place] = ("  %s  %s  %s"):format(row[1], row[2], value_text(option.after, option.value))
  end
  lines[#lines + 1] = "  " .. mex.conclusion(working)
  return lines
end

return mex
