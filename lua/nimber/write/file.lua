-- A file that a command writes. It is claimed before the work, so that a mistake costs no time, and
-- a failed write leaves what it held.
local failure = require "nimber.failure"
local lines = require "nimber.read.lines"
local output = require "nimber.write.output"
local terminal = require "nimber.terminal"

-- EPERM, EACCES and EBUSY: the file may be written, though no other may take its place.
local CANNOT_BE_SWAPPED = { [1] = true, [13] = true, [16] = true }

-- These keep the order of what else the command prints.
local STANDARD_STREAMS = { [1] = io.stdout, [2] = io.stderr }

---@class nimber.File
---@field private path string As the user gave it.
---@field private is_stream boolean A pipe, a device or a descriptor, which is only added to.
---@field private standard file*? Standard output or error, where the path leads there.
---@field private handles file*[] Each holds a lock; the last is the file as it is now.
local File = {}
File.__index = File

---The number in a path such as /dev/fd/1, which names an open descriptor.
---@param path string
---@return number?
local function descriptor_of(path)
  local digits = path:match "^/dev/fd/(%d+)$" or path:match "^/proc/self/fd/(%d+)$"
  return digits and tonumber(digits)
end

---Where symbolic links lead. The system has already refused links that go in a circle.
---@param path string
---@return string
local function follow_links(path)
  local link = not descriptor_of(path) and terminal.read_link(path)
  if not link then
    return path
  end
  return follow_links(link:find "^/" and link or (path:match "^.*/" or "") .. link)
end

---@private
function File:open()
  local handle = output.checked(self.path, io.open(self.path, "ab"))
  self.handles[#self.handles + 1] = handle
  if not self.is_stream and not terminal.lock_file(handle) then
    failure.raise("another run is writing %s; wait for it, or use another file", self.path)
  end
end

---Makes sure that a file can be written, and that no other run is writing it.
---@param path string
---@return nimber.File
function File.claim(path)
  local kind = output.checked(path, terminal.file_kind(path))
  local target = follow_links(path)
  local descriptor = descriptor_of(target)
  local file = setmetatable({
    path = path,
    is_stream = kind == "special" or descriptor ~= nil,
    standard = STANDARD_STREAMS[descriptor],
    handles = {},
  }, File)
  if kind == "missing" and path ~= "" and not descriptor then
    output.checked(path, terminal.try_draft(target))
  elseif not file.standard then
    file:open()
  end
  return file
end

---Gets ready to append, and gives what the file holds already.
---@return string
function File:take_up()
  if terminal.file_kind(self.path) == "special" then
    return ""
  end
  if #self.handles == 0 or self.is_stream then
    self.is_stream, self.standard = false, nil -- A descriptor of a file is resumed like the file.
    self:open()
  end
  return lines.bytes(self.path)
end

---Adds text that a crash must not lose.
---@param content string
function File:append(content)
  local handle = self.standard or self.handles[#self.handles]
  output.checked(self.path, handle:write(content))
  output.checked(self.path, handle:flush())
end

---Puts a new file in the place of the old in one step, where the folder allows that.
---@private
---@param content string
---@return boolean is_swapped
function File:swap(content)
  local target = follow_links(self.path)
  if descriptor_of(target) then
    return false
  elseif #self.handles == 0 and terminal.file_kind(self.path) == "regular" then
    self:open() -- Another run made it since the claim, and may still be adding to it.
  end
  local is_swapped, reason, code = terminal.replace_file(target, content)
  if CANNOT_BE_SWAPPED[code] and #self.handles > 0 then
    return false
  end
  output.checked(self.path, is_swapped, reason, code)
  if #self.handles > 0 then
    self:open()
  end
  return true
end

---@param content string
function File:replace(content)
  if self.is_stream then
    self:append(content)
  elseif not self:swap(content) then
    output.checked(self.path, io.open(self.path, "wb")):close()
    self:append(content)
  end
end

function File:__close()
  for _, handle in ipairs(self.handles) do
    handle:close()
  end
end

return File
