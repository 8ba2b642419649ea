-- Cram: place a domino on two free cells that touch. A state is the board's rows with "|" between
-- them, where "." is a free cell and "#" a filled one.
local games = require "nim.game"
local nim = require "nim"
local regions = require "nim.games.regions"

local FREE = ("."):byte()
local LONGEST_BOARD = 1 << 18 -- Its bytes must fit Lua's stack.
local SMALL_BOARD = 32 -- Its moves are listed sooner than a lottery is set up.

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

---The tickets follow the rule: the middle domino, if it comes first, and then every domino.
local function lottery(board)
  if #board <= SMALL_BOARD then
    return nil
  end
  local stride, _, symmetric = stride_of(board), by_symmetry(board)
  local cells, others = {}, {}
  for cell in board:gmatch("()%.") do
    if board:byte(cell + 1) == FREE then
      cells[#cells + 1], others[#cells + 1] = cell, cell + 1
    end
    if board:byte(cell + stride) == FREE then
      cells[#cells + 1], others[#cells + 1] = cell, cell + stride
    end
  end
  return { symmetric and 1 or 0, #cells }, function(book, ticket)
    if book == 1 then
      return symmetric
    end
    local after = covered(board, cells[ticket], others[ticket])
    return after ~= symmetric and after or nil
  end
end

---The cells that are free in one board, and filled in the other.
---@param before string
---@param after string
---@return integer[]
local function newly_filled(before, after)
  local cells = {}
  for place in after:gmatch("()#") do
    local cell = place --[[@as integer]]
    if before:byte(cell) == FREE then
      cells[#cells + 1] = cell
    end
  end
  return cells
end

local function legal(result, board)
  local cells = #result == 1 and newly_filled(board, result:state()) or {}
  local gap = #cells == 2 and cells[2] - cells[1]
  return (gap == 1 or gap == stride_of(board))
    and result:state() == covered(board, cells[1], cells[2])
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
  legal = legal,
  lottery = lottery,
  describe = function(move)
    local before = move.from:state()
    local stride, cells = stride_of(before), newly_filled(before, move.to:state())
    local names = {}
    for index, cell in ipairs(cells) do
      names[index] = ("row %d, column %d"):format(cell // stride + 1, cell % stride)
    end
    return ("cover %s and %s"):format(names[1], names[2])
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
