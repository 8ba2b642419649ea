-- A symmetric, positive definite matrix that is mostly zeros, solved by Gaussian elimination.
-- The work is linear where the entries form a tree, and cubic where there are no zeros.
local elimination_order = require "nim.play.elimination_order"

---A row holds its entries in the columns that are eliminated after it.
---@class nim.SparseRow
---@field index integer
---@field turn integer Its place in the order of elimination.
---@field diagonal number
---@field columns integer[] In the order of elimination.
---@field entries table<integer, number> By column.
---@field shares number[] Once factorised: each entry over the diagonal, as `columns` lists them.

---@class nim.SparseMatrix
---@field private rows nim.SparseRow[]
---@field private turns nim.SparseRow[] The rows in the order of elimination.
local SparseMatrix = {}
SparseMatrix.__index = SparseMatrix

---@param size integer
---@param links { one: integer, other: integer }[] The entries off the diagonal that may be set.
---@return nim.SparseMatrix
function SparseMatrix.new(size, links)
  local order, columns = elimination_order(size, links)
  local rows, turns = {}, {}
  for turn, index in ipairs(order) do
    rows[index] =
      { index = index, turn = turn, columns = columns[index], entries = {}, shares = {} }
    turns[turn] = rows[index]
  end
  local function is_earlier(one, other)
    return rows[one].turn < rows[other].turn
  end
  for _, row in ipairs(rows) do
    table.sort(row.columns, is_earlier)
  end
  return setmetatable({ rows = rows, turns = turns }, SparseMatrix)
end

---Starts afresh, with zeros off the diagonal.
---@param diagonal number[]
function SparseMatrix:reset(diagonal)
  for index, row in ipairs(self.rows) do
    row.diagonal = diagonal[index]
    local columns, entries = row.columns, row.entries
    for place = 1, #columns do
      entries[columns[place]] = 0.0
    end
  end
end

---Adds a weight to the diagonal of two linked rows, and subtracts it from their link.
---@param one integer
---@param other integer
---@param weight number
function SparseMatrix:couple(one, other, weight)
  local early, late = self.rows[one], self.rows[other]
  if early.turn > late.turn then
    early, late = late, early
  end
  early.diagonal, late.diagonal = early.diagonal + weight, late.diagonal + weight
  early.entries[late.index] = early.entries[late.index] - weight
end

---Subtracts each row from the later ones. `solve` and `inverse_diagonal` need this first.
function SparseMatrix:factorise()
  for _, row in ipairs(self.turns) do
    local columns, shares = row.columns, row.shares
    for place, column in ipairs(columns) do
      shares[place] = row.entries[column] / row.diagonal
    end
    for place, column in ipairs(columns) do
      local later, entry = self.rows[column], row.entries[column]
      local entries = later.entries
      later.diagonal = later.diagonal - entry * shares[place]
      for further = place + 1, #columns do
        local target = columns[further]
        entries[target] = entries[target] - entry * shares[further]
      end
    end
  end
end

---The inverse of the matrix, times a vector.
---@param vector number[]
---@return number[]
function SparseMatrix:solve(vector)
  local solution = table.move(vector, 1, #vector, 1, {})
  for _, row in ipairs(self.turns) do
    local columns, shares, own = row.columns, row.shares, solution[row.index]
    for place = 1, #columns do
      solution[columns[place]] = solution[columns[place]] - shares[place] * own
    end
  end
  for turn = #self.turns, 1, -1 do
    local row = self.turns[turn]
    local columns, shares, own = row.columns, row.shares, solution[row.index] / row.diagonal
    for place = 1, #columns do
      own = own - shares[place] * solution[columns[place]]
    end
    solution[row.index] = own
  end
  return solution
end

---By Takahashi's equations, which need the inverse only where the factorised matrix has entries.
---@return number[]
function SparseMatrix:inverse_diagonal()
  local diagonal, inverse = {}, {}
  for turn = #self.turns, 1, -1 do
    local row = self.turns[turn]
    local columns, shares, sums = row.columns, row.shares, {}
    for place, column in ipairs(columns) do
      sums[place] = diagonal[column] * shares[place]
    end
    local own, entries = 1 / row.diagonal, {}
    for place, column in ipairs(columns) do
      local later, share, sum = inverse[column], shares[place], sums[place]
      for further = place + 1, #columns do
        local entry = later[columns[further]]
        sum = sum + entry * shares[further]
        sums[further] = sums[further] + entry * share
      end
      entries[column], own = -sum, own + share * sum
    end
    diagonal[row.index], inverse[row.index] = own, entries
  end
  return diagonal
end

return SparseMatrix
