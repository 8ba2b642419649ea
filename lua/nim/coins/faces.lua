-- Coins as text: H for a head and T for a tail.
local arguments = require "nim.arguments"
local quote = require("nim.safe_text").quote

local faces = {}

---@param text string
---@return integer[] heads
local function heads_in(text)
  local heads, place = {}, 0
  for face in text:gmatch("[^%s,]") do
    place = place + 1
    if face == "H" or face == "h" then
      heads[#heads + 1] = place
    elseif face ~= "T" and face ~= "t" then
      local format = "coins are written as H for a head and T for a tail, but coin %d of %s is not"
      arguments.fail(format, place, quote(text))
    end
  end
  return heads
end

---A number in a string is a place, as it is a heap in other games.
---@param text string
---@return integer[]? heads
function faces.of_row(text)
  return not text:find("^%s*[-+]?%d") and heads_in(text) or nil
end

---The rows come from the first on, with | or / or a new line between them.
---@param text string
---@return integer[][] heads
function faces.of_grid(text)
  local heads, row = {}, 0
  for line in text:gmatch("[^|/\r\n]+") do
    row = row + (line:find("%S") and 1 or 0)
    for _, column in ipairs(heads_in(line)) do
      heads[#heads + 1] = { row, column }
    end
  end
  return heads
end

return faces
