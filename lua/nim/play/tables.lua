-- Standings and crosstables as aligned text.
local sorted_keys = require "nim.sorted_keys"

local tables = {}

local COUNTS = { "games", "wins", "losses", "draws", "forfeits", "blunders" }
local NAME_COLUMN = 2
local GAP = "  "

-- A control character in a name would break the rows, or steer the terminal.
local function printable(name)
  return (
    name:gsub("[\0-\31\127]", function(character)
      return ("\\%03d"):format(character:byte())
    end)
  )
end

local function width_of(text)
  return utf8.len(text) or #text
end

local function aligned(rows)
  local widths = {}
  for _, cells in ipairs(rows) do
    for column, cell in ipairs(cells) do
      cells[column] = tostring(cell)
      widths[column] = math.max(widths[column] or 0, width_of(cells[column]))
    end
  end
  local lines = {}
  for number, cells in ipairs(rows) do
    for column, cell in ipairs(cells) do
      local padding = (" "):rep(widths[column] - width_of(cell))
      cells[column] = column == NAME_COLUMN and cell .. padding or padding .. cell
    end
    lines[number] = table.concat(cells, GAP)
  end
  return lines
end

local function count_columns(standings)
  local columns = { table.unpack(COUNTS) }
  for _, row in ipairs(standings) do
    if row.ungraded > 0 then
      columns[#COUNTS + 1] = "ungraded"
    end
  end
  if standings[1].stage then
    table.insert(columns, 1, "stage")
  end
  return columns
end

local function append(list, ...)
  return table.move({ ... }, 1, select("#", ...), #list + 1, list)
end

-- Rounded down, so that 100% means every time.
local function conversion(row)
  return row.chances > 0 and 100 * row.converted // row.chances .. "%" or "-"
end

---@param standings nim.Standing[]
---@return string
function tables.standings(standings)
  local columns = count_columns(standings)
  local rows = { append({ "#", "player", table.unpack(columns) }, "converted", "elo", "95%") }
  for _, row in ipairs(standings) do
    local cells = { row.rank, printable(row.name) }
    for _, column in ipairs(columns) do
      append(cells, row[column])
    end
    local interval = ("%.0f to %.0f"):format(row.elo_low, row.elo_high)
    rows[#rows + 1] = append(cells, conversion(row), ("%.0f"):format(row.elo), interval)
  end
  return table.concat(aligned(rows), "\n")
end

local function score(tally)
  return tally.wins .. "-" .. tally.losses .. (tally.draws > 0 and "-" .. tally.draws or "")
end

-- For each rank: the ranks of its opponents in order, and its score against each of them.
local function scores_by_rank(crosstable, standings)
  local ranks, rows = {}, {}
  for rank, row in ipairs(standings) do
    ranks[row.name] = rank
  end
  for rank, row in ipairs(standings) do
    local cells = {}
    for name, tally in pairs(crosstable[row.name]) do
      cells[ranks[name]] = score(tally)
    end
    rows[rank] = { opponents = sorted_keys(cells), cells = cells }
  end
  return rows
end

-- The line of ranks, the line of a player who met nobody, and where each column ends in them.
local function lay_out(rows)
  local widths = {}
  for rank = 1, #rows do
    widths[rank] = #tostring(rank)
  end
  for _, row in ipairs(rows) do
    for rank, cell in pairs(row.cells) do
      widths[rank] = math.max(widths[rank], #cell)
    end
  end
  local ranks, dots, ends = {}, {}, {}
  for rank, width in ipairs(widths) do
    ranks[rank] = GAP .. (" "):rep(width - #tostring(rank)) .. rank
    dots[rank] = GAP .. (" "):rep(width - 1) .. "."
    ends[rank] = (ends[rank - 1] or 0) + #GAP + width
  end
  return table.concat(ranks), table.concat(dots), ends
end

---Most pairs of a large field never meet, so the scores are written over a line of dots.
---@param crosstable table<string, table<string, nim.Tally>>
---@param standings nim.Standing[]
---@return string
function tables.crosstable(crosstable, standings)
  local rows, labels = scores_by_rank(crosstable, standings), { { "#", "player" } }
  for rank, row in ipairs(standings) do
    labels[rank + 1] = { row.rank, printable(row.name) }
  end
  local lines, heading, dots, ends = aligned(labels), lay_out(rows)
  lines[1] = lines[1] .. heading
  for rank, row in ipairs(rows) do
    local pieces, written = { lines[rank + 1] }, 0
    for _, opponent in ipairs(row.opponents) do
      local cell = row.cells[opponent]
      pieces[#pieces + 1] = dots:sub(written + 1, ends[opponent] - #cell) .. cell
      written = ends[opponent]
    end
    lines[rank + 1] = table.concat(pieces) .. dots:sub(written + 1)
  end
  return table.concat(lines, "\n")
end

return tables
