-- Reads the numbers and names that a Lua function mentions, from what `string.dump` makes of it.
-- The format is that of Lua 5.4's ldump.c, and the instructions are those of lopcodes.h.

---@class nim.Mentions
---@field numbers number[]
---@field strings table<string, boolean> Among them are the names of all fields that it uses.
---@field globals table<string, boolean> The names that it reads.
---@field changed table<string, boolean> The upvalues, globals and fields that it sets or fills.

-- The signature, the versions, a check, three sizes, two sample numbers, and the count of upvalues.
local HEADER_SIZE = 15 + string.packsize("jn") + 1

local NUMBER_FORMATS = { [3] = "j", [19] = "n" }
local IS_STRING = { [4] = true, [20] = true }

local LOADI, LOADF, GETUPVAL, SETUPVAL, GETTABUP, GETFIELD = 1, 2, 9, 10, 11, 14
local SETTABUP, SETTABLE, SETFIELD, ADDI, EQI, GEI, CALL = 15, 16, 18, 21, 61, 65, 68

-- Signed operands are stored with these added.
local LONG_EXCESS, SHORT_EXCESS = 65535, 127

local FILLS_ITS_ARGUMENT = { insert = true, rawset = true }

local Reader = {}
Reader.__index = Reader

---@param format string
---@return any
function Reader:unpack(format)
  local value
  value, self.place = string.unpack(format, self.dump, self.place)
  return value
end

---Seven bits a byte, highest first. The last byte has its top bit set.
---@return integer
function Reader:size()
  local size = 0
  repeat
    local byte = self:unpack("B")
    size = size << 7 | byte & 0x7f
  until byte >= 0x80
  return size
end

---@return string
function Reader:string()
  return self:unpack("c" .. math.max(0, self:size() - 1))
end

---A count, and that many items. The list starts at 0, as operands count.
---@param read_item fun(): any
---@return table<integer, any>
function Reader:list(read_item)
  local items = {}
  for index = 0, self:size() - 1 do
    items[index] = read_item()
  end
  return items
end

---@param mentions nim.Mentions
---@return number|string|nil
function Reader:constant(mentions)
  local tag = self:unpack("B")
  if IS_STRING[tag] then
    local text = self:string()
    mentions.strings[text] = true
    return text
  end
  local number = NUMBER_FORMATS[tag] and self:unpack(NUMBER_FORMATS[tag])
  mentions.numbers[#mentions.numbers + 1] = number
  return number
end

---@param code integer[]
---@param constants table<integer, any>
---@param upvalues table<integer, string> Empty if the function was stripped.
---@param mentions nim.Mentions
local function read_code(code, constants, upvalues, mentions)
  local names = {} -- What each register was last loaded from.
  for index = 0, #code do
    local word = code[index]
    local operation, a, b, c = word & 0x7f, word >> 7 & 0xff, word >> 16 & 0xff, word >> 24
    local number, loaded, changed = nil, nil, nil
    if operation == LOADI or operation == LOADF then
      number = (word >> 15) - LONG_EXCESS
    elseif operation == ADDI or (EQI <= operation and operation <= GEI) then
      number = (operation == ADDI and c or b) - SHORT_EXCESS
    elseif operation == GETUPVAL then
      loaded = upvalues[b]
    elseif operation == GETTABUP or operation == GETFIELD then
      loaded = constants[c]
    elseif operation == SETUPVAL then
      changed = upvalues[b]
    elseif operation == SETTABUP or operation == SETFIELD then
      changed = constants[b]
    elseif operation == SETTABLE then
      changed = names[a]
    elseif operation == CALL and FILLS_ITS_ARGUMENT[names[a]] then
      changed = names[a + 1]
    end
    if operation == GETTABUP and (upvalues[b] or "_ENV") == "_ENV" then
      mentions.globals[constants[c]] = true
    end
    if changed then
      mentions.changed[changed] = true
    end
    mentions.numbers[#mentions.numbers + 1], names[a] = number, loaded
  end
end

---One function, with those that are nested in it.
---@param mentions nim.Mentions
function Reader:prototype(mentions)
  self:string() -- Its source, its first and last line, and three bytes on its parameters and stack.
  self:size()
  self:size()
  self:unpack("c3")
  local code = self:list(function()
    return self:unpack("I4")
  end)
  local constants = self:list(function()
    return self:constant(mentions)
  end)
  self:unpack("c" .. 3 * self:size()) -- Where its upvalues are.
  for _ = 1, self:size() do
    self:prototype(mentions)
  end
  self:unpack("c" .. self:size()) -- Line numbers, relative and then absolute.
  for _ = 1, 2 * self:size() do
    self:size()
  end
  self:list(function() -- Local variables.
    return { self:string(), self:size(), self:size() }
  end)
  local upvalues = self:list(function()
    return self:string()
  end)
  read_code(code, constants, upvalues, mentions)
end

---@param subject function A C function mentions nothing.
---@return nim.Mentions
return function(subject)
  local mentions = { numbers = {}, strings = {}, globals = {}, changed = {} }
  if debug.getinfo(subject, "S").what ~= "C" then
    setmetatable({ dump = string.dump(subject), place = HEADER_SIZE + 1 }, Reader):prototype(
      mentions
    )
  end
  return mentions
end
