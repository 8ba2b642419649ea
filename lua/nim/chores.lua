-- Compiling and proving take longer than a step of a job. So while one is stepped they become
-- chores, which run for a moment at a time. A game has one chore at most, kept in its snapshot, and
-- every job that needs it works on it.
local core = require "nim.core"

local chores = {}

---@class nim.Chore
---@field key string
---@field snapshot nim.Snapshot
---@field handle userdata?
---@field ending { [1]: boolean, [2]: any, [3]: nim.OwnErrorKind? }? What core.try has given.
---@field was_reported boolean?

---What one job has asked for.
---@class nim.Agenda
---@field private awaited nim.Chore[]
---@field private asked table<nim.Snapshot, table<string, nim.Chore>>
---@field private outer nim.Agenda?
local Agenda = {}
Agenda.__index = Agenda

---@type nim.Agenda?
local open_agenda = nil
---@type nim.Chore?
local running = nil

-- A chore cannot be suspended while a module loads, so it loads the large ones in parts.
local COMPILER_PARTS = { "compile.instructions", "compile.flow", "compile.translate", "ir.bulk" }
local PROVER_PARTS = { "prove.logic.sets", "prove.obligations", "prove.boxes", "prove.rehearsal" }

---@param parts string[]
local function load_in_parts(parts)
  for _, part in ipairs(parts) do
    require("nim." .. part)
    core.suspend_chore()
  end
end

function chores.load_prover()
  load_in_parts(COMPILER_PARTS)
  load_in_parts(PROVER_PARTS)
end

---@return boolean
function chores.is_running()
  return running ~= nil
end

---@return nim.Agenda
function chores.new_agenda()
  return setmetatable({ awaited = {}, asked = setmetatable({}, { __mode = "k" }) }, Agenda)
end

---Takes the requests of the solver, until the result is closed.
---@return nim.Agenda
function Agenda:open()
  self.outer, open_agenda = open_agenda, self
  return self
end

function Agenda:__close()
  open_agenda, self.outer = self.outer, nil
end

---Gives the chore once it has ended, and raises its error. Until then it is put on the agenda.
---@param definition nim.Definition
---@param key string
---@param work function
---@return nim.Chore?
function Agenda:request(definition, key, work)
  definition.snapshot = definition.snapshot or { by_length = {} }
  local snapshot = definition.snapshot --[[@as nim.Snapshot]]
  local asked = self.asked[snapshot] or {}
  self.asked[snapshot] = asked
  local ending = asked[key] and asked[key].ending
  if ending and not ending[1] then
    asked[key] = nil
    core.throw(ending[2], ending[3])
  elseif ending then
    return asked[key]
  end
  if not snapshot.chore then
    local chore = { key = key, snapshot = snapshot }
    chore.handle = core.new_chore(function()
      chore.ending = { core.try(work) }
    end)
    snapshot.chore = chore
  end
  asked[key] = snapshot.chore.key == key and snapshot.chore or nil
  if self.awaited[#self.awaited] ~= snapshot.chore then
    table.insert(self.awaited, snapshot.chore)
  end
  return nil
end

---@param chore nim.Chore
---@param seconds number
---@return boolean has_ended
local function resume(chore, seconds)
  local outer = running
  running = chore
  local has_run, result, kind = core.try(core.resume_chore, chore.handle, seconds)
  running = outer
  local ending = chore.ending
  if ending and (ending[3] == "time" or ending[3] == "interrupt") then
    has_run, result, kind, chore.ending = false, ending[2], ending[3], nil
  end
  local is_over = not has_run or result
  if is_over and chore.snapshot.chore == chore then
    chore.snapshot.chore = nil
  end
  return has_run and result or not has_run and core.throw(result, kind)
end

---Works on the first chore, if there is one.
---@param seconds number
---@return boolean had_one
function Agenda:work(seconds)
  local chore = self.awaited[1]
  if chore and (chore.snapshot.chore ~= chore or resume(chore, seconds)) then
    table.remove(self.awaited, 1)
  end
  return chore ~= nil
end

---For code that is about to do a chore's kind of work itself. It drops a chore that lies suspended.
---@param definition nim.Definition
function chores.give_way(definition)
  local snapshot = definition.snapshot
  if snapshot and snapshot.chore ~= running then
    snapshot.chore = nil
  end
end

-- These stand in for the compiler's functions, and give true while the work is put off.
local SLICED_COMPILER = {}

---@param definition nim.Definition
---@param length integer
---@param seconds number
---@return boolean
function SLICED_COMPILER.compile(definition, length, seconds)
  if seconds == math.huge then
    return false -- It is asked for only to keep a count of work even, and has not been earned.
  end
  local key = ("compile %d %a"):format(length, seconds)
  return not assert(open_agenda):request(definition, key, function()
    load_in_parts(COMPILER_PARTS)
    require("nim.compile").compile(definition, length, seconds)
  end)
end

---@param definition nim.Definition
---@return boolean
function SLICED_COMPILER.recognise(definition)
  return not assert(open_agenda):request(definition, "recognise", function()
    load_in_parts(COMPILER_PARTS)
    require("nim.compile").recognise(definition)
  end)
end

-- Only a slice can wait for a code to be recognised. Any call can do without programs, and for a
-- ready game they are not worth the pauses of the collector that their IR would add.
local STEPPED_COMPILER = {
  compile = function(definition, length, seconds)
    return definition.is_built_in or SLICED_COMPILER.compile(definition, length, seconds)
  end,
  recognise = function(definition)
    require("nim.compile").recognise(definition)
  end,
}

---@param is_sliced boolean Whether the call that needs it is a slice.
---@return table
function chores.compiler(is_sliced)
  if running or not open_agenda then
    return (require "nim.compile")
  end
  return is_sliced and SLICED_COMPILER or STEPPED_COMPILER
end

---@param position nim.Position
---@param about string
---@param seconds number
---@return string
local function prove_in_chore(position, about, seconds)
  local doublings = math.floor(math.log(math.min(seconds, 1e9) + 1, 2))
  local key = ("prove %s %d %s"):format(about, doublings, core.ordered_key(position))
  local chore = assert(open_agenda):request(core.inspect(position, 1), key, function()
    return require "nim.prove.unasked"(position, about, seconds)
  end)
  if not chore then
    return "put off"
  end
  local result, is_repeat = assert(chore.ending)[2], chore.was_reported
  chore.was_reported = true
  return is_repeat and result == "not yet" and "as before" or result
end

---@param position nim.Position
---@param about "losing"|"grundy"
---@param seconds number
---@return string
local function prove_at_once(position, about, seconds)
  chores.give_way((core.inspect(position, 1)))
  return require "nim.prove.unasked"(position, about, seconds)
end

---@param is_sliced boolean
---@return function
function chores.prover(is_sliced)
  return is_sliced and open_agenda and not running and prove_in_chore or prove_at_once
end

return chores
