-- nim.tartan: the product of two coin games. A state is the row and the column of a head. A move
-- turns the coins in the rows of a move of the first game and the columns of a move of the second.
local Factor = require "nim.coins.factor"
local arguments = require "nim.arguments"
local errors = require "nim.errors"
local faces = require "nim.coins.faces"
local field = require "nim.field"
local find_moves = require "nim.coins.tartan_reach"
local games = require "nim.game"
local places = require "nim.coins.places"
local text = require "nim.text"
local worth = require "nim.worth"

local DESCRIPTION = "Turn the coins in the rows of a move of %s and the columns of one of %s."
local MOST_COINS_LISTED = 9

---@param rows integer[]
---@param columns integer[]
---@return integer[][] ... The heads that are left, unless there are none: {} would be a state.
local function heads_after(rows, columns)
  if #rows * #columns > places.MOST_TURNED then
    local format = "turning %d rows by %d columns does not fit: a move leaves at most 2^22 heads"
    errors.raise("unsolved", format, #rows, #columns)
  end
  local heads = places.product(rows, columns)
  heads[#heads] = nil
  return table.unpack({ heads[1] and heads })
end

---@param result nim.Position
---@param head integer[]
---@return integer[][]
local function turned_cells(result, head)
  local cells = result:states()
  cells[#cells + 1] = head
  return cells
end

---@param move nim.Move
---@return string
local function describe(move)
  local rows, columns = places.spanned_by(turned_cells(move.to, move.from:state()))
  if #rows * #columns > MOST_COINS_LISTED then
    local format = "turn the coins in %s of %s"
    return format:format(places.text("column", columns), places.text("row", rows))
  end
  local names = {}
  for place, cell in ipairs(places.product(rows, columns)) do
    names[place] = ("(%d, %d)"):format(cell[1], cell[2])
  end
  return ("turn coin%s %s"):format(#names > 1 and "s" or "", text.list(names))
end

---@param ... integer
---@return integer row, integer column
local function checked_head(...)
  local row, column = ...
  if select("#", ...) ~= 2 or row < 0 or column < 0 then
    local format = "a head of a tartan game is its row and its column, counted from 1; got (%s)"
    arguments.fail(format, table.concat({ ... }, ", "))
  end
  return row, column
end

---@param to nim.To
---@param row nim.Factor
---@param column nim.Factor
local function name_moves(to, row, column)
  for row_move in row:moves() do
    local rows, has_any = places.turned_by(row_move), false
    for column_move in column:moves() do
      has_any = true
      to(heads_after(rows, places.turned_by(column_move)))
    end
    if not has_any then
      return
    end
  end
end

---@param result nim.Position
---@param row nim.Factor
---@param column nim.Factor
---@return boolean
local function is_legal(result, row, column)
  local cells = turned_cells(result, { row.place, column.place })
  local rows, columns = places.spanned_by(cells)
  local is_listed = {}
  for _, cell in ipairs(cells) do
    local key = table.concat(cell, " ")
    if is_listed[key] or #cell ~= 2 then
      return false
    end
    is_listed[key] = true
  end
  return #cells == #rows * #columns
    and math.min(rows[1], columns[1]) > 0
    and row:allows(rows)
    and column:allows(columns)
end

---@param row nim.Factor
---@param column nim.Factor
---@return string
local function explain(row, column)
  local format = "row %d has the value %s and column %d the value %s, and it is their nim-product"
  return format:format(
    row.place,
    worth.decimal(row:value()),
    column.place,
    worth.decimal(column:value())
  )
end

---@param first nim.Game
---@param second nim.Game
---@return nim.Game
local function define(first, second)
  local game
  local function sides(row, column)
    checked_head(row, column)
    return Factor.new(first, row), Factor.new(second, column)
  end
  local theory = { proved = "the Tartan Theorem (Berlekamp, Conway and Guy)", unsigned = true }
  function theory.grundy(...)
    local row, column = sides(...)
    return field.multiply(row:value(), column:value())
  end
  function theory.reach(to, value, ...)
    find_moves(function(rows, columns)
      to(heads_after(rows, columns))
    end, value, sides(...))
  end
  function theory.explain(...)
    return explain(sides(...))
  end
  local options = {
    name = ("tartan[%s, %s]"):format(first.name, second.name),
    description = DESCRIPTION:format(first.name, second.name),
    theory = theory,
    describe = describe,
    normalise = checked_head,
    misere = false,
  }
  function options.legal(result, ...)
    return is_legal(result, sides(...))
  end
  function options.lottery(...)
    local row, column = sides(...)
    local row_tickets, draw_rows = row:lottery()
    local column_tickets, draw_columns = column:lottery()
    return (row_tickets + 0.0) * column_tickets,
      function(rng)
        local rows, columns = draw_rows(rng), draw_columns(rng)
        return rows and columns and game(heads_after(rows, columns))
      end
  end
  game = games.built_in("tuple", function(to, row, column)
    name_moves(to, sides(row, column))
  end, options, { coins = "grid", read_text = faces.of_grid, factors = { first, second } })
  return game
end

---@param game any
---@param which string
---@return nim.Game
local function checked_factor(game, which)
  if not games.is_game(game) or games.definition(game).coins ~= "row" then
    local format =
      "the %s game of nim.tartan must be a row of coins, as nim.coin_game makes; got %s"
    arguments.fail(format, which, games.is_game(game) and game.name or type(game))
  end
  return game
end

---@type table<nim.Game, table<nim.Game, nim.Game>>
local made = setmetatable({}, { __mode = "k" })

---The product of two coin games, on a grid: the first chooses the rows, and the second the columns.
---@param first nim.Game
---@param second nim.Game
---@return nim.Game
return function(first, second)
  checked_factor(first, "first")
  checked_factor(second, "second")
  made[first] = made[first] or setmetatable({}, { __mode = "k" })
  made[first][second] = made[first][second] or define(first, second)
  return made[first][second]
end
