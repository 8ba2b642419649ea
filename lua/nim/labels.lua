-- The label that a rule gives a move. Solving ignores labels, so the rule is run again to find one.
local core = require "nim.core"
local errors = require "nim.errors"
local text = require "nim.text"

local labels = {}

-- Any rule of a user's gets the first look. One that is known to use labels gets the others.
local FIRST_LOOK = { calls = 16, work = 200000 }
local SECOND_LOOK = { calls = 1 << 12, work = 50000000 }
local LAST_LOOK = { calls = 1 << 19, work = 1000000000 }

---The labels of one state, as far as its rule has been run. Each is the arguments of to.label.
---@class nim.LabelList
---@field key string
---@field calls integer That the rule was allowed.
---@field is_complete boolean?
---@field has_bulk boolean? Some bulk form has a label. Those are looked up for each move anew.
---@field by_order table<string, table> The first for each result, as that is written.
---@field by_key table<string, table> And in any order.

---A rule that fails here, or may not be run now, just has no labels.
---@param component nim.Position
---@param result nim.Position The labels of bulk forms say whether they have it.
---@param look { calls: integer, work: integer }
---@return table[] found, boolean? is_complete
local function list_labels(component, result, look)
  local found, is_complete = {}, nil
  errors.tolerate(core.within_work, look.work, function()
    found, is_complete = core.list_labels(core.new_iterator(component), look.calls, result)
  end)
  return found, is_complete
end

---@param move nim.Move
---@param key string
---@param look { calls: integer, work: integer }
---@return nim.LabelList list, table? bulk_label That of the first form which has the move.
local function run_rule(move, key, look)
  local list = { key = key, calls = look.calls, by_order = {}, by_key = {} }
  local found, is_complete = list_labels(move.from, move.to, look)
  local bulk_label = nil
  list.is_complete = is_complete
  for _, label in ipairs(found) do
    if label.to then
      local order, any_order = core.ordered_key(label.to), label.to:key()
      list.by_order[order] = list.by_order[order] or label
      list.by_key[any_order] = list.by_key[any_order] or label
      label.to = nil
    else
      list.has_bulk, bulk_label = true, bulk_label or label.has_result and label or nil
    end
  end
  return list, bulk_label
end

---@param snapshot nim.Snapshot
---@param move nim.Move
---@param look { calls: integer, work: integer }
---@return table? found, boolean? is_bulk
local function look_up(snapshot, move, look)
  local key, list, bulk_label = core.ordered_key(move.from), snapshot.labels, nil
  local is_enough = list and list.key == key and (list.is_complete or list.calls >= look.calls)
  if not (list and is_enough) or list.has_bulk then
    list, bulk_label = run_rule(move, key, look)
    snapshot.labels = list
  end
  local exact = next(list.by_key) and list.by_order[core.ordered_key(move.to)]
  local found = exact or list.is_complete and next(list.by_key) and list.by_key[move.to:key()]
  return found or bulk_label, not found
end

---Whether the compiler, or a run in Lua, has met a call of to.label.
---@param definition nim.Definition
---@return boolean
local function has_met_labels(definition)
  return definition.snapshot and definition.snapshot.has_labels
    or core.has_labels(definition.handle)
end

---@param move nim.Move
---@return table? found, boolean? is_bulk
local function find(move)
  local definition = core.inspect(move.from, 1)
  if definition.is_built_in then
    return nil
  end
  definition.snapshot = definition.snapshot or { by_length = {} }
  local snapshot = definition.snapshot --[[@as nim.Snapshot]]
  local found, is_bulk = look_up(snapshot, move, FIRST_LOOK)
  if found or not has_met_labels(definition) then
    return found, is_bulk
  end
  found, is_bulk = look_up(snapshot, move, SECOND_LOOK)
  if found or snapshot.labels.is_complete then
    return found, is_bulk
  elseif snapshot.labels.calls < LAST_LOOK.calls then
    local is_read, label = errors.tolerate(function()
      return table.pack(require("nim.compile.legal").label(move))
    end)
    if is_read and label[1] then
      return label[1], label[2]
    end
  end
  return look_up(snapshot, move, LAST_LOOK)
end

---@param component nim.Position
---@param label table
---@return string
local function formatted(component, label)
  local is_formatted, result = pcall(string.format, table.unpack(label, 1, label.n))
  if not is_formatted then
    local format = "to.label must get what string.format takes, but for a move of %s: %s"
    errors.raise("rule", format, text.brief(component), result)
  end
  return result
end

---@param move nim.Move
---@return string? label The first that the rule gives it.
---@return boolean? is_shared Whether it is that of a bulk form.
function labels.of(move)
  local found, is_bulk = find(move)
  return found and formatted(move.from, found), found and is_bulk
end

---Whether the rule of a component is known to use labels. It gets a first look, if it has had none.
---@param component nim.Position
---@return boolean
function labels.are_used(component)
  local definition = core.inspect(component, 1)
  if definition.is_built_in then
    return false
  end
  if not has_met_labels(definition) then
    list_labels(component, component, FIRST_LOOK)
  end
  return has_met_labels(definition)
end

---Visits the labels of a component's single moves. A move may have several.
---@param component nim.Position
---@param is_thorough boolean Else only the first few thousand are looked at.
---@param visit fun(label: string, result: nim.Position)
---@return boolean is_complete
function labels.each(component, is_thorough, visit)
  local found, is_complete =
    list_labels(component, component, is_thorough and LAST_LOOK or SECOND_LOOK)
  for _, label in ipairs(found) do
    if label.to then
      visit(formatted(component, label), label.to)
    end
  end
  return is_complete == true
end

return labels
