-- Runs a user's Lua file.
local failure = require "nimber.failure"
local lines = require "nimber.read.lines"
local nim = require "nim"
local terminal = require "nimber.terminal"

local script = {}

---Whether an argument names a file, where it could also be a name or a code.
---@param text string
---@return boolean
function script.is_path(text)
  return text:lower():find "%.lua$" ~= nil or text:find "/" ~= nil
end

---@param value any
---@return boolean
function script.is_table(value)
  return type(value) == "table" and not nim.type(value)
end

---@param path string
---@param globals table
---@return function chunk
---@return string source
function script.load(path, globals)
  local source = table.concat(lines.of_file(path), "\n"):gsub("^#!", "--")
  local chunk, problem = load(source, "@" .. path, "t", globals)
  return chunk or error(problem, 0), source
end

---Does the loading of a file in the time of one answer, since it may loop as a rule may.
---@param path string
---@param work function
---@return any
function script.in_time(path, work)
  local seconds = nim.configure({}).seconds
  local finished, result = terminal.within(seconds, work)
  if finished == nil then
    failure.raise("%s is still loading after %g seconds; raise --seconds", path, seconds)
  elseif not finished then
    error(result, 0)
  end
  return result
end

---Runs a file, in which `nim` needs no `require`, and checks what it returns.
---@param path string
---@param expected string What the file must return, for the error.
---@param accepts fun(value: any): boolean
---@return any
function script.run(path, expected, accepts)
  local chunk, source = script.load(path, setmetatable({ nim = nim }, { __index = _G }))
  local result
  if source:find "nim%.tournament%s*[({]" then
    result = chunk() -- A tournament is many answers, and each has its own time.
  else
    result = script.in_time(path, chunk)
  end
  if not accepts(result) then
    local found = result == nil and "nothing" or "a " .. (nim.type(result) or type(result))
    failure.raise("%s must return %s, but returns %s", path, expected, found)
  end
  return result
end

return script
