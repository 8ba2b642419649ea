-- What is known of one position so far. The solver works towards the exact answer, and a tree of
-- guesses stands in until it has one. The caller shares the time between them.
local GuessTree = require "nim.think.guess_tree"
local chores = require "nim.chores"
local core = require "nim.core"
local definitions = require "nim.definition"
local settings = require "nim.settings"
local stream = require "nim.play.stream"

-- From here on a single call of a rule may be long, and only a compiled one can be paused.
local LARGE_ENTRY = 1 << 14
local COMPONENTS_COMPILED = 16

---@class nim.Thought
---@field position nim.Position
---@field outcome "N"|"P"|"D"|nil Set together with the last move.
---@field private may_prove boolean
---@field private draw_seed fun(): integer
---@field private agenda nim.Agenda
---@field private task userdata?
---@field private best nim.Move?
---@field private next_move (fun(): nim.Move?)? Set while a move that holds the draw is looked for.
---@field private candidate nim.Move?
---@field private tree nim.GuessTree?
local Thought = {}
Thought.__index = Thought

---@param position nim.Position
---@param may_prove boolean
---@param draw_seed fun(): integer It is called only if there is guessing to do.
---@return nim.Thought
function Thought.new(position, may_prove, draw_seed)
  local thought = { position = position, may_prove = may_prove, draw_seed = draw_seed }
  thought.agenda = chores.new_agenda()
  return setmetatable(thought, Thought)
end

---@param position nim.Position
local function compile_large_rules(position)
  for index = 1, math.min(#position, COMPONENTS_COMPILED) do
    local definition, state = core.inspect(position, index)
    if definitions.has_numbers(definition) and not definition.is_built_in then
      local entries = type(state) == "table" and state or { state }
      if
        #entries <= core.LONGEST_COMPILED_STATE
        and math.max(0, table.unpack(entries)) >= LARGE_ENTRY
      then
        chores.compiler(true).compile(definition, #entries, 0)
      end
    end
  end
end

---Frees what only this thought holds.
function Thought:close()
  if self.task then
    core.close_task(self.task)
  end
  self.task, self.next_move, self.tree = nil, nil, nil
end

Thought.__close = Thought.close

---@private
---@param outcome "N"|"P"|"D"
---@param move nim.Move?
function Thought:finish(outcome, move)
  self.best = move or self.tree and self.tree:best_move() or self.best
  self.outcome = outcome
  self:close()
end

---One slice of the search for a move that holds the draw.
---@private
---@param seconds number
function Thought:try_candidate(seconds)
  if not self.task then
    self.candidate = self.next_move()
    if not self.candidate then
      return self:finish("D")
    end
    self.task = core.new_task(self.position:play(self.candidate), "outcome", self.may_prove)
  end
  local outcome = core.work_on(self.task, seconds)
  if outcome == "D" then
    self:finish("D", self.candidate)
  elseif outcome then
    core.close_task(self.task)
    self.task = nil
  end
end

---@private
---@param seconds number
function Thought:take_slice(seconds)
  if self.next_move then
    return self:try_candidate(seconds)
  elseif not self.task then
    self.task = core.new_task(self.position, "move", self.may_prove)
    if settings.compiles() then
      compile_large_rules(self.position)
    end
    if self.agenda:work(seconds) then
      return
    end
  end
  local outcome, move = core.work_on(self.task, seconds)
  if outcome == "D" then
    core.close_task(self.task)
    self.task, self.next_move = nil, self.position:moves()
  elseif outcome then
    self:finish(outcome, move)
  end
end

---@param deadline number On core.clock.
function Thought:solve(deadline)
  local agenda <close> = self.agenda:open()
  repeat
    local seconds = deadline - core.clock()
    if not agenda:work(seconds) then
      self:take_slice(seconds)
    end
  until self.outcome or core.clock() >= deadline
end

---Whether guessing could still change the move.
---@return boolean
function Thought:can_guess()
  return not (self.outcome or self.tree and self.tree.is_spent)
end

---Whether more guessing is likely to gain little.
---@return boolean
function Thought:has_good_guess()
  return not self:can_guess() or self.tree ~= nil and self.tree:is_well_grown()
end

---@param deadline number On core.clock.
---@param room integer? How many moves the guess may hold.
function Thought:guess(deadline, room)
  local _ <close> = self.agenda:open()
  self.tree = self.tree or GuessTree.new(self.position, stream.new(self.draw_seed()), room)
  local outcome = self.tree:grow(deadline)
  if outcome then
    self:finish(outcome)
  end
end

---@return nim.Move?
function Thought:move()
  local guessed = self.tree and self.tree:best_move()
  if not (guessed or self.best) then
    local _ <close> = self.agenda:open()
    self.best = self.position:moves()()
  end
  return guessed or self.best
end

return Thought
