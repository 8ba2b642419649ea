-- Makes a position smaller with what can be solved in a moment: the solved parts of a sum become
-- one heap of Nim, and two equal parts cancel.
local core = require "nim.core"
local nim_heaps = require("nim.catalogue").nim

-- A state whose moves take longer than this to list is left alone.
local WORK_TO_LIST, INSTRUCTIONS_TO_LIST = 1000000, 200000
local LONGEST_SLICE = 0.001
local MOST_KEPT = 20000

---@class nim.Parts
---@field has_presumed boolean? Parts have cancelled that might yet lead into a loopy game.
---@field private values table<string, integer> By the key of a part.
---@field private wasted table<string, number> The longest try that has failed.
---@field private kept integer
---@field has_wide boolean? Some state has had too many moves to list.
local Parts = {}
Parts.__index = Parts

---@return nim.Parts
function Parts.new()
  return setmetatable({ values = {}, wasted = {}, kept = 0 }, Parts)
end

---Whether a rule can be run on each component without holding up the caller.
---@param position nim.Position
---@return boolean
function Parts:is_narrow(position)
  local is_narrow = core.within_work(WORK_TO_LIST, function()
    core.random_move(position, math.min)
  end, INSTRUCTIONS_TO_LIST)
  self.has_wide = self.has_wide or not is_narrow
  return is_narrow
end

---Gives the solver a moment. A question that it refuses just has no answer.
---@param position nim.Position
---@param wanted "outcome"|"value"|"move"
---@param seconds number
---@return any answer, nim.Move? move
function Parts:probe(position, wanted, seconds)
  if self.has_wide and not self:is_narrow(position) then
    return nil
  end
  local task <close> = core.new_task(position, wanted, false)
  repeat
    local began = core.clock()
    local has_run, answer, more = core.try(core.work_on, task, math.min(seconds, LONGEST_SLICE))
    if has_run and answer then
      return answer, more
    elseif not has_run then
      local is_refusal = more == "unsolved" or more == "horizon" or more == "memory"
      return not is_refusal and core.throw(answer, more) or nil
    end
    seconds = seconds - (core.clock() - began)
  until seconds <= 0
  return nil
end

---Whether the solver has no short cut: one string, whose rule stays in Lua. It then sees a state no
---sooner than a random game does, so a moment of its time tells next to nothing.
---@param position nim.Position
---@return boolean
function Parts.is_opaque(position)
  local definition = #position == 1 and core.inspect(position, 1)
  return definition
    and definition.shape == "string"
    and not (definition.is_built_in or definition.options.simplify or definition.theories[1])
end

---Whether the nim-values of the components tell the outcome, and equal components cancel.
---@param position nim.Position
---@return boolean
function Parts.adds_up(position)
  for index = 1, #position do
    local definition = core.inspect(position, index)
    local options = definition.options
    if options.summable == false or options.horizon or core.may_draw(definition.handle) then
      return false
    end
  end
  return not position:is_misere()
end

---@private
---@param part nim.Position
---@param key string
---@param seconds number
---@return integer?
function Parts:value_of(part, key, seconds)
  if not self.values[key] and (self.wasted[key] or -1) < seconds then
    if self.kept > MOST_KEPT then
      self.values, self.wasted, self.kept = {}, {}, 0
    end
    local value = self:probe(part, "value", seconds)
    self.values[key], self.wasted[key] = value and value >= 0 and value or nil, seconds
    self.kept = self.kept + 1
  end
  return self.values[key]
end

---@private
---@param position nim.Position
---@param seconds number
---@return nim.Position reduced, boolean is_solved
function Parts:reduce_sum(position, seconds)
  local total, hard, place_of = 0, {}, {}
  for index = 1, #position do
    local part = position[index]
    local key = part:key()
    local value = self:value_of(part, key, seconds)
    if value then
      total = total ~ value
    else
      self.has_presumed = self.has_presumed
        or place_of[key] and not core.inspect(part, 1).is_built_in
      place_of[key] = place_of[key] or #hard + 1
      hard[place_of[key]] = not hard[place_of[key]] and part
    end
  end
  local reduced, is_solved = total > 0 and nim_heaps(total) or nim_heaps(), true
  for _, part in ipairs(hard) do
    if part then
      reduced, is_solved = reduced + part, false
    end
  end
  return reduced, is_solved
end

---A position with the same outcome, and that outcome if it is found.
---@param position nim.Position
---@param seconds number For each part.
---@return nim.Position reduced, string? outcome
function Parts:reduce(position, seconds)
  local simple = position:simplify()
  if #simple > 1 and Parts.adds_up(simple) then
    local reduced, is_solved = self:reduce_sum(simple, seconds)
    if is_solved then
      return reduced, #reduced == 0 and "P" or "N"
    elseif #reduced > 1 then
      return reduced, nil
    end
    simple = reduced
  end
  return simple, (self:probe(simple, "outcome", seconds))
end

---The move that leaves the components which can be solved with the value 0, if there is one.
---@param position nim.Position
---@param seconds number For each component.
---@return nim.Move?
function Parts:balancing_move(position, seconds)
  local solved, indices = nim_heaps(), {}
  for index = 1, Parts.adds_up(position) and #position > 1 and #position or 0 do
    local part = position[index]
    if self:value_of(part, part:key(), seconds) then
      solved, indices[#indices + 1] = solved + part, index
    end
  end
  local move = indices[1] and select(2, self:probe(solved, "move", seconds))
  return move and #solved == #indices and core.new_move(position, indices[move.index], move.to)
    or nil
end

return Parts
