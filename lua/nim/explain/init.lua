-- The text of p:explain(): who wins, the values behind it, the move, and what it rests on.
local add_grounds = require "nim.explain.grounds"
local add_options = require "nim.explain.options"
local core = require "nim.core"
local definitions = require "nim.definition"
local games = require "nim.game"
local text = require "nim.text"
local worth = require "nim.worth"

local VERDICTS = {
  N = "the player to move wins",
  P = "the player to move loses",
  D = "a draw, since neither player can force a win",
}
local ROWS_SHOWN = 24

---@param value integer Unsigned.
---@param digits integer At least so many.
---@return string
local function binary(value, digits)
  local bits = ""
  while value ~= 0 or #bits < digits do
    bits, value = (value & 1) .. bits, value >> 1
  end
  return bits
end

---The normal nim-value, unless it is not defined or is too costly.
---@param position nim.Position
---@return nim.Worth?
local function value_of(position)
  -- A rule that holds in misère play need not hold in normal play.
  local tolerated = core.is_misere(position) and "rule" or nil
  return worth.if_quick(core.in_convention(position, false), tolerated)
end

---@param value nim.Worth?
---@return integer?
local function if_finite(value)
  return type(value) == "number" and value or nil
end

---@param lines string[]
---@param rows { label: string, value: nim.Worth? }[]
local function add_columns(lines, rows)
  local label_width, value_width, digits = 0, 1, 1
  for _, row in ipairs(rows) do
    label_width = math.max(label_width, #row.label)
    value_width = math.max(value_width, #worth.decimal(if_finite(row.value) or 0))
    digits = math.max(digits, #binary(if_finite(row.value) or 0, 1))
  end
  for _, row in ipairs(rows) do
    local finite = if_finite(row.value)
    local cells = row.value and "value " .. worth.text(row.value)
      or "has no finite nim-value that is known"
    if finite then
      local value = worth.decimal(finite)
      local padding = (" "):rep(value_width - #value)
      cells = ("value %s%s = %s"):format(padding, value, binary(finite, digits))
    end
    lines[#lines + 1] = ("  %s%s  %s"):format(row.label, (" "):rep(label_width - #row.label), cells)
  end
end

---@param lines string[]
---@param position nim.Position
---@return integer? total
local function add_values(lines, position)
  local rows, total = {}, value_of(position)
  for index = 1, math.min(#position, ROWS_SHOWN) do
    local value = #position == 1 and total or #position > 1 and value_of(position[index]) or nil
    rows[index] = { label = text.brief(position[index]), value = value }
  end
  if #position > 1 and total then
    local hidden = #position - #rows
    local label = if_finite(total) and "XOR" or "sum"
    label = hidden > 0 and ("%s, with %d more"):format(label, hidden) or label
    rows[#rows + 1] = { label = label, value = total }
  end
  if #position > 1 or total then
    add_columns(lines, rows)
  end
  return if_finite(total)
end

---The note of the theory that answers for a component, or of an earlier one.
---@param position nim.Position
---@param index integer
---@param misere boolean
---@return string?
local function note_on(position, index, misere)
  local definition, state = core.inspect(position, index)
  for _, entry in ipairs(definitions.theories(definition)) do
    if entry.is_misere == misere then
      local note = entry.explain and games.spread(entry.explain, state)
      if
        note or not entry.explain and entry.clause and games.spread(entry.clause, state) ~= nil
      then
        return note
      end
    end
  end
  return nil
end

---@param lines string[]
---@param position nim.Position
---@param misere boolean
local function add_notes(lines, position, misere)
  for index = 1, math.min(#position, ROWS_SHOWN) do
    local note = note_on(position, index, misere)
    lines[#lines + 1] = note and ("%s: %s"):format(text.brief(position[index]), note)
  end
end

---@param lines string[]
---@param position nim.Position
---@param outcome string
---@param total integer? The XOR of the values, where that is why a move wins.
local function add_move(lines, position, outcome, total)
  local move = position:winning_move()
  if move then
    lines[#lines + 1] = ("Winning move: %s."):format(move)
    local before = total and #position > 1 and if_finite(value_of(move.from))
    local format = "It changes that value from %s to %s, so each binary column has an even sum."
    lines[#lines + 1] = before
        and format:format(worth.decimal(before), worth.decimal(before ~ total))
      or "It leaves a position that the opponent loses."
  elseif position:is_over() then
    lines[#lines + 1] = "No move is left."
  elseif outcome == "D" then
    local drawing = worth.quickly(position:drawing_moves())
    lines[#lines + 1] = drawing and ("Drawing move: %s."):format(drawing)
  elseif outcome == "P" then
    local why = total and #position > 1 and "Each binary column has an even sum, and every move"
    lines[#lines + 1] = why and why .. " makes one odd."
      or "Every move leaves a position that the opponent wins."
  end
end

---A graph that has only been renumbered is not.
---@param simple nim.Position
---@param position nim.Position
---@return boolean
local function is_simpler(simple, position)
  for index = 1, #simple == #position and #simple or 0 do
    if simple[index] ~= position[index] and position:game(index).shape ~= "graph" then
      return simple ~= position
    end
  end
  return #simple ~= #position and simple ~= position
end

---@param lines string[]
---@param position nim.Position
---@param outcome string
local function explain_normal(lines, position, outcome)
  local simple = position:simplify()
  local total = add_values(lines, position)
  if is_simpler(simple, position) then
    lines[#lines + 1] = ("It plays as %s."):format(text.brief(simple))
  end
  add_notes(lines, simple, false)
  add_options(lines, position)
  add_move(lines, position, outcome, total)
end

---@param lines string[]
---@param simple nim.Position
---@param is_firm boolean
local function explain_tameness(lines, simple, is_firm)
  add_values(lines, simple)
  add_notes(lines, simple, false)
  lines[#lines + 1] = "Every component is tame, so the sum plays like misere Nim."
  lines[#lines + 1] = is_firm
      and "One is firm, like a Nim heap above 1, so the mover loses when the XOR is 0."
    or "All are fickle, like Nim heaps of 0 and 1, so the mover loses when the XOR is 1."
end

---@param simple nim.Position
---@return string?
local function quotient_text(simple)
  local heaps, definition = {}, nil
  for index = 1, #simple do
    local own, state = core.inspect(simple, index)
    if definition and own ~= definition and state ~= 0 then
      return "The other games' components play as Nim heaps, "
        .. "and one misere quotient covers them all."
    elseif state ~= 0 then
      definition, heaps[#heaps + 1] = own, state
    end
  end
  return definition
    and definition.quotient
    and require("nim.misere.report").of_sum(definition, heaps)
end

---@param lines string[]
---@param position nim.Position
---@param outcome string
---@param method string
---@param is_firm boolean
local function explain_misere(lines, position, outcome, method, is_firm)
  local simple = position:simplify()
  if is_simpler(simple, position) then
    lines[#lines + 1] = ("It plays as %s."):format(text.brief(simple))
  end
  if method == "tameness" then
    explain_tameness(lines, simple, is_firm)
  elseif method == "quotient" then
    lines[#lines + 1] = quotient_text(simple)
  else
    add_notes(lines, simple, true)
  end
  add_options(lines, position)
  add_move(lines, position, outcome, nil)
end

---@param position nim.Position
---@return string
return function(position)
  local outcome, misere = core.outcome(position), core.is_misere(position)
  local title = (misere and "misere " or "") .. text.brief(position)
  local lines = { ("%s is %s: %s."):format(title, outcome, VERDICTS[outcome]) }
  local method, grounds, is_firm = core.account(position)
  if misere then
    explain_misere(lines, position, outcome, method, is_firm)
  else
    explain_normal(lines, position, outcome)
  end
  add_grounds(lines, position, method, grounds)
  return table.concat(lines, "\n")
end
