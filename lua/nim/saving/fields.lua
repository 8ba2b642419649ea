-- The kinds of field in saved data, each with a writer and a reader. See docs/saving.md.
-- A reader takes the value and its path, for messages. It uses no metamethod of the data.
local arguments = require "nim.arguments"
local core = require "nim.core"
local quote = require("nim.safe_text").quote

local fields = { FORMAT = "nim", VERSION = 1 }

---@class nim.SavedField
---@field write fun(value: any): any
---@field read fun(data: any, path: string): any

---@param path string
---@param expected string
---@param data any
---@return any never
function fields.refuse(path, expected, data)
  local got = type(data) == "string" and quote(data)
    or (type(data) == "number" or type(data) == "boolean") and tostring(data)
    or data == nil and "nothing"
    or "a " .. type(data)
  return arguments.fail("nim.decode: %s must be %s, got %s", path, expected, got)
end

---@param data any
---@param path string
---@return fun(name: string, field: nim.SavedField?): any get Reads a field; or gives it raw.
function fields.open(data, path)
  if type(data) ~= "table" then
    fields.refuse(path, "a table", data)
  end
  return function(name, field)
    if field then
      return field.read(rawget(data, name), path .. "." .. name)
    end
    return rawget(data, name)
  end
end

---@param value any
---@return any
local function same(value)
  return value
end

---In digits, since JSON's readers round numbers above 2^53, and some writers at 14 digits.
---@type nim.SavedField
fields.integer = {
  write = tostring,
  read = function(data, path)
    local number = type(data) == "string" and data:find("^%-?%d+$") and tonumber(data)
    if math.type(number) == "integer" and tostring(number) == data then
      return number
    end
    return type(data) == "number" and math.abs(data + 0.0) < 1e14 and math.tointeger(data)
      or fields.refuse(path, "a 64-bit integer as a string of digits", data)
  end,
}

---A small number from 1, which a reader of JSON may have made a float.
---@type nim.SavedField
fields.count = {
  write = same,
  read = function(data, path)
    return type(data) == "number" and data >= 1 and data < 2 ^ 53 and math.tointeger(data)
      or fields.refuse(path, "a whole number from 1", data)
  end,
}

---@type nim.SavedField
fields.flag = {
  write = same,
  read = function(data, path)
    return type(data) ~= "boolean" and fields.refuse(path, "true or false", data) or data
  end,
}

---Any bytes. A percent sign and two hexadecimal digits stand for one that is not printable ASCII.
---@type nim.SavedField
fields.bytes = {
  write = function(bytes)
    return (
      bytes:gsub("[%%\0-\31\127-\255]", function(byte)
        return ("%%%02X"):format(byte:byte())
      end)
    )
  end,
  read = function(data, path)
    if type(data) ~= "string" or data:gsub("%%%x%x", ""):find("%", 1, true) then
      fields.refuse(path, "text in which each % has two hexadecimal digits after it", data)
    end
    return (
      data:gsub("%%(%x%x)", function(digits)
        return string.char(tonumber(digits, 16))
      end)
    )
  end,
}

---@param item nim.SavedField
---@return nim.SavedField
function fields.list_of(item)
  local function write(list)
    local data = {}
    for place, value in ipairs(list) do
      data[place] = item.write(value)
    end
    return data
  end
  local function read(data, path)
    if type(data) ~= "table" then
      fields.refuse(path, "a list", data)
    end
    local list = {}
    for _ in next, data do
      local place = #list + 1
      list[place] = item.read(rawget(data, place), ("%s[%d]"):format(path, place))
    end
    return list
  end
  return { write = write, read = read }
end

---@param field nim.SavedField
---@return nim.SavedField
function fields.optional(field)
  local function write(value)
    return value and field.write(value)
  end
  local function read(data, path)
    return data ~= nil and field.read(data, path) or nil
  end
  return { write = write, read = read }
end

local COUNTS = fields.list_of(fields.count)
local EDGES = fields.list_of(COUNTS)

---@type nim.SavedField
local graph = {
  write = function(value)
    return { vertices = value:vertices(), edges = value:edges() }
  end,
  read = function(data, path)
    local get = fields.open(data, path)
    local vertices, edges = get("vertices", COUNTS), get("edges", EDGES)
    local is_vertex, missing, last = {}, {}, 0
    for _, vertex in ipairs(vertices) do
      is_vertex[vertex], last = true, math.max(last, vertex)
    end
    for place, edge in ipairs(edges) do
      if #edge ~= 2 or not (is_vertex[edge[1]] and is_vertex[edge[2]]) then
        fields.refuse(("%s.edges[%d]"):format(path, place), "two of the vertices", edge)
      end
    end
    edges.vertices = last
    local whole = fields.explained(path, require "nim.graph", edges)
    for vertex = 1, last do
      missing[#missing + 1] = not is_vertex[vertex] and vertex or nil
    end
    return whole:without(missing)
  end,
}

---Calls a function of the module's on what has been read, and puts the path before its complaint.
---@param path string
---@param action function
---@param ... any
---@return any
function fields.explained(path, action, ...)
  local has_run, result, kind = core.try(action, ...)
  if has_run then
    return result
  elseif kind ~= "argument" and kind ~= "rule" then
    core.throw(result, kind)
  end
  return arguments.fail("nim.decode: %s: %s", path, (tostring(result):gsub("^.-:%d+: ", "")))
end

---By the shape of a game.
---@type table<string, nim.SavedField>
fields.STATES = {
  heap = fields.integer,
  tuple = fields.list_of(fields.integer),
  string = fields.bytes,
  graph = graph,
}

---The fields of a record beside its start and its moves, in the order in which they are read.
---@type { [1]: string, [2]: nim.SavedField }[]
fields.OF_RECORD = {
  { "first", fields.bytes },
  { "second", fields.bytes },
  { "seed", fields.integer },
  { "blunders", COUNTS },
  { "ungraded", COUNTS },
  { "winner", fields.bytes },
  { "forfeit", fields.bytes },
  { "reason", fields.bytes },
  { "number", fields.count },
  { "round", fields.count },
}

return fields
