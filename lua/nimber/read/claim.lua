-- A claim on the command line: a Lua expression, or a file.
local failure = require "nimber.failure"
local flags = require "nimber.flags"
local nim = require "nim"
local script = require "nimber.read.script"

local claim = {}

local VARIABLES = "local n = ...; local a, b, c, d, e, f = ...; return "

---@param parser table
function claim.declare(parser)
  local losing = "A Lua expression in n, or a, b, c, ..., that is true at the P-positions."
  parser:mutex(
    flags.option(parser, "--losing FORMULA", losing),
    flags.option(parser, "--grundy FORMULA", "One that gives the nim-value."),
    flags.option(parser, "--outcome FORMULA", 'One that gives "N", "P" or "D".'),
    flags.option(parser, "--claim FILE", "A Lua file that returns a claim for nim.check.")
  )
end

---The names that a formula may use. Those that exist are plain fields, so the prover can read them.
---@param flag string
---@return table
local function names_for(flag)
  local names = { nim = nim }
  for _, library in ipairs { _G, math } do
    for name, value in pairs(library) do
      names[name] = value
    end
  end
  return setmetatable(names, {
    __index = function(_, name)
      failure.raise("%s: unknown name '%s'; the heaps are n, or a, b, c, ...", flag, name)
    end,
  })
end

---@param source string?
---@param flag string
---@return function?
local function compile(source, flag)
  if not source then
    return nil
  end
  local formula, problem = load(VARIABLES .. source, "=" .. flag, "t", names_for(flag))
  if not formula then
    local reason = tostring(problem):gsub("^.-:%d+: ", "")
    failure.raise("%s: %s is not a Lua expression: %s", flag, failure.quote(source), reason)
  end
  return formula
end

---The number of heaps, if it is given. For a heap game, a formula that speaks of c is about three.
---@param options table
---@param game nim.Game
---@return integer?
function claim.arity(options, game)
  local heaps
  for letter in
    (options.losing or options.grundy or options.outcome or ""):gmatch "%f[%w_][a-f]%f[^%w_]"
  do
    heaps = math.max(heaps or 1, letter:byte() - ("a"):byte() + 1)
  end
  return options.heaps or game.shape == "heap" and heaps or nil
end

---@param options table
---@return table? claim Nil if none is given.
function claim.read(options)
  if options.claim then
    local expected = "{ losing = function } or { grundy = function }"
    return script.run(options.claim, expected, script.is_table)
  end
  local losing, grundy = compile(options.losing, "--losing"), compile(options.grundy, "--grundy")
  local outcome = compile(options.outcome, "--outcome")
  return (losing or grundy or outcome) and { losing = losing, grundy = grundy, outcome = outcome }
end

return claim
