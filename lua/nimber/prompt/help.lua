-- The text of help(topic).
local annotations = require "nimber.prompt.annotations"
local nearest = require "nimber.read.nearest"
local nim = require "nim"
local text = require "nimber.write.text"

local OVERVIEW = [[
Type Lua. The functions of nim and the games are in scope:
  position(3, 4, 5):winning_move()      kayles:period()      guess(half)

  help(guess), help "outcome"   a function, a method or a game
  help "Position"               a class: Position, Game, Move, Options, To, Theory, ...
  use "rule.lua"                run a file; a game that it returns becomes `game`
  reload                        run that file again, after an edit
  Tab completes, Ctrl-C cancels, and quit or Ctrl-D leaves.]]

local OWNERS = {
  ["nim.Position"] = "p:",
  ["nim.Game"] = "game:",
  ["nim.Values"] = "values:",
  ["nim.Job"] = "job:",
  ["nim.Graph"] = "graph:",
}

---@param comment string[]
---@param lines string[]
local function add_comment(comment, lines)
  for _, line in ipairs(comment) do
    local tag, rest = line:match "^@(%a+) ?(.*)"
    if tag == "param" or tag == "field" then
      lines[#lines + 1] = "    " .. rest:gsub(" ", ": ", 1)
    elseif tag == "return" then
      lines[#lines + 1] = "    returns " .. rest
    elseif not tag then
      lines[#lines + 1] = "  " .. line
    end
  end
end

---A function, and the fields of the tables of options that it takes.
---@param name string
---@param note nimber.Note
---@return string
local function describe(name, note)
  local lines = { note.parameters and ("%s(%s)"):format(name, note.parameters) or name }
  add_comment(note.comment, lines)
  for _, line in ipairs(note.comment) do
    local kind = line:match "^@param %S+ (nim%.%a+)"
    local class = not OWNERS[kind] and annotations.classes()[kind]
    if class then
      lines[#lines + 1] = kind
      add_comment(class.comment, lines)
    end
  end
  return table.concat(lines, "\n")
end

---@param name string
---@param class nimber.Class
---@return string
local function describe_class(name, class)
  local lines = { describe(name, class) }
  for _, member in ipairs(text.sorted_keys(class.members)) do
    local note = class.members[member]
    if note.parameters then
      lines[#lines + 1] = ("    %s(%s)  %s"):format(member, note.parameters, note.comment[1] or "")
    end
  end
  return table.concat(lines, "\n")
end

---@param game nim.Game
---@return string
local function describe_game(game)
  local format = '%s, a %s game\n  %s\n  Call it to make a position. help "Game" lists its methods.'
  return format:format(game, game.shape, game.description or "It has no description.")
end

---@alias nimber.Topic { name: string, value: any, note: nimber.Note?, class: nimber.Class? }

---All that has a name, with what wins a clash of names first.
---@return nimber.Topic[]
local function topics()
  local list, classes = {}, annotations.classes()
  local function add_values(prefix, holder, class)
    for _, name in ipairs(text.sorted_keys(holder)) do
      local note = class and class.members[name]
      list[#list + 1] = { name = prefix .. name, value = holder[name], note = note }
    end
  end
  local game = nim.games.nim
  local samples = { game(), game, game:values(0), nim.think(game()), nim.graphs.path(1) }
  add_values("nim.", nim, classes.nim)
  for _, sample in ipairs(samples) do
    local kind = debug.getmetatable(sample).__name
    for name, note in pairs(classes[kind].members) do
      local value = note.parameters and sample[name]
      list[#list + 1] = { name = OWNERS[kind] .. name, value = value, note = note }
    end
  end
  add_values("nim.games.", nim.games)
  add_values("nim.players.", nim.players, classes["nim.Players"])
  add_values("nim.graphs.", nim.graphs, classes["nim.Graphs"])
  add_values("nim.field.", nim.field)
  for name, note in pairs(classes["nim.To"].members) do
    list[#list + 1] = { name = "to." .. name, note = note }
  end
  for _, name in ipairs(text.sorted_keys(classes)) do
    list[#list + 1] = { name = name, class = classes[name] }
  end
  return list
end

---@param wanted string
---@return nimber.Topic
local function topic_named(wanted)
  local by_name = {}
  for _, topic in ipairs(topics()) do
    for _, name in ipairs { topic.name, topic.name:match "[%w_]+$" } do
      by_name[name] = by_name[name] or topic
    end
  end
  return by_name[wanted] or by_name[nearest(wanted, by_name, "topic", "help() gives an overview")]
end

---@param value any
---@return nimber.Topic
local function topic_of(value)
  local class = annotations.class_of(value)
  for _, topic in ipairs(topics()) do
    if
      rawequal(topic.value, value) or class and topic.class == class and nim.type(value) ~= "game"
    then
      return topic
    end
  end
  return { name = value == nim and "nim" or type(value), value = value }
end

---@param subject any A function, one of the module's objects, or the name of either.
---@return string
return function(subject)
  if subject == nil then
    return OVERVIEW
  end
  local topic = type(subject) == "string" and topic_named(subject) or topic_of(subject)
  local value = topic.value
  local own = type(value) == "function" and annotations.of_function(value)
  local note = own and #own.comment > 0 and own or topic.note or own
  if topic.class then
    return describe_class(topic.name, topic.class)
  elseif nim.type(value) == "game" then
    return describe_game(value)
  elseif topic.name:find "^nim" and type(value) == "table" then
    return topic.name .. " holds " .. table.concat(text.sorted_keys(value), ", ")
  end
  return note and describe(topic.name, note) or ("there is no help on this %s"):format(type(value))
end
