-- The budgets of this Lua state.
local arguments = require "nim.arguments"
local core = require "nim.core"

---@class nim.Progress
---@field task string What is being done, such as "values" or "search".
---@field done integer
---@field total integer? When it is known.
---@field seconds number Since the call began.

---@class nim.Settings
---@field memory number? Bytes for all that is solved. By default 2 GiB.
---@field seconds number? For each call. By default `math.huge`.
---@field threads integer? For the values of take-and-break games. By default 1.
---@field progress (fun(progress: nim.Progress)|false)? Called up to ten times a second.
---@field compile boolean? False runs every rule in Lua, as a debugger needs. By default true.

local settings = {}

local KNOWN = {
  memory = "number",
  seconds = "number",
  threads = "number",
  progress = "function|boolean",
  compile = "boolean",
}
local MOST_THREADS = 1024

---@param changes nim.Settings?
---@return nim.Settings before
function settings.configure(changes)
  local before = {}
  before.memory, before.seconds, before.threads, before.progress, before.compile =
    core.get_settings()
  local wanted =
    setmetatable(arguments.options(changes, KNOWN, "nim.configure"), { __index = before })
  local memory = wanted.memory >= math.maxinteger and math.maxinteger or wanted.memory
  memory = arguments.positive(memory, "the memory budget, in bytes,")
  if wanted.seconds <= 0 or wanted.seconds ~= wanted.seconds then
    arguments.fail("the budget of seconds must be more than 0, got %s", wanted.seconds)
  end
  local threads = arguments.positive(wanted.threads, "the number of threads")
  if threads > MOST_THREADS then
    arguments.fail("the number of threads must be at most %d, got %d", MOST_THREADS, threads)
  end
  if wanted.progress == true then
    arguments.fail("option 'progress' of nim.configure must be a function or false, got true")
  end
  core.set_settings(memory, wanted.seconds, threads, wanted.progress, wanted.compile)
  return before
end

---Whether rules may be compiled.
---@return boolean
function settings.compiles()
  return (select(5, core.get_settings()))
end

return settings
