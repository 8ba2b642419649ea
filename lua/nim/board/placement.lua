-- nim.placement
local games = require "nim.game"
local pieces = require "nim.board.pieces"
local placing_game = require "nim.board.game"

---@param figures nim.Figure[]
---@return string
local function key_of(figures)
  local keys = {}
  for index, figure in ipairs(figures) do
    keys[index] = figure.key
  end
  return table.concat(keys, "; ")
end

local DOMINOES = key_of(pieces.read({ "xx" }))

---The game of placing these pieces, turned any way, on a board.
---@param drawings string[] Rows with "|" between them, where "x" is a cell of the piece.
---@return nim.Game
return function(drawings)
  local figures = pieces.read(drawings)
  local key = key_of(figures)
  if key == DOMINOES then
    return require("nim").games.cram
  end
  return games.shared("placement " .. key, { table.unpack(drawings) }, function()
    local description = ("Place a piece on free cells: %s."):format(table.concat(drawings, " or "))
    return placing_game(figures, { name = "placement", description = description })
  end)
end
