local complete = require "nimber.prompt.complete"
local failure = require "nimber.failure"
local flags = require "nimber.flags"
local input = require "nimber.read.input"
local make_scope = require "nimber.prompt.scope"
local nim = require "nim"
local output = require "nimber.write.output"
local progress = require "nimber.write.progress"
local script = require "nimber.read.script"
local show = require "nimber.prompt.show"
local style = require "nimber.write.style"
local terminal = require "nimber.terminal"
local text = require "nimber.write.text"

local BARE_WORDS = { help = true, reload = true, quit = true, exit = true }

local command = {
  summary = "Open a Lua prompt with nim and the games in scope. This is the default.",
  examples = { "nimber", "nimber --game rule.lua" },
}

command.declare = flags.declare_game

---@param source string
---@param scope table
---@return function|string compiled The code, or the syntax error.
local function compile(source, scope)
  local word = source:match "^%s*(%a+)%s*$"
  if BARE_WORDS[word] and type(scope[word]) == "function" then
    source = word .. "()"
  end
  -- A local would be gone by the next line, so pasted code gets a global instead.
  return load("return " .. source:gsub("^=", ""), "=input", "t", scope)
    or load(source:gsub("^%s*local%s", ""), "=input", "t", scope)
    or load(source, "=input", "t", scope)
    or select(2, load(source, "=input", "t", scope))
end

---@param chunk function
local function evaluate(chunk)
  local results = table.pack(chunk())
  for index = 1, results.n do
    results[index] = show(results[index])
  end
  if results.n > 0 then
    output.show(table.concat(results, "\t"))
  end
end

---@param message string
local function complain(message)
  progress.clear()
  output.flush()
  io.stderr:write(text.printable(message), "\n")
end

---Reads lines until they make a whole statement. Ctrl-C drops them.
---@param scope table
---@return function|string|nil statement Its code, or its syntax error; nil at the end of the input.
local function read_statement(scope)
  local source, compiled
  while true do
    local line, was_interrupted =
      input.line(not input.is_typed and "" or source and "...> " or "nim> ")
    if was_interrupted and input.is_typed then
      source, compiled = nil, nil
    elseif was_interrupted then
      error("interrupted!", 0)
    elseif not line then
      return compiled
    else
      source = source and source .. "\n" .. line or line
      compiled = compile(source, scope)
      if type(compiled) == "function" or not compiled:find "<eof>$" then
        return compiled
      end
    end
  end
end

---@return string?
local function history_path()
  local home = style.variable "HOME"
  return style.variable "NIMBER_HISTORY" or home and home .. "/.nimber_history"
end

---@param options table
---@return integer?
function command.run(options)
  local scope, status = make_scope(options.misere), nil

  ---@param statement function|string
  local function run(statement)
    local finished, problem = false, statement
    if type(statement) == "function" then
      finished, problem = terminal.interruptible(evaluate, statement)
    end
    progress.clear()
    if finished then
      return
    elseif problem == output.CLOSED or terminal.was_interrupted() and not input.is_typed then
      error(problem, 0)
    end
    complain(terminal.was_interrupted() and "interrupted" or failure.text(problem))
    status = not input.is_typed and failure.ERROR or nil
  end

  input.edit_lines(function(before, word)
    return complete(scope, before, word)
  end, history_path())
  if input.is_typed then
    output.line(
      ("nimber %s. Try kayles(20):winning_move(), or help. Ctrl-D quits."):format(nim.version)
    )
  end
  if options.game then
    run(function()
      script.in_time(options.game, function()
        scope.use(options.game)
      end)
    end)
  end
  for statement in read_statement, scope do
    run(statement)
  end
  return status
end

return command
