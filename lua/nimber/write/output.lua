-- Writing that notices a full disk and a closed pipe.
local failure = require "nimber.failure"
local progress = require "nimber.write.progress"
local terminal = require "nimber.terminal"
local text = require "nimber.write.text"

local output = {
  CLOSED = "the output was closed", -- The error that ends a command quietly.
}

local BROKEN_PIPE = 32

---Checks the results of a call to Lua's io library.
---@generic T
---@param name string What was being written.
---@param result T?
---@param reason string?
---@param code integer?
---@return T
function output.checked(name, result, reason, code)
  if code == BROKEN_PIPE then
    error(output.CLOSED, 0)
  elseif not result then
    failure.raise("cannot write %s: %s", name, (tostring(reason):gsub("^.*: ", "")))
  end
  return result
end

---@param ... string
function output.write(...)
  progress.clear()
  output.checked("the output", io.stdout:write(...))
end

---@param line string
function output.line(line)
  output.write(line, "\n")
end

---Prints a value that may hold users' text.
---@param value any
function output.show(value)
  output.line((text.printable(tostring(value)):gsub("\n$", "")))
end

function output.flush()
  output.checked("the output", io.stdout:flush())
end

---Flushes, and also notices a write that failed earlier and unseen, as one by `print` does.
function output.finish()
  output.flush()
  output.checked("the output", not terminal.has_failed(io.stdout), "some of it was lost")
end

---Tells the user something that is not part of the result.
---@param message string
function output.note(message)
  progress.clear()
  io.stdout:flush()
  io.stderr:write("nimber: ", text.printable(message), "\n")
end

return output
