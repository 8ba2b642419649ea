local File = require "nimber.write.file"
local chart = require "nimber.plot.chart"
local flags = require "nimber.flags"
local output = require "nimber.write.output"
local picture = require "nimber.plot.picture"
local screen = require "nimber.plot.screen"
local tabulate = require "nimber.tabulate"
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
  local bounds = tabulate.bounds(game, flags.bounds(options), options.checkpoint)
  local shown = bounds.arity == 2 and chart.map(game, bounds, options.values)
    or chart.scatter(game, bounds, options.checkpoint)
  shown.title = options.title or shown.title
  if file then
    file:replace(picture(shown))
  else
    output.line(screen(shown, terminal.size(io.stdout)))
  end
end

return command
