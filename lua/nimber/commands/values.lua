local failure = require "nimber.failure"
local flags = require "nimber.flags"
local json = require "nimber.write.json"
local output = require "nimber.write.output"
local table_bounds = require "nimber.table_bounds"
local tabulate = require "nim.plot.tabulate"
local text = require "nimber.write.text"

local ROW_LENGTH = 10
local BLOCK_LENGTH = 4096

local command = {
  summary = "Print the nim-values of single heaps, or of pairs.",
  examples = {
    "nimber values --game kayles --upto 100",
    "nimber values --game 0.6 --upto 1e4 --format bfile --checkpoint officers.nim",
    "nimber values --game wythoff --upto 10",
  },
}

---@param parser table
function command.declare(parser)
  flags.declare_game(parser)
  flags.declare_range(parser):count(1)
  flags.declare_format(parser, { "table", "csv", "json", "bfile" })
  flags.declare_checkpoint(parser)
end

---Writes a text for each number of the range, in blocks, since there may be billions.
---@param bounds nim.CheckedBounds
---@param text_of fun(n: integer): string|integer
---@param separator string
local function write_each(bounds, text_of, separator)
  for first = bounds.from, bounds.upto, BLOCK_LENGTH do
    local block = {}
    for offset = 0, math.min(BLOCK_LENGTH - 1, bounds.upto - first) do
      block[offset + 1] = text_of(first + offset)
    end
    output.write(first > bounds.from and separator or "", table.concat(block, separator))
  end
end

---@param game nim.Game
---@param bounds nim.CheckedBounds
---@param text_of fun(n: integer): string|integer
local function write_json(game, bounds, text_of)
  local head = { game = game.name, misere = game.is_misere, from = bounds.from, upto = bounds.upto }
  output.write(json.encode(head, { "game" }):sub(1, -2), ',"values":[')
  write_each(bounds, text_of, ",")
  output.line "]}"
end

---Rows of numbers under a ruler, each after its label.
---@param rows { from: integer, upto: integer, step: integer }
---@param columns { from: integer, upto: integer }
---@param value_at fun(row: integer, column: integer): integer?
local function write_table(rows, columns, value_at)
  local largest = columns.upto
  for row = rows.from, rows.upto, rows.step do
    for column = columns.from, columns.upto do
      largest = math.max(largest, value_at(row, column) or 0)
    end
  end
  local width, label_width = #tostring(largest) + 1, #tostring(rows.upto)
  local function write_row(row)
    local cells = { text.right(row or "", label_width), " |" }
    for column = columns.from, columns.upto do
      cells[#cells + 1] = text.right(not row and column or value_at(row, column) or "", width)
    end
    output.line(table.concat(cells):match ".*%S")
  end
  write_row(nil)
  output.line(
    ("-"):rep(label_width + 1) .. "+" .. ("-"):rep(width * (columns.upto - columns.from + 1))
  )
  for row = rows.from, rows.upto, rows.step do
    write_row(row)
  end
end

---@param game nim.Game
---@param bounds nim.CheckedBounds
---@param options table
local function write_sequence(game, bounds, options)
  local values, format = tabulate.sequence(game, bounds, options.checkpoint), flags.format(options)
  if format == "json" then
    write_json(game, bounds, function(heap)
      return values[heap]
    end)
  elseif format == "table" then
    local first = bounds.from - bounds.from % ROW_LENGTH
    local rows = { from = first, upto = bounds.upto, step = ROW_LENGTH }
    write_table(rows, { from = 0, upto = ROW_LENGTH - 1 }, function(row, column)
      return row + column >= bounds.from and values[row + column] or nil
    end)
  else
    local line = format == "csv" and "%d,%d\n" or "%d %d\n"
    output.write(format == "csv" and "heap,value\n" or "")
    write_each(bounds, function(heap)
      return line:format(heap, values[heap])
    end, "")
  end
end

---@param game nim.Game
---@param bounds nim.CheckedBounds
---@param format string
local function write_pairs(game, bounds, format)
  if format == "bfile" then
    failure.raise "a b-file holds one sequence; use --format csv for pairs"
  end
  local value_at = tabulate.pairs(game, bounds)
  if format == "json" then
    write_json(game, bounds, function(a)
      local row = {}
      for b = bounds.from, bounds.upto do
        row[#row + 1] = value_at(a, b)
      end
      return "[" .. table.concat(row, ",") .. "]"
    end)
  elseif format == "table" then
    write_table({ from = bounds.from, upto = bounds.upto, step = 1 }, bounds, value_at)
  else
    output.line "a,b,value"
    for a = bounds.from, bounds.upto do
      write_each(bounds, function(b)
        return ("%d,%d,%d\n"):format(a, b, value_at(a, b))
      end, "")
    end
  end
end

---@param options table
function command.run(options)
  local game = flags.game(options)
  local bounds = table_bounds(game, flags.bounds(options), options.checkpoint)
  if bounds.arity == 1 then
    write_sequence(game, bounds, options)
  else
    write_pairs(game, bounds, flags.format(options))
  end
end

return command
