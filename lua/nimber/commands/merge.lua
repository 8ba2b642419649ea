local File = require "nimber.write.file"
local failure = require "nimber.failure"
local family = require "nimber.sweep.family"
local flags = require "nimber.flags"
local lines = require "nimber.read.lines"
local output = require "nimber.write.output"
local results = require "nimber.sweep.results"
local text = require "nimber.write.text"

local NAMES_SHOWN = 10

local command = {
  summary = "Join the shards of a sweep, and report the games that are missing or doubled.",
  examples = { "nimber merge shard-*.jsonl --output all.jsonl" },
}

---@param parser table
function command.declare(parser)
  parser:argument("file", "The results of 'nimber sweep'."):args "+"
  flags.option(parser, "--output FILE", "Write the joined results here.")
end

---One result for each game, an answer rather than an error where there are both.
---@param paths string[]
---@return table<integer, nimber.Result> by_number
---@return string[] doubled
local function gather(paths)
  local by_number, doubled, first = {}, {}, nil
  for _, path in ipairs(paths) do
    local list = results.parse(lines.bytes(path), path)
    first = first or list[1]
    if first then
      results.check_sweep(list, first, path)
    end
    for _, result in ipairs(list) do
      local earlier = by_number[result.number]
      if earlier then
        doubled[#doubled + 1] = ("%s (again in %s)"):format(result.game, path)
      end
      by_number[result.number] = earlier and not earlier.error and earlier or result
    end
  end
  return by_number, doubled
end

---The names of the first few games that have no result. A Lua file is not run for its names.
---@param sweep nimber.Sweep
---@param by_number table<integer, nimber.Result>
---@return string[]
local function first_missing(sweep, by_number)
  local is_built_in, games = failure.try(family.built_in, sweep.family)
  local names = {}
  for number = 1, sweep.size do
    if #names == NAMES_SHOWN then
      break
    elseif not by_number[number] then
      names[#names + 1] = is_built_in and games.name_of(number) or "game " .. number
    end
  end
  return names
end

---@param count integer
---@param fault string
---@param names string[]
local function report(count, fault, names)
  if count > 0 then
    local shown = table.concat(names, "; ", 1, math.min(#names, NAMES_SHOWN))
    local more = count > NAMES_SHOWN and "; ..." or ""
    output.note(("%s %s: %s%s"):format(text.counted(count, "game"), fault, shown, more))
  end
end

---@param options table
---@return integer?
function command.run(options)
  local file <close> = options.output and File.claim(options.output)
  local by_number, doubled = gather(options.file)
  local merged, failed = {}, {}
  for _, result in pairs(by_number) do
    merged[#merged + 1] = result
  end
  table.sort(merged, function(a, b)
    return a.number < b.number
  end)
  local sweep = merged[1]
  if not sweep then
    failure.raise "the files hold no results"
  elseif options.misere and not sweep.misere then
    failure.raise "the files hold results of normal play, not of misère play"
  end
  for _, result in ipairs(merged) do
    failed[#failed + 1] = result.error and result.game
  end
  if file then
    file:replace(results.join(merged))
  else
    output.write(results.join(merged))
  end
  report(#failed, "ended in an error", failed)
  report(sweep.size - #merged, "missing", first_missing(sweep, by_number))
  report(#doubled, "doubled", doubled)
  return (#merged < sweep.size or #doubled > 0) and failure.NEGATIVE or nil
end

return command
