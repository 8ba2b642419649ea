-- Runs the command as a user would: in a process of its own, in a scratch folder.
local dkjson = require "dkjson"

local support = {}

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

local function first_line(command)
  local pipe <close> = assert(io.popen(command))
  return pipe:read "l"
end

support.root = first_line "pwd"
support.build = assert(package.searchpath("nim.core", package.cpath)):match "^(.*)/nim/core%.so$"

function support.quoted(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

local Folder = {}
Folder.__index = Folder

function Folder:__close()
  os.execute("rm -rf " .. support.quoted(self.path))
end

-- A folder with these files, which goes when its variable does.
function support.folder(files)
  local folder = setmetatable({ path = first_line "mktemp -d" }, Folder)
  for name, content in pairs(files or {}) do
    folder:write(name, content)
  end
  return folder
end

function Folder:write(name, content)
  local file <close> = assert(io.open(self.path .. "/" .. name, "wb"))
  assert(file:write(content))
end

function Folder:read(name)
  return read(self.path .. "/" .. name)
end

-- Runs a shell script with `nimber` on the PATH. Gives its output, its errors and its exit status.
function Folder:run(script, input)
  self:write(".input", input or "")
  local command = ("cd %s && PATH=%s:$PATH HOME=$PWD LC_ALL=C NO_COLOR= TERM=xterm "):format(
    support.quoted(self.path),
    support.quoted(support.build)
  )
  local redirections = " < .input > .output 2> .errors"
  local _, _, status = os.execute(
    command .. "timeout --foreground 120 sh -c " .. support.quoted(script) .. redirections
  )
  return self:read ".output", self:read ".errors", status
end

-- The output of a script that must succeed.
function Folder:output(script, input)
  local printed, errors, status = self:run(script, input)
  assert(status == 0, ("%s\nended with status %d\n%s%s"):format(script, status, printed, errors))
  return printed
end

local DIALOGUE = [[
set timeout 30
set stty_init "rows 24 columns 100"
proc see {text} {
  expect -exact $text {} timeout { puts "\nNEVER SAW $text"; exit 1 } \
    eof { puts "\nENDED BEFORE $text"; exit 1 }
}
proc type {line} { send -- "$line\r" }
proc interrupt {} { send "\003" }
proc ends {status} {
  expect eof {} timeout { puts "\nDID NOT END"; exit 1 }
  if {[lrange [wait] 3 5] != $status} { puts "\nWRONG STATUS"; exit 1 }
}
proc dies {signal} {
  ends [list 0 CHILDKILLED $signal]
}
]]

-- Runs a command on a pseudo-terminal, with steps written for expect. Gives all that was shown.
function Folder:converse(command, steps)
  self:write(".dialogue", DIALOGUE .. "spawn -noecho " .. command .. "\n" .. steps)
  return self:output "expect -f .dialogue"
end

for _, name in ipairs { "run", "output", "converse" } do
  support[name] = function(...)
    local folder <close> = support.folder()
    return folder[name](folder, ...)
  end
end

function support.json_lines(text)
  local objects = {}
  for line in text:gmatch "[^\n]+" do
    local object, _, problem = dkjson.decode(line)
    objects[#objects + 1] = assert(object, problem)
  end
  return objects
end

return support
