-- A file that a command writes. It is claimed before the work, so that a mistake costs no time, and
-- a failed write leaves what it held.
local failure = require "nimber.failure"
local lines = require "nimber.read.lines"
local output = require "nimber.write.output"
local terminal = require "nimber.terminal"

-- EPERM, EACCES and EBUSY: the file may be written, though no other may take its place.
local CANNOT_BE_SWAPPED = { [1] = true, [13] = true, [16] = true }

---@class nimber.File
---@field private path string As the user gave it.
---@field private is_stream boolean A pipe or a device, which is only ever written through.
---@field private handles file*[] Each holds a lock; the last is the file as it is now.
local File = {}
File.__index = File

---Where symbolic links lead, or nil for an open descriptor such as /dev/stdout. The system has
---already refused links that go in a circle.
---@param path string
---@return string?
local function follow_links(path)
  if path:find "^/dev/fd/" or path:find "^/proc/[^/]+/fd/" then
    return nil
  end
  local link = terminal.read_link(path)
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
  local file = setmetatable({ path = path, is_stream = kind == "special", handles = {} }, File)
  local target = kind == "missing" and path ~= "" and follow_links(path)
  if target then
    output.checked(path, terminal.try_draft(target))
  else
    file:open()
  end
  return file
end

---Gets ready to append, and gives what the file holds already.
---@return string
function File:take_up()
  if #self.handles == 0 then
    self:open()
  end
  return self.is_stream and "" or lines.bytes(self.path)
end

---Adds text that a crash must not lose.
---@param content string
function File:append(content)
  local handle = self.handles[#self.handles]
  output.checked(self.path, handle:write(content))
  output.checked(self.path, handle:flush())
end

---Puts a new file in the place of the old in one step, where the folder allows that.
---@private
---@param content string
---@return boolean is_swapped
function File:swap(content)
  local target = follow_links(self.path)
  if not target then
    return false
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
