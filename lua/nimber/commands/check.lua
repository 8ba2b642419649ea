local claim = require "nimber.read.claim"
local failure = require "nimber.failure"
local flags = require "nimber.flags"
local json = require "nimber.write.json"
local nim = require "nim"
local output = require "nimber.write.output"

local command = {
  summary = "Test a formula against the rules, and give the smallest counterexample.",
  examples = {
    "nimber check --game bounded:3 --losing 'n % 4 == 0' --upto 1000",
    "nimber check --grundy 'a ~ b ~ c' --upto 15",
  },
}

---@param parser table
function command.declare(parser)
  flags.declare_game(parser)
  claim.declare(parser)
  flags.declare_bounds(parser):count(1)
  flags.declare_json(parser)
end

---@param options table
---@return integer?
function command.run(options)
  local game, bounds = flags.game(options), flags.bounds(options)
  local given = claim.read(options)
    or failure.raise "give the formula to test with --losing, --outcome, --grundy or --claim"
  bounds.arity = claim.arity(options, game)
  local holds, wrong = nim.check(game, given --[[@as table]], bounds)
  if options.json then
    local fields = { holds = holds, checked = options.upto }
    if wrong then
      fields = { holds = holds, args = wrong.args, claimed = wrong.claimed, actual = wrong.actual }
    end
    output.line(json.encode(fields, { "holds", "args", "claimed" }))
  else
    output.show(wrong or ("the claim holds, checked up to %d"):format(options.upto))
  end
  return not holds and failure.NEGATIVE or nil
end

return command
