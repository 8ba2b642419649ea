local SparseMatrix = require "nim.play.sparse_matrix"
local elimination_order = require "nim.play.elimination_order"
local stream = require "nim.play.stream"

-- By Gauss and Jordan, with no regard for zeros.
local function inverse_of(dense)
  local size = #dense
  for index, row in ipairs(dense) do
    for column = 1, size do
      row[size + column] = column == index and 1 or 0
    end
  end
  for index, pivot_row in ipairs(dense) do
    for _, row in ipairs(dense) do
      local share = (row[index] - (row == pivot_row and 1 or 0)) / pivot_row[index]
      for column = 1, 2 * size do
        row[column] = row[column] - share * pivot_row[column]
      end
    end
  end
  for index, row in ipairs(dense) do
    dense[index] = { table.unpack(row, size + 1) }
  end
  return dense
end

local function random_links(size, density, rng)
  local links = {}
  for one = 1, size do
    for other = one + 1, size do
      links[#links + 1] = rng() < density and { one = one, other = other } or nil
    end
  end
  return links
end

-- Gives the matrix random entries, and returns them in full.
local function fill(matrix, size, links, rng)
  local dense, diagonal = {}, {}
  for index = 1, size do
    dense[index], diagonal[index] = {}, 0.1 + rng()
    for column = 1, size do
      dense[index][column] = column == index and diagonal[index] or 0
    end
  end
  matrix:reset(diagonal)
  for _, link in ipairs(links) do
    local one, other, weight = link.one, link.other, 10 * rng()
    matrix:couple(one, other, weight)
    dense[one][one], dense[other][other] = dense[one][one] + weight, dense[other][other] + weight
    dense[one][other], dense[other][one] = -weight, -weight
  end
  return dense
end

local function entries_after_elimination(size, links)
  local entries = 0
  for _, columns in ipairs((select(2, elimination_order(size, links)))) do
    entries = entries + #columns
  end
  return entries
end

describe("a sparse matrix", function()
  it("agrees with a full inversion at any density, when used again too", function()
    local rng = stream.new(1)
    for size = 1, 24 do
      local links = random_links(size, size % 4 == 0 and 1 or rng() ^ 2, rng)
      local matrix = SparseMatrix.new(size, links)
      for _ = 1, 2 do
        local inverse, chosen, unit = inverse_of(fill(matrix, size, links, rng)), rng(size), {}
        for index = 1, size do
          unit[index] = index == chosen and 1 or 0
        end
        matrix:factorise()
        local solution, diagonal = matrix:solve(unit), matrix:inverse_diagonal()
        for index, row in ipairs(inverse) do
          assert(math.abs(row[chosen] - solution[index]) < 1e-10, "the solution differs")
          assert(math.abs(row[index] - diagonal[index]) < 1e-10, "the diagonal differs")
        end
      end
    end
  end)

  it("gains no entry from the trees of a gauntlet and a knockout", function()
    local star, tree = {}, {}
    for player = 2, 600 do
      star[player - 1] = { one = 1, other = player }
      tree[player - 1] = { one = player // 2, other = player }
    end
    assert.equal(599, entries_after_elimination(600, star))
    assert.equal(599, entries_after_elimination(600, tree))
  end)
end)
