-- The iterator of p:drawing_moves.
local core = require "nim.core"
local definitions = require "nim.definition"
local settings = require "nim.settings"

-- With a smaller entry, all moves are tried sooner than the rule is read.
local HUGE_ENTRY = 1 << 12

---Whether it is sure that no play from a component is drawn. Only its moves may show that a user's
---game leads into one with draws, unless the rule is compiled, and so never leaves its game.
---@param position nim.Position
---@param index integer
---@return boolean
local function is_decisive(position, index)
  local definition, state = core.inspect(position, index)
  if core.may_draw(definition.handle) or definition.options.horizon then
    return false
  elseif
    definition.is_built_in or not (definitions.has_numbers(definition) and settings.compiles())
  then
    return definition.is_built_in
  end
  local entries = type(state) == "table" and state or { state }
  return math.max(0, table.unpack(entries)) >= HUGE_ENTRY
    and require("nim.compile.legal").is_decided(position, index)
end

---@param position nim.Position
---@return boolean
local function may_draw(position)
  for index = 1, #position do
    if not is_decisive(position, index) then
      return position:outcome() ~= "P"
    end
  end
  return false
end

---@param position nim.Position
---@param next_move fun(): nim.Move?
---@return fun(): nim.Move?
return function(position, next_move)
  local has_any, in_hand = nil, nil -- An error leaves the move in hand for the next call.
  local function find_next()
    if has_any == nil then
      has_any = may_draw(position)
    end
    while has_any do
      in_hand = in_hand or next_move()
      local move = in_hand
      local is_draw = move and position:play(move):outcome() == "D"
      in_hand = nil
      if is_draw or not move then
        return move
      end
    end
    return nil
  end
  return function()
    return core.within_budget(find_next)
  end
end
