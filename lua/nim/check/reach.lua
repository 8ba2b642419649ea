-- Holds a claim's `reach` to the rule: it must name every move to a value, and no illegal one.
local core = require "nim.core"
local errors = require "nim.errors"

---@param iterator userdata
---@return nim.Move[]
local function all_moves(iterator)
  local moves = {}
  for move in core.next_move, iterator do
    moves[#moves + 1] = move
  end
  return moves
end

---The rule's moves under the value that each leaves. By outcomes, a P-position has the value 0.
---@param moves nim.Move[]
---@param by_values boolean
---@return table<integer, nim.Move[]>
---@return integer last_value To ask for: one that no move reaches is worth a try too.
local function moves_by_value(moves, by_values)
  local lists, last_value = {}, 0
  for _, move in ipairs(moves) do
    local value
    if by_values then
      -- In a loopy game, a move may lead to a position that has no value.
      local has_value, found = errors.tolerate(core.grundy, move.to, true)
      value = has_value and found
      last_value = math.max(last_value, value and value + 2 or 0)
    else
      value = core.outcome(move.to, true) == "P" and 0
    end
    if value then
      lists[value] = lists[value] or {}
      table.insert(lists[value], move)
    end
  end
  return lists, last_value
end

---The fields of a counterexample, if `reach` is wrong about a component.
---@param component nim.Position
---@param theory userdata It has the claim's `reach`.
---@param by_values boolean Else it is asked only for the moves to a P-position.
---@return table?
return function(component, theory, by_values)
  local moves, is_legal = all_moves(core.new_iterator(component, false)), {}
  for _, move in ipairs(moves) do
    is_legal[move.to:key()] = true
  end
  local lists, last_value = moves_by_value(moves, by_values)
  for value = 0, last_value do
    local is_named = {}
    for move in core.next_move, core.new_iterator(component, false, theory, value) do
      if not is_legal[move.to:key()] then
        return { position = component, claimed = true, actual = false, value = value, move = move }
      end
      is_named[move.to:key()] = true
    end
    for _, move in ipairs(lists[value] or {}) do
      if not is_named[move.to:key()] then
        return { position = component, claimed = false, actual = true, value = value, move = move }
      end
    end
  end
  return nil
end
