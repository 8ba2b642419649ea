-- Coin games in a row. Heap n is a head at place n, and heap 0 is no coin. Two heads at one place
-- are a tail. The values add up only in normal play, so these games have no misère form.
local arguments = require "nim.arguments"
local faces = require "nim.coins.faces"
local games = require "nim.game"
local places = require "nim.coins.places"

local coins = {}

---As in nim.Options.
---@class nim.CoinOptions
---@field name? string Its name in text.
---@field description? string Its rule, in a line.
---@field show? fun(n: integer): string A head as text.
---@field describe? fun(move: nim.Move): string A move as text.
---@field legal? fun(result: nim.Position, n: integer): boolean Checks a move without listing any.
---@field lottery? fun(n: integer): nim.Tickets?, function? Draws a move without a list.
---@field theory? nim.Theory

local OPTIONS = {
  name = "string",
  description = "string",
  show = "function",
  describe = "function",
  legal = "function",
  lottery = "function",
  theory = "table",
}

---The numbers with an odd count of binary ones, from index 0: 1, 2, 4, 7, 8, ... Unsigned.
---@param index integer
---@return integer
function coins.odious(index)
  local parity = index
  for _, shift in ipairs({ 32, 16, 8, 4, 2, 1 }) do
    parity = parity ~ (parity >> shift)
  end
  return (index << 1) | (~parity & 1)
end

---@param move nim.Move
---@return string
local function describe(move)
  return "turn " .. places.text("coin", places.turned_by(move))
end

---@param rule fun(to: nim.To, n: integer)
---@param given nim.CoinOptions?
---@param is_built_in boolean
---@return nim.Game
local function define(rule, given, is_built_in)
  arguments.typed(rule, "function", "the rule of nim.coin_game")
  local options = arguments.options(given, OPTIONS, "nim.coin_game")
  options.name, options.describe = options.name or "coins", options.describe or describe
  options.misere, options.taken = false, false
  local function rule_for_heads(to, n)
    if n > 0 then
      rule(to, n)
    end
  end
  local extras = { coins = "row", read_text = faces.of_row, users_rule = not is_built_in and rule }
  local theory = options.theory
  if not (theory and theory.grundy) or theory.reach then
    return games.define("heap", rule_for_heads, options, extras)
  end
  -- An assumed theory gets a `reach`. Without one, a long row has too many moves to try.
  options.theory = nil
  local bare = games.define("heap", rule_for_heads, options, extras)
  return require "nim.assume"(bare, theory, theory.proved)
end

---A game on a row of coins. The rule calls `to` with the other coins that turn with a head at n.
---@param rule fun(to: nim.To, n: integer)
---@param options nim.CoinOptions?
---@return nim.Game
function coins.coin_game(rule, options)
  return define(rule, options, false)
end

---One of the module's own.
---@param rule fun(to: nim.To, n: integer)
---@param allows fun(others: integer[], n: integer): boolean Of rising places left of `n`.
---@param options nim.CoinOptions
---@return nim.Game
function coins.built_in(rule, allows, options)
  function options.legal(result, n)
    local others = places.of_heads(result)
    -- A coin that was named twice has cancelled, and left two empty places.
    return (others[#others] or 0) < n and #result <= #others + 1 and allows(others, n)
  end
  return define(rule, options, true)
end

return coins
