-- Cram: place a domino on two free cells that touch. A state is the board's rows with "|" between
-- them, where "." is a free cell and "#" a filled one.
local games = require "nim.game"
local nim = require "nim"
local regions = require "nim.games.regions"

local FREE = ("."):byte()
local LONGEST_BOARD = 1 << 18 -- Its bytes must fit Lua's stack.

---@param board string
---@return integer stride From a cell to the one below.
local function stride_of(board)
  return board:find("|", 1, true) or #board + 1
end

---@param board string
---@param cell integer
---@param other integer A later cell.
---@return string
local function covered(board, cell, other)
  return board:sub(1, cell - 1)
    .. "#"
    .. board:sub(cell + 1, other - 1)
    .. "#"
    .. board:sub(other + 1)
end

local function normalise(board)
  local stride, stray = stride_of(board), board:find("[^.#|]")
  if stray then
    error(("character %d of a board of cram must be '.', '#' or '|'"):format(stray), 0)
  elseif #board > LONGEST_BOARD then
    error("a board of cram is past the limit of 2^18 characters", 0)
  end
  for row in (board .. "|"):gmatch(".-|") do
    if #row ~= stride then
      error("the rows of a board of cram must be of one length", 0)
    end
  end
  return board
end

---On a board that a half turn leaves the same, a player can answer each domino with its image. That
---wins for the second player, or for the first when a domino in the middle is its own image.
---@param board string
---@return boolean? loses Nil where this does not decide.
---@return string? after The board with the middle domino.
local function by_symmetry(board)
  if board ~= board:reverse() then
    return nil
  end
  local stride = stride_of(board)
  local has_odd_width, has_odd_height = stride % 2 == 0, (#board + 1) // stride % 2 == 1
  local gap = (has_odd_width and 0 or 1) + (has_odd_height and 0 or stride)
  local middle = (#board + 1 - gap) // 2
  if gap > stride or board:byte(middle) ~= FREE then
    return true
  elseif gap > 0 then
    return false, covered(board, middle, middle + gap)
  end
end

local function rule(to, board)
  local stride, _, symmetric = stride_of(board), by_symmetry(board)
  if symmetric then
    to(symmetric) -- It wins, so it comes first.
  end
  for cell in board:gmatch("()%.") do
    if board:byte(cell + 1) == FREE then
      to(covered(board, cell, cell + 1))
    end
    if board:byte(cell + stride) == FREE then
      to(covered(board, cell, cell + stride))
    end
  end
end

return games.built_in("string", rule, {
  name = "cram",
  description = "Place a domino on two free cells that touch.",
  normalise = normalise,
  simplify = function(to, board)
    if board:find("^%.+$") then
      to(nim.games.dawsons_kayles(#board))
    else
      to(regions(board, stride_of(board)))
    end
  end,
  describe = function(move)
    local before, after, cells = move.from:state(), move.to:state(), {}
    local stride = stride_of(before)
    for cell in after:gmatch("()#") do
      if before:byte(cell) == FREE then
        cells[#cells + 1] = ("row %d, column %d"):format(cell // stride + 1, cell % stride)
      end
    end
    return ("cover %s and %s"):format(cells[1], cells[2])
  end,
  theory = {
    proved = "the strategy of answering each domino with its image under a half turn",
    grundy = function(board)
      return by_symmetry(board) and 0 or nil
    end,
    losing = function(board)
      return (by_symmetry(board))
    end,
    explain = function(board)
      local loses = by_symmetry(board)
      if loses ~= nil then
        local reason = loses and "no domino meets its own image"
          or "the middle domino is its own image"
        return "a half turn leaves the board the same, and " .. reason
      end
    end,
  },
})
