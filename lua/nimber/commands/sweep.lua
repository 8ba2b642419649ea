local File = require "nimber.write.file"
local failure = require "nimber.failure"
local family = require "nimber.sweep.family"
local flags = require "nimber.flags"
local json = require "nimber.write.json"
local output = require "nimber.write.output"
local progress = require "nimber.write.progress"
local results = require "nimber.sweep.results"
local terminal = require "nimber.terminal"
local text = require "nimber.write.text"

local DEFAULT_LIMIT = 10000

local command = {
  summary = "Look for the period of every game in a family.",
  examples = {
    "nimber sweep subtraction:4",
    "nimber sweep octal:2 --limit 1000 --shard 1/4 --output shard-1.jsonl",
  },
}

---@param parser table
function command.declare(parser)
  local families = "octal:DIGITS, subtraction:K (all sets within 1..K), or a Lua file that "
    .. "returns a list of games."
  parser:argument("family", families)
  local limit = ("The last heap of each game. (default: %d)"):format(DEFAULT_LIMIT)
  flags.declare_limit(parser, limit)
  flags.option(parser, "--output FILE", "Append the results here, and skip those already in it.")
  flags.option(parser, "--shard I/N", "Do the I-th of N shares of the games.", family.read_shard)
  parser:flag("--retry", "Try again the games that ended in an error.")
  flags.declare_json(parser):hidden(true)
end

---@param game nim.Game
---@param limit integer
---@return table
local function measure(game, limit)
  local found = game:period { limit = limit } or {}
  local largest, largest_at = game:values(math.min(found.checked or limit, limit)):max()
  return {
    preperiod = json.or_null(found.preperiod),
    period = json.or_null(found.period),
    saltus = json.or_null(found.saltus),
    proved = found.proved or false,
    checked = found.checked or limit,
    largest = largest,
    largest_at = largest_at,
  }
end

---@param games nimber.Family
---@param number integer
---@param sweep nimber.Sweep
---@return table
local function survey(games, number, sweep)
  local started = terminal.clock()
  local game
  local finished, result = failure.try(function()
    game = family.game(games, number, sweep.misere)
    return measure(game, sweep.limit)
  end)
  if game then
    game:forget()
  end
  if not finished then
    result = { period = json.null, proved = false, error = failure.for_command(result) }
  end
  result.game, result.number = games.name_of(number), number
  result.seconds = math.floor((terminal.clock() - started) * 1e4) / 1e4
  for name, value in pairs(sweep) do
    result[name] = value
  end
  return result
end

---The games that an earlier run has done. The file is left ready for appending.
---@param file nimber.File
---@param options table
---@param games nimber.Family
---@param sweep nimber.Sweep
---@return table<integer, boolean>
local function resume(file, options, games, sweep)
  local path = options.output
  local earlier, is_whole = results.parse(file:take_up(), path)
  results.check_sweep(earlier, sweep, path)
  local done, kept = {}, {}
  for _, result in ipairs(earlier) do
    if result.game ~= text.valid(games.name_of(result.number)) then
      local format = "%s has %s as game %d, so the list has changed; use another file"
      failure.raise(format, path, failure.quote(result.game), result.number)
    elseif not (options.retry and result.error) then
      done[result.number], kept[#kept + 1] = true, result
    end
  end
  if not is_whole or #kept < #earlier then
    file:replace(results.join(kept))
  end
  return done
end

---@param options table
function command.run(options)
  local games = family.read(options.family)
  local limit, misere = options.limit or DEFAULT_LIMIT, options.misere or false
  local sweep = { family = games.name, size = games.size, limit = limit, misere = misere }
  local file <close> = options.output and File.claim(options.output)
  local done = file and resume(file, options, games, sweep) or {}
  local members = family.shard(games, options.shard or { index = 1, count = 1 })
  local report, failed = progress.counter "games", 0
  for index, number in ipairs(members) do
    if not done[number] then
      report(index - 1, #members)
      local result = survey(games, number, sweep)
      failed = failed + (result.error and 1 or 0)
      if file then
        file:append(results.encode(result) .. "\n")
      else
        output.line(results.encode(result))
        output.flush()
      end
    end
  end
  if failed > 0 then
    output.note(text.counted(failed, "game") .. " ended in an error; see the field 'error'")
  end
end

return command
