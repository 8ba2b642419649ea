local failure = require "nimber.failure"
local game_makers = require "nimber.read.game_makers"
local flags = require "nimber.flags"
local json = require "nimber.write.json"
local nim = require "nim"
local output = require "nimber.write.output"
local style = require "nimber.write.style"
local text = require "nimber.write.text"

local NAME_WIDTH = 19

local command = { summary = "List the games and the families.", examples = { "nimber games" } }

command.declare = flags.declare_json

---@param options table
function command.run(options)
  local entries = {}
  for _, name in ipairs(text.sorted_keys(nim.games)) do
    local game = nim.games[name]
    if not options.misere or failure.try(game.misere, game) then
      entries[#entries + 1] = { name = name, description = game.description }
    end
  end
  for _, name in ipairs(text.sorted_keys(game_makers)) do
    local family = game_makers[name]
    entries[#entries + 1] = { name = family.example, description = family.description }
  end
  for _, entry in ipairs(entries) do
    if options.json then
      output.line(json.encode(entry, { "name" }))
    else
      output.line(style.paint("bold", text.left(entry.name, NAME_WIDTH)) .. entry.description)
    end
  end
end

return command
