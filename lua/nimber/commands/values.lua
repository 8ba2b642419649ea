local csv_row = require "nimber.write.csv"
local failure = require "nimber.failure"
local flags = require "nimber.flags"
local json = require "nimber.write.json"
local nim = require "nim"
local output = require "nimber.write.output"
local points = require "nim.points"
local table_bounds = require "nimber.table_bounds"
local tabulate = require "nim.plot.tabulate"
local text = require "nimber.write.text"
local worth = require "nim.worth"
local write_worksheet = require "nimber.write.worksheet"

local ROW_LENGTH = 10
local BLOCK_LENGTH = 4096

local command = {
  summary = "Print the nim-values of single heaps, or of pairs.",
  examples = {
    "nimber values --game kayles --upto 100",
    "nimber values --game 0.6 --upto 1e4 --format bfile --checkpoint officers.nim",
    "nimber values --game wythoff --upto 10",
    "nimber values --game kayles --upto 5 --explain",
  },
}

---@param parser table
function command.declare(parser)
  flags.declare_game(parser)
  flags.declare_range(parser):count(1)
  flags.declare_format(parser, { "table", "csv", "json", "bfile" })
  flags.declare_checkpoint(parser)
  parser:flag("--explain", "Print a worksheet: each position's options, their values and the mex.")
end

---A finite value is a number, and an infinite one is its text.
---@alias nimber.ShownValue integer|string

---@param game nim.Game
---@param bounds nim.CheckedBounds
---@param make_table fun(): fun(...: integer): integer?
---@return (fun(...: integer): nimber.ShownValue?) value_at, boolean is_finite
local function solve(game, bounds, make_table)
  local is_finite, result, kind = nim.try(make_table)
  if is_finite then
    return result, true
  end
  local worth_at = kind == "unsolved" and tabulate.with_infinite(game, bounds) or error(result, 0)
  local values = {}
  for point in points.in_order(bounds) do
    local value = worth_at(table.unpack(point))
    values[table.concat(point, " ")] = type(value) == "table" and worth.text(value) or value
  end
  local function value_at(...)
    return values[table.concat({ ... }, " ")]
  end
  return value_at, false
end

---@param value nimber.ShownValue?
---@return string|integer
local function in_json(value)
  return type(value) == "string" and json.encode(value) or value or "null"
end

---@param value nimber.ShownValue?
---@return string|integer
local function in_csv(value)
  return type(value) == "string" and csv_row({ value }) or value or ""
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
---@param value_at fun(row: integer, column: integer): nimber.ShownValue?
local function write_table(rows, columns, value_at)
  local largest, widest = columns.upto, 0
  for row = rows.from, rows.upto, rows.step do
    for column = columns.from, columns.upto do
      local value = value_at(row, column) or 0
      if type(value) == "string" then
        widest = math.max(widest, text.width(value))
      else
        largest = math.max(largest, value)
      end
    end
  end
  local width, label_width = math.max(#tostring(largest), widest) + 1, #tostring(rows.upto)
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
  local format = flags.format(options)
  local value_at, is_finite = solve(game, bounds, function()
    local values = tabulate.sequence(game, bounds, options.checkpoint)
    return function(heap)
      return values[heap]
    end
  end)
  if format == "json" then
    write_json(game, bounds, function(heap)
      return in_json(value_at(heap))
    end)
  elseif format == "table" then
    local first = bounds.from - bounds.from % ROW_LENGTH
    local rows = { from = first, upto = bounds.upto, step = ROW_LENGTH }
    write_table(rows, { from = 0, upto = ROW_LENGTH - 1 }, function(row, column)
      return row + column >= bounds.from and value_at(row + column) or nil
    end)
  elseif format == "bfile" and not is_finite then
    failure.raise "a b-file holds integers, and some of these values are infinite; use --format csv"
  else
    local line = format == "csv" and "%d,%s\n" or "%d %s\n"
    output.write(format == "csv" and "heap,value\n" or "")
    write_each(bounds, function(heap)
      return line:format(heap, in_csv(value_at(heap)))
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
  local value_at = solve(game, bounds, function()
    return tabulate.pairs(game, bounds)
  end)
  if format == "json" then
    write_json(game, bounds, function(a)
      local row = {}
      for b = bounds.from, bounds.upto do
        row[#row + 1] = in_json(value_at(a, b))
      end
      return "[" .. table.concat(row, ",") .. "]"
    end)
  elseif format == "table" then
    write_table({ from = bounds.from, upto = bounds.upto, step = 1 }, bounds, value_at)
  else
    output.line "a,b,value"
    for a = bounds.from, bounds.upto do
      write_each(bounds, function(b)
        return ("%d,%d,%s\n"):format(a, b, in_csv(value_at(a, b)))
      end, "")
    end
  end
end

---@param options table
function command.run(options)
  local game = flags.game(options)
  local bounds = table_bounds(game, flags.bounds(options), options.checkpoint)
  if options.explain and (flags.format(options) ~= "table" or options.checkpoint) then
    failure.raise "--explain prints a worksheet, which has no other format and no checkpoint"
  elseif options.explain then
    write_worksheet(game, bounds)
  elseif bounds.arity == 1 then
    write_sequence(game, bounds, options)
  else
    write_pairs(game, bounds, flags.format(options))
  end
end

return command
