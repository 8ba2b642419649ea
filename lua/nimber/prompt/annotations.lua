-- What the LuaCATS annotations of the installed `nim` say. The prompt has no other manual.
local lines = require "nimber.read.lines"
local nim = require "nim"
local text = require "nimber.write.text"

local annotations = {}

---@class nimber.Note The annotations of one function, field or class.
---@field parameters string? As the function's source has them.
---@field comment string[] The lines after `---`.

---@class nimber.Class: nimber.Note
---@field members table<string, nimber.Note>

---@type table<string, nimber.Class>?
local classes

---@param source string[]
---@param number integer
---@return nimber.Note
local function note_at(source, number)
  local comment = {}
  for above = number - 1, 1, -1 do
    local line = source[above]:match "^%s*%-%-%-(.*)"
    if not line then
      break
    end
    table.insert(comment, 1, line)
  end
  return { comment = comment, parameters = (source[number] or ""):match "function[^(]*%((.-)%)" }
end

---@param source string[]
---@param found table<string, nimber.Class>
local function read_classes(source, found)
  local by_variable, open = {}, nil
  for number, line in ipairs(source) do
    local class = line:match "^%-%-%-@class ([%w_.]+)"
    local field, meaning = line:match "^%-%-%-@field ([%w_]+)%?? (.*)"
    local variable, method = line:match "^function ([%w_]+)[.:]([%w_]+)"
    if class then
      open = { comment = note_at(source, number).comment, members = {} }
      found[class] = open
    elseif open and field and meaning:find "^fun%(self" then
      local parameters, words = meaning:match "^fun%(self: [%w.]+,? ?(.-)%): %S+ ?(.*)"
      open.members[field] = { parameters = parameters, comment = { words } }
    elseif open and line:find "^%-%-%-" then
      open.comment[#open.comment + 1] = field and line:sub(4)
      open.members[field or ""] = field and { comment = { meaning } }
    elseif open then
      by_variable[line:match "^local ([%w_]+) =" or ""], open = open, nil
    elseif by_variable[variable] then
      by_variable[variable].members[method] = note_at(source, number)
    end
  end
end

---The classes by their names, such as nim.Position.
---@return table<string, nimber.Class>
function annotations.classes()
  if classes then
    return classes
  end
  local modules, found = { ["nim.types"] = true }, {}
  text.sorted_keys(nim) -- Listing its names loads its modules.
  for module in pairs(package.loaded) do
    modules[module] = module:match "^%w+" == "nim" or nil
  end
  for module in pairs(modules) do
    local path = package.searchpath(module, package.path)
    read_classes(path and lines.of_file(path) or {}, found)
  end
  classes = found
  return found
end

---The annotations above a function that was written in a Lua file, a user's too.
---@param subject function
---@return nimber.Note?
function annotations.of_function(subject)
  local place = debug.getinfo(subject, "S")
  if place.source:find "^@" then
    return note_at(lines.of_file(place.source:sub(2)), place.linedefined)
  end
end

---The class of one of the module's objects.
---@param value any
---@return nimber.Class?
function annotations.class_of(value)
  local meta = debug.getmetatable(value)
  return meta and annotations.classes()[meta.__name]
end

return annotations
