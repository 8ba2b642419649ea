-- Take-and-break games: subtraction sets, all-but sets and codes.
local arguments = require "nim.arguments"
local build = require "nim.codes.build"
local classics = require "nim.codes.classics"
local core = require "nim.core"
local games = require "nim.game"

local MEMBERS_SHOWN = 12

local codes = {}

---@type table<function, nim.Game>
local games_by_predicate = setmetatable({}, { __mode = "k" })

---The members of a user's list: ascending, each once.
---@param list table
---@param owner string
---@return integer[]
local function read_amounts(list, owner)
  local amounts, seen = {}, {}
  local entries = 0
  for _ in pairs(list) do
    entries = entries + 1
  end
  for index = 1, entries do
    if list[index] == nil then
      arguments.fail("the set of %s must be a list, but it has no amount %d", owner, index)
    end
    local amount = arguments.positive(list[index], ("amount %d of %s"):format(index, owner))
    if not seen[amount] then
      seen[amount] = true
      amounts[#amounts + 1] = amount
    end
  end
  table.sort(amounts)
  return amounts
end

---@param kind "subtraction"|"all_but"
---@param list table
---@param description string A format for the text of the set.
---@return nim.Game
local function listed_game(kind, list, description)
  local amounts = read_amounts(list, "nim." .. kind)
  return games.shared(kind .. " " .. table.concat(amounts, " "), amounts, function()
    local shown = table.concat(amounts, ", ", 1, math.min(#amounts, MEMBERS_SHOWN))
    local set = ("{%s%s}"):format(shown, #amounts > MEMBERS_SHOWN and ", ..." or "")
    local source = { amounts = amounts, all_but = kind == "all_but" }
    return build.game(source, kind .. set, description:format(set))
  end)
end

---@param predicate fun(amount: integer): any
---@return nim.Game
local function predicate_game(predicate)
  local function next_member(first, last)
    for amount = first, last do
      if predicate(amount) then
        return amount
      end
    end
  end
  local description = "Take from one heap any amount that a function allows."
  return build.game(
    { next_member = next_member, predicate = predicate },
    "subtraction",
    description
  )
end

---The game in which a move takes from one heap an amount in a list, or one that a predicate allows.
---@param set integer[]|fun(amount: integer): boolean
---@return nim.Game
function codes.subtraction(set)
  arguments.typed(set, "table|function", "the set of nim.subtraction")
  if type(set) == "function" then
    games_by_predicate[set] = games_by_predicate[set] or predicate_game(set)
    return games_by_predicate[set]
  end
  return listed_game("subtraction", set, "Take from one heap any amount in %s.")
end

---The game in which a move takes from one heap any amount that is not in a list.
---@param set integer[]
---@return nim.Game
function codes.all_but(set)
  arguments.typed(set, "table", "the set of nim.all_but")
  return listed_game("all_but", set, "Take from one heap any amount that is not in %s.")
end

---The take-and-break game of a code, such as "0.77", "0.3F", "0.[3]" or "4!.0".
---@param code string
---@return nim.Game
function codes.octal(code)
  arguments.typed(code, "string", 'the code of nim.octal, such as "0.77",')
  local spelling = core.heap_table({ code = code }):spelling()
  return games.shared("octal " .. spelling, spelling, function()
    local classic = classics[spelling] or {}
    local name = classic.name or ('octal("%s")'):format(spelling)
    local description = classic.description or ("The take-and-break game %s."):format(spelling)
    return build.game({ code = spelling }, name, description)
  end)
end

return codes
