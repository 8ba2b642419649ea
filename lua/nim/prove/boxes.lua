-- The answers at all states of a few digits, for the learner. Nothing here needs to be trusted.
local Sets = require "nim.prove.logic.sets"
local conditions = require "nim.prove.logic.conditions"
local core = require "nim.core"
local games = require "nim.game"
local in_steps = require "nim.prove.logic.in_steps"
local linear = require "nim.prove.logic.linear"
local obligations = require "nim.prove.obligations"
local points = require "nim.points"
local relations = require "nim.prove.read.relation"
local symmetry = require "nim.prove.symmetry"
local terms = require "nim.prove.logic.terms"
local variables = require "nim.prove.logic.variables"

---@class nim.Boxes
---@field footing nim.Footing
---@field about "losing"|"grundy"
---@field is_misere boolean
---@field game nim.Game With the same rule, and no options.
---@field is_symmetric boolean?
---@field steps integer[][]? Of the moves that take constant amounts wherever they can.
---@field kinds nim.MoveKind[] Of the others.
---@field live nim.Condition The states that may be P.
local Boxes = {}
Boxes.__index = Boxes

-- With fewer states than this, finding out whether the order of the entries matters saves nothing.
local WORTH_SORTING = 1 << 13

---@param footing nim.Footing
---@param about "losing"|"grundy"
---@param is_misere boolean
---@param game nim.Game
---@return nim.Boxes
function Boxes.new(footing, about, is_misere, game)
  local boxes = { footing = footing, about = about, is_misere = is_misere, game = game }
  return setmetatable(boxes, Boxes)
end

---@param footing nim.Footing
---@param statement nim.MoveStatement
---@return boolean
local function is_plain_step(footing, statement)
  local items = { footing.accepted }
  for index, taken in ipairs(statement.step or {}) do
    items[index + 1] = terms.at_most(linear.constant(taken), linear.of(variables.entry(index)))
  end
  local targets = relations.list_targets(statement.targets, footing.relation.arity)
  items[#items + 1] = conditions.negated(conditions.exists(targets, statement.condition))
  return statement.step ~= nil and footing.sets:of(conditions.all(items)).automaton:is_empty()
end

function Boxes:sort_moves()
  local relation, steps, others = self.footing.relation, {}, {}
  local live = { self.footing.accepted, self.is_misere and obligations.has_move(relation) or nil }
  for _, statement in ipairs(relation.statements) do
    if #statement.targets == 0 then
      live[#live + 1] = not self.is_misere and conditions.negated(statement.condition) or nil
    elseif is_plain_step(self.footing, statement) then
      steps[#steps + 1] = statement.step
    else
      others[#others + 1] = statement
    end
  end
  self.live, self.kinds, self.steps =
    conditions.all(live), relations.kinds_of(others, relation.arity), steps
end

---A kind of move as csrc/theory/automaton/losing_box.h has it.
---@param sets nim.DiagramSets
---@param kind nim.MoveKind
---@param arity integer
---@return table
local function for_the_core(sets, kind, arity)
  local set, tracks, read, changed, involved = sets:of(kind.condition), {}, 0, 0, {}
  for index, entry in ipairs(variables.entries(arity)) do
    local target = kind.targets[1][entry]
    tracks[entry], tracks[variables.target(1, index)] = 2 * index - 2, 2 * index - 1
    changed = changed | (target and 1 << index - 1 or 0)
    if target or kind.condition.free[entry] ~= nil then
      read, involved[#involved + 1] = read | 1 << index - 1, entry
    end
  end
  return {
    automaton = sets:widened(set, involved).automaton:renamed(tracks),
    read = read,
    changed = changed,
  }
end

---@param sets nim.DiagramSets
---@param length integer
---@return nim.Set
function Boxes:by_marking(sets, length)
  local arity, kinds, tracks = self.footing.relation.arity, {}, {}
  if not self.steps then
    self:sort_moves()
  end
  for place, step in ipairs(self.steps) do
    kinds[place] = { step = step }
  end
  for _, kind in ipairs(self.kinds) do
    kinds[#kinds + 1] = for_the_core(sets, kind, arity)
  end
  for index, entry in ipairs(variables.entries(arity)) do
    tracks[entry] = index - 1
  end
  local is_large = arity > 2 and sets.numeration.places[length + 1] ^ arity >= WORTH_SORTING
  if is_large and self.is_symmetric == nil then
    self.is_symmetric = symmetry.of_rule(self.footing)
  end
  local live, is_sorted =
    sets:of(self.live).automaton:renamed(tracks), is_large and self.is_symmetric
  local automaton = in_steps(function(operation)
    return core.losing_sample(sets.numeration, arity, length, kinds, live, is_sorted, operation)
  end)
  local sample = Sets.placed(automaton, variables.entries(arity))
  return is_sorted and symmetry.in_any_order(sets, sample, arity) or sample
end

---@param sets nim.DiagramSets
---@param length integer
---@return nim.Set
function Boxes:by_search(sets, length)
  local footing, side, entries = self.footing, sets.numeration.places[length + 1], {}
  local arity, list = footing.relation.arity, variables.entries(footing.relation.arity)
  local accepted = footing.domain.rounds > 0 and footing.sets:of(footing.accepted).automaton
  local handle = games.definition(self.game).handle
  local bounds = { from = footing.domain.from, upto = side - 1, arity = arity, sorted = false }
  for point in points.in_order(bounds) do
    if not accepted or accepted:least(list, point, point) then
      local position = core.position(handle, self.is_misere, table.unpack(point))
      local value = self.about == "grundy" and core.grundy(position, true)
      if value and value < side or not value and core.outcome(position, true) == "P" then
        table.move(point, 1, arity, #entries + 1, entries)
        entries[#entries + 1] = value or nil
      end
    end
  end
  list = variables.of_thesis(arity, self.about)
  return Sets.placed(core.sample_of(sets.numeration, #list, length, entries), list)
end

---The states of so many digits that are P, or each with its value if that has no more digits.
---@param sets nim.DiagramSets
---@param length integer
---@return nim.Set
function Boxes:sample(sets, length)
  local is_marked = self.about == "losing" and self.footing.shrinks
  return is_marked and self:by_marking(sets, length) or self:by_search(sets, length)
end

return Boxes
