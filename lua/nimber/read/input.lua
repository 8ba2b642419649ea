-- Lines that a person types: through readline where it is installed, else as they come.
local output = require "nimber.write.output"
local style = require "nimber.write.style"
local terminal = require "nimber.terminal"

local input = { is_typed = terminal.is_terminal(io.stdin) }

---@type table? The module readline, once it is in use.
local readline
local history_path, last_line

---The lines that are still to come of a paste, which readline hands over all at once.
---@type fun(): string?
local next_pasted = function() end

---Starts line editing, if it can be had.
---@param complete fun(before: string, word: string): string[]
---@param history string? The file that keeps the lines from one run to the next.
function input.edit_lines(complete, history)
  if not input.is_typed or not style.is_screen(io.stdout) then
    return
  end
  local is_installed, module = pcall(require, "readline")
  if not is_installed then
    return
  end
  readline, history_path = module, history
  module.set_options { histfile = history or "" }
  module.set_readline_name "nimber"
  module.set_complete_function(function(line, from, to)
    module.set_completion_append_character ""
    -- An error must not unwind through readline.
    local finished, words = pcall(complete, line:sub(1, from - 1), line:sub(from, to))
    return finished and words or {}
  end)
end

---Saves each line at once, so that none is lost however the run ends. History is a comfort, so a
---file that cannot be written is no error.
---@param editor table
---@param line string
local function remember(editor, line)
  editor.add_history(line)
  last_line = line
  local file <close> = history_path and io.open(history_path, "a")
  if file then
    file:write(line, "\n")
  end
end

---In the middle of a line, lua-readline 3.2 closes the terminal's stream and then has readline
---restore the terminal through it, which corrupts memory. So the terminal is restored first.
---@param editor table
local function abandon_line(editor)
  editor.sigcleanup()
  local library = package.searchpath("C-readline", package.cpath)
  local restore = library and package.loadlib(library, "rl_deprep_terminal")
  if restore then
    terminal.call_procedure(restore)
  end
  editor.handler_remove()
end

---Readline's own loop would carry on after Ctrl-C, so the waiting is done here.
---@param editor table
---@param prompt string
---@return string?, boolean
local function read_edited(editor, prompt)
  local is_complete, line = false, next_pasted()
  if line and not terminal.was_interrupted() then
    return line, false
  end
  terminal.forget_interrupt()
  editor.handler_install(prompt, function(typed)
    editor.handler_remove()
    is_complete, line = true, typed
  end)
  while not is_complete do
    local is_ready = terminal.wait_for_input()
    if terminal.was_interrupted() then
      next_pasted = function() end
      abandon_line(editor)
      return nil, true
    elseif is_ready then
      editor.read_char()
    end
  end
  if line and line:find "%S" and line ~= last_line then
    remember(editor, line)
  end
  next_pasted = (line and line .. "\n" or ""):gmatch "([^\n]*)\n"
  return next_pasted(), false
end

---@param prompt string
---@return string?
local function read_plain(prompt)
  output.write(prompt)
  output.flush()
  -- A read would not end at a Ctrl-C that came just before it.
  repeat
  until not input.is_typed or terminal.wait_for_input()
  return io.stdin:read "l"
end

---The next line, or nil at the end of the input or after Ctrl-C.
---@param prompt string
---@return string? line
---@return boolean was_interrupted
function input.line(prompt)
  output.flush()
  local line, was_interrupted
  if readline then
    line, was_interrupted = read_edited(readline, prompt)
  else
    if input.is_typed then
      terminal.forget_interrupt()
    end
    local finished, result = terminal.interruptible(read_plain, prompt)
    was_interrupted = terminal.was_interrupted()
    if not finished and not was_interrupted then
      error(result, 0)
    end
    line = not was_interrupted and result or nil
  end
  if not line and prompt ~= "" then
    output.line ""
  end
  return line and (line:gsub("\r$", "")), was_interrupted
end

return input
