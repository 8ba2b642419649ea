-- The game of placing pieces on the free cells of a board.
local boards = require "nim.board"
local core = require "nim.core"
local drawing = require "nim.board.drawing"
local games = require "nim.game"
local pieces = require "nim.board.pieces"
local text = require "nim.text"

local SMALL_BOARD = 32 -- Its moves are listed sooner than a lottery is set up.

---What is particular to one such game.
---@class nim.PlacingGame
---@field name string
---@field description string
---@field first_move (fun(board: string): string?)? What it leaves. The rule names it again later.
---@field equivalent (fun(board: string): nim.Position?)? A position of another game.
---@field theory nim.Theory?

---@param move nim.Move
---@return string
local function describe(move)
  local before, names = move.from:state(), {}
  local stride = boards.stride(before)
  for index, cell in ipairs(boards.newly_filled(before, move.to:state())) do
    names[index] = ("row %d, column %d"):format(cell // stride + 1, cell % stride)
  end
  if #names > 2 then
    return ("cover %s; and %s"):format(table.concat(names, "; ", 1, #names - 1), names[#names])
  end
  return "cover " .. text.list(names)
end

---@type nim.MoveReader
local function read_move(board, rows_and_columns)
  local cells = {}
  for place = 2, #rows_and_columns, 2 do
    cells[place // 2] = (rows_and_columns[place - 1] - 1) * boards.stride(board)
      + rows_and_columns[place]
  end
  return boards.covered(board, cells)
end

---The tickets follow the rule: the first move, if there is one, and then every fit.
---@param figures nim.Figure[]
---@param board string
---@param first string?
---@return integer[] books, function draw
local function lottery(figures, board, first)
  local fits = {}
  pieces.each_fit(figures, board, function(cells)
    fits[#fits + 1] = cells
  end)
  return { first and 1 or 0, #fits }, function(book, ticket)
    if book == 1 then
      return first
    end
    local after = boards.covered(board, fits[ticket])
    return after ~= first and after or nil
  end
end

---@param figures nim.Figure[]
---@return userdata
local function solver_of(figures)
  local numbers = {}
  for _, figure in ipairs(figures) do
    numbers[#numbers + 1] = #figure
    for _, cell in ipairs(figure) do
      table.move(cell, 1, 2, #numbers + 1, numbers)
    end
  end
  return core.board_solver(numbers)
end

---@param figures nim.Figure[]
---@param own nim.PlacingGame
---@return nim.Game
return function(figures, own)
  local function first_move(board)
    return own.first_move and own.first_move(board)
  end
  local function rule(to, board)
    local first = first_move(board)
    if first then
      to(first)
    end
    pieces.each_fit(figures, board, function(cells)
      to(boards.covered(board, cells))
    end)
  end
  local options = { name = own.name, description = own.description, theory = own.theory }
  options.describe = describe
  function options.start(...)
    if select("#", ...) == 2 and type((...)) == "number" then
      return boards.empty(..., select(2, ...), own.name)
    elseif type((...)) == "number" then
      error(("%s takes a board, or its numbers of rows and columns"):format(own.name), 0)
    end
    return ...
  end
  function options.normalise(board)
    return boards.checked(board, own.name)
  end
  function options.simplify(to, board)
    local equivalent, parts = own.equivalent and own.equivalent(board), {}
    for index, cells in ipairs(equivalent and {} or pieces.regions(figures, board)) do
      parts[index] = drawing(cells, boards.stride(board))
    end
    to(equivalent or parts)
  end
  function options.legal(result, board)
    local cells = #result == 1 and boards.newly_filled(board, result:state()) or {}
    return pieces.cover(figures, board, cells) and result:state() == boards.covered(board, cells)
  end
  function options.lottery(board)
    if #board > SMALL_BOARD then
      return lottery(figures, board, first_move(board))
    end
  end
  return games.built_in(
    "string",
    rule,
    options,
    { solver = solver_of(figures), read_move = read_move }
  )
end
