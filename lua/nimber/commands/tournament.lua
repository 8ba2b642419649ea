local File = require "nimber.write.file"
local csv = require "nimber.write.csv"
local failure = require "nimber.failure"
local flags = require "nimber.flags"
local json = require "nimber.write.json"
local nim = require "nim"
local numbers = require "nimber.read.numbers"
local output = require "nimber.write.output"
local script = require "nimber.read.script"
local text = require "nimber.write.text"

local COLUMNS = {
  "rank",
  "name",
  "games",
  "wins",
  "losses",
  "draws",
  "forfeits",
  "blunders",
  "ungraded",
  "conversion",
  "elo",
  "elo_low",
  "elo_high",
}

local command = {
  summary = "Run the tournament that a Lua file describes.",
  examples = { "nimber tournament league.lua --rounds 20 --plot ratings.svg" },
}

---@param parser table
function command.declare(parser)
  parser:argument("file", "A Lua file that returns the options of nim.tournament.")
  flags.declare_format(parser, { "text", "csv", "json" })
  flags.option(
    parser,
    "--plot FILE",
    "Draw the ratings and their intervals as SVG.",
    flags.svg_path
  )
  flags.option(parser, "--rounds N", "Instead of the file's.", numbers.positive)
  flags.option(parser, "--seed N", "Instead of the file's.", numbers.integer)
end

---Anything but a position is left for nim.tournament to refuse.
---@param start any
---@return any
local function misere_start(start)
  return nim.type(start) == "position" and not start:is_misere() and start:misere() or start
end

---@param starts any A list, or a function that draws one.
---@return any
local function misere_starts(starts)
  if type(starts) == "function" then
    return function(...)
      return misere_start(starts(...))
    end
  elseif not script.is_table(starts) then
    return misere_start(starts)
  end
  local list = {}
  for index, start in ipairs(starts) do
    list[index] = misere_start(start)
  end
  return list
end

---@param options table
---@return table result
local function hold(options)
  local plan = script.run(options.file, "the options of nim.tournament", script.is_table)
  if plan.standings and (options.rounds or options.seed or options.misere) then
    failure.raise(
      "%s plays the tournament itself; return its options, for flags to change",
      options.file
    )
  elseif plan.standings then
    return plan
  end
  plan.rounds, plan.seed = options.rounds or plan.rounds, options.seed or plan.seed
  plan.starts = options.misere and misere_starts(plan.starts) or plan.starts
  plan.records = plan.records or false
  return nim.tournament(plan)
end

---One table: the standings, and then a column of wins against each opponent.
---@param result table
local function write_csv(result)
  local header = table.move(COLUMNS, 1, #COLUMNS, 1, {})
  for _, opponent in ipairs(result.standings) do
    header[#header + 1] = "wins against " .. opponent.name
  end
  output.line(csv(header))
  for _, row in ipairs(result.standings) do
    local cells = {}
    for index, column in ipairs(COLUMNS) do
      cells[index] = row[column] or ""
    end
    for _, opponent in ipairs(result.standings) do
      local score = result.crosstable[row.name][opponent.name]
      cells[#cells + 1] = score and score.wins or ""
    end
    output.line(csv(cells))
  end
end

---JSON holds only UTF-8, in which two names could become one. Those get their bytes spelled out.
---@param standings table[]
---@return table<string, string>
local function json_names(standings)
  local uses, names = {}, {}
  for _, row in ipairs(standings) do
    local name = text.valid(row.name)
    uses[name] = (uses[name] or 0) + 1
  end
  for _, row in ipairs(standings) do
    local name = text.valid(row.name)
    if name ~= row.name and uses[name] > 1 then
      name = text.valid(row.name, "\\x%02X")
      while uses[name] do
        name = name .. "'"
      end
      uses[name] = 1
    end
    names[row.name] = name
  end
  return names
end

---@param result table
local function write_json(result)
  local names, crosstable = json_names(result.standings), {}
  for _, row in ipairs(result.standings) do
    local scores = {}
    for opponent, score in pairs(result.crosstable[row.name]) do
      scores[names[opponent]] = score
    end
    row.name = names[row.name]
    crosstable[row.name] = scores
  end
  local fields = { format = result.format, seed = result.seed, played = result.played }
  fields.standings, fields.crosstable = result.standings, crosstable
  output.line(json.encode(fields, COLUMNS))
end

---@param options table
function command.run(options)
  local plot <close> = options.plot and File.claim(options.plot)
  local result, format = hold(options), flags.format(options)
  if format == "csv" then
    write_csv(result)
  elseif format == "json" then
    write_json(result)
  else
    output.show(result)
  end
  if plot then
    plot:replace(nim.plot(result))
  end
end

return command
