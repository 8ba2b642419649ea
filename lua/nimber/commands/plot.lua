local File = require "nimber.write.file"
local chart = require "nim.plot.chart"
local flags = require "nimber.flags"
local nim = require "nim"
local output = require "nimber.write.output"
local screen = require "nimber.write.screen"
local table_bounds = require "nimber.table_bounds"
local terminal = require "nimber.terminal"

local command = {
  summary = "Draw the nim-values of single heaps, or a map for two heaps.",
  examples = {
    "nimber plot --game grundy --upto 5000 --output grundy.svg",
    "nimber plot --game wythoff --upto 100",
    "nimber plot --heaps 2 --values --upto 63 --output nim.svg",
  },
}

---@param parser table
function command.declare(parser)
  flags.declare_game(parser)
  flags.declare_range(parser):count(1)
  parser:flag("--values", "For two heaps, shade every nim-value, not only the P-positions.")
  flags.option(
    parser,
    "--output FILE",
    "Write SVG here. (default: draw in the terminal)",
    flags.svg_path
  )
  flags.option(parser, "--title TEXT", "The title.")
  flags.declare_checkpoint(parser)
end

---@param options table
function command.run(options)
  local file <close> = options.output and File.claim(options.output)
  local game = flags.game(options)
  local range = table_bounds(game, flags.bounds(options), options.checkpoint)
  local bounds = { from = range.from, upto = range.upto, arity = range.arity }
  bounds.values, bounds.title, bounds.checkpoint = options.values, options.title, options.checkpoint
  if file then
    file:replace(nim.plot(game, bounds))
  else
    output.line(screen(chart.of(game, bounds), terminal.size(io.stdout)))
  end
end

return command
