-- Files of a sweep's results: one JSON object a line.
local dkjson = require "dkjson"
local failure = require "nimber.failure"
local json = require "nimber.write.json"
local lines = require "nimber.read.lines"

local results = {}

---@class nimber.Sweep What all results of one sweep share.
---@field family string
---@field size integer
---@field limit integer
---@field misere boolean

---@class nimber.Result: nimber.Sweep
---@field game string
---@field number integer
---@field error string?
---@field line string The text that it was read from.

local OPENING = '{"game":'
local ORDER = { "game", "preperiod", "period", "saltus", "proved", "largest", "largest_at" }
local FIELDS = {
  game = "string",
  number = "integer",
  family = "string",
  size = "integer",
  limit = "integer",
  misere = "boolean",
}

---@param result table
---@return string
function results.encode(result)
  return json.encode(result, ORDER)
end

---@param line string
---@return nimber.Result?
local function decode(line)
  local is_read, result, after = failure.try(dkjson.decode, line)
  if not is_read or type(result) ~= "table" or line:find("%S", after) then
    return nil
  end
  for name, kind in pairs(FIELDS) do
    if (math.type(result[name]) or type(result[name])) ~= kind then
      return nil
    end
  end
  result.line = line
  return result.number >= 1 and result.number <= result.size and result or nil
end

---The results in the bytes of a file. A last line that a crash cut short is left out.
---@param bytes string
---@param name string
---@return nimber.Result[] results
---@return boolean is_whole Whether the file ends with a complete line.
function results.parse(bytes, name)
  local list, texts = {}, lines.split(bytes, name)
  local is_whole = bytes == "" or bytes:sub(-1) == "\n"
  for number, line in ipairs(texts) do
    local result = decode(line)
    local is_cut = not is_whole
      and number == #texts
      and line:sub(1, #OPENING) == OPENING:sub(1, #line)
    if not result and not is_cut and line:find "%S" then
      failure.raise("%s, line %d is not a result of a sweep: %s", name, number, failure.quote(line))
    end
    list[#list + 1] = result
  end
  return list, is_whole
end

---@param sweep nimber.Sweep
---@return string
local function describe(sweep)
  local convention = sweep.misere and "misère " or ""
  return ("%s%s (%d games) to heap %d"):format(convention, sweep.family, sweep.size, sweep.limit)
end

---Refuses results of another sweep.
---@param list nimber.Result[]
---@param sweep nimber.Sweep
---@param name string
function results.check_sweep(list, sweep, name)
  local expected = describe(sweep)
  for _, result in ipairs(list) do
    if describe(result) ~= expected then
      failure.raise("%s holds a sweep of %s, not of %s", name, describe(result), expected)
    end
  end
end

---The text of a file that holds these results.
---@param list nimber.Result[]
---@return string
function results.join(list)
  local texts = {}
  for index, result in ipairs(list) do
    texts[index] = result.line .. "\n"
  end
  return table.concat(texts)
end

return results
