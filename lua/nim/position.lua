-- The methods and operators of positions.
local arguments = require "nim.arguments"
local core = require "nim.core"
local lottery = require "nim.lottery"
local moves = require "nim.move"
local text = require "nim.text"

---An immutable list of independent components, under normal or misère play.
---@class nim.Position
---@field [integer] nim.Position One component.
---@operator add(nim.Position): nim.Position
---@operator len: integer
local Position = {}

---"N" if the player to move wins, "P" if that player loses, "D" for a draw.
---@return "N"|"P"|"D"
function Position:outcome()
  return (core.outcome(self))
end

---The weakest thing that the outcome rests on.
---@return nim.Grounds
function Position:grounds()
  return (core.unpack_grounds((select(2, core.outcome(self)))))
end

---The nim-value; under misère play, the misère Grundy value.
---@return integer
function Position:grundy()
  return core.grundy(self)
end

---A move that wins, or nil. Following such moves always ends the game.
---@return nim.Move?
function Position:winning_move()
  return core.winning_move(self)
end

---With `repeats`, a move comes as often as the rule names it, and else once.
---@alias nim.MoveOptions { repeats: boolean? }

---@param position nim.Position
---@param only_winning boolean
---@param options nim.MoveOptions?
---@param owner string
---@return fun(): nim.Move?
local function iterate(position, only_winning, options, owner)
  local repeats = options ~= nil
    and arguments.options(options, { repeats = "boolean" }, owner).repeats
  local iterator = core.new_iterator(position, only_winning, nil, nil, repeats)
  if repeats and only_winning then
    return require "nim.repeats"(position)
  end
  return function()
    return core.next_move(iterator)
  end
end

---A lazy iterator over the moves that win.
---@param options nim.MoveOptions?
---@return fun(): nim.Move?
function Position:winning_moves(options)
  return iterate(self, true, options, "p:winning_moves")
end

---A lazy iterator over all moves, by default each once.
---@param options nim.MoveOptions?
---@return fun(): nim.Move?
function Position:moves(options)
  return iterate(self, false, options, "p:moves")
end

---A lazy iterator over the moves that lead to a draw.
---@param options nim.MoveOptions?
---@return fun(): nim.Move?
function Position:drawing_moves(options)
  return require "nim.drawing_moves"(self, iterate(self, false, options, "p:drawing_moves"))
end

---A move drawn uniformly, or nil when there is none.
---@param rng (fun(m: integer, n: integer): integer)? By default `math.random`.
---@return nim.Move?
function Position:random_move(rng)
  if rng ~= nil and type(rng) ~= "function" and not (debug.getmetatable(rng) or {}).__call then
    arguments.fail("rng must be a function like math.random, got %s", type(rng))
  end
  return lottery(self, rng or math.random)
end

---The position after a move. It may be text, as it prints or as a person types it. An illegal
---move is an error.
---@param move nim.AnyMove
---@return nim.Position
function Position:play(move)
  return core.is_move(move) and core.play(self, move) or core.play(self, moves.checked(self, move))
end

---The position after taking `count` from a heap without splitting it.
---@param count integer
---@param index integer? Which heap. By default 1.
---@return nim.Position
function Position:take(count, index)
  count = arguments.natural(count, "the count to take")
  index = arguments.integer(index or 1, "the index of the heap")
  return core.play(self, moves.taking(self, count, index))
end

---Whether no move is left.
---@return boolean
function Position:is_over()
  return core.is_over(self)
end

---Moves to the end when the winner hurries and the loser stalls; nil in a draw.
---@return integer?
function Position:remoteness()
  return core.remoteness(self)
end

---The misère genus, such as "3^1.4.3.1", and whether the position is tame.
---@return string genus
---@return boolean tame
function Position:genus()
  return core.within_budget(function()
    local misere_values, is_tame = core.genus(self)
    local value = core.grundy(core.in_convention(self, false))
    return value .. "^" .. table.concat(misere_values, "."), is_tame
  end)
end

---Who wins and why: the components' values, the move, and what the answer rests on.
---@return string
function Position:explain()
  return core.within_budget(require "nim.explain", self)
end

---The positions that can follow, with their values and the moves between them, in Graphviz's DOT.
---@param depth integer? How many moves ahead. By default as many as show well.
---@return string
function Position:tree(depth)
  depth = depth and arguments.natural(depth, "the depth of p:tree")
  return core.within_budget(require "nim.plot.tree", self, depth)
end

---A fresh array of the components' states.
---@return any[] states Integers, arrays or strings.
function Position:states()
  return core.states(self)
end

---The state of a lone component.
---@return any state An integer, an array or a string.
function Position:state()
  local count = core.count_components(self)
  if count ~= 1 then
    arguments.fail("state needs one component, and the position has %d; use states", count)
  end
  return (select(2, core.inspect(self, 1)))
end

---The game of a component, in the position's convention.
---@param index integer? By default 1.
---@return nim.Game
function Position:game(index)
  local game = core.inspect(self, index or 1).game
  return core.is_misere(self) and game:misere() or game
end

---The position as its games' `simplify` sees it.
---@return nim.Position
function Position:simplify()
  return core.simplify(self)
end

---A string for use as a table key: equal exactly when the positions are.
---@return string
function Position:key()
  return core.key(self)
end

---The same position where the last mover loses.
---@return nim.Position
function Position:misere()
  return core.in_convention(self, true)
end

---Whether the last mover loses.
---@return boolean
function Position:is_misere()
  return core.is_misere(self)
end

local POSITION = core.position_metatable
POSITION.__add = core.add
POSITION.__eq = core.equal
POSITION.__len = core.count_components

function POSITION.__index(position, key)
  local method = Position[key]
  if method or type(key) ~= "number" then
    return method
  end
  return key >= 1 and key <= #position and key % 1 == 0 and core.component(position, key) or nil
end

function POSITION.__tostring(position)
  return (core.is_misere(position) and "misere " or "") .. text.components(position)
end

return Position
