-- Errors as the user sees them: the cause, and no line of ours.
local safe_text = require "nim.safe_text"
local terminal = require "nimber.terminal"

local failure = {
  NEGATIVE = 1, -- The exit status of a claim that is false or unproved, or an incomplete sweep.
  ERROR = 2,
  quote = safe_text.quote,
}

---@param format string
---@param ... any
---@return any never
function failure.raise(format, ...)
  error(format:format(...), 0)
end

---For each of our modules, a pattern for the way that Lua names its lines in a message.
---@type table<string, string>
local line_patterns = setmetatable({}, {
  __index = function(known, module)
    local path = package.searchpath(module, package.path) or module
    local shown = debug.getinfo(assert(load("", "@" .. path)), "S").short_src
    known[module] = shown:gsub("%p", "%%%0") .. ":%d+: "
    return known[module]
  end,
})

---The text of an error. The lines that it names are the user's own.
---@param problem any
---@return string
function failure.text(problem)
  local text = tostring(problem)
  for module in pairs(package.loaded) do
    if module:match "^%a+" == "nimber" or module:match "^%a+" == "nim" then
      text = text:gsub(line_patterns[module], "")
    end
  end
  return text
end

-- The library's advice, and what it is at the command line.
local ADVICE = {
  { ", and call again to go on", "" },
  { ", or free solved states with game:forget%(%)", "" },
  { "nim%.configure{ (%a+) = [^}]*}", "--%1" },
  { "game:period{ limit = n }", "nimber period --limit N" },
  { "game:values%(n%)", "nimber values" },
  { "add 'modulo' to the bounds", "add --modulo" },
  { "'big = true'", "--big" },
  { "more `effort`", "a larger --effort" },
  { "'upto'", "--upto" },
  { "'from'", "--from" },
  { "'arity'", "--heaps" },
}

---The text of an error, with flags in place of the library's advice.
---@param problem any
---@return string
function failure.for_command(problem)
  local text = failure.text(problem)
  for _, advice in ipairs(ADVICE) do
    text = text:gsub(advice[1], advice[2])
  end
  return text
end

---@param finished boolean
---@param ... any
---@return boolean, any ...
local function pass_interrupt(finished, ...)
  if not finished and terminal.was_interrupted() then
    error((...), 0)
  end
  return finished, ...
end

---Like pcall, but Ctrl-C goes through.
---@param work function|nim.Game
---@param ... any
---@return boolean, any ...
function failure.try(work, ...)
  return pass_interrupt(pcall(work --[[@as function]], ...))
end

return failure
