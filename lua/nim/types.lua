---@meta
-- luacheck: no unused
-- Annotations for what has no Lua source: the C objects, and the tables that users write.

---Names one move, by what it leaves: states of this game, or a position of any game.
---@class nim.To
---@field range fun(low: integer, high: integer) Heap games: to each heap from `low` to `high`.
---@field splits fun(m: integer) Heap games: to each pair of non-empty heaps that add up to `m`.
---@field unequal_splits fun(m: integer) The same, where the two heaps differ.
---@field line fun(...: integer) Tuple games: subtract each positive multiple of this vector.
---@field replace fun(i: integer, ...: integer) Tuple games: replace entry `i` by these entries.
---@field label fun(format: string, ...: any) Names the next move, as `string.format` would.
---@overload fun(...: any)

---What is known of a game, so that no search is needed.
---@class nim.Theory
---@field grundy (fun(...: any): integer?)? The nim-value of a state, or nil where it is not known.
---@field losing (fun(...: any): boolean?)? Whether a lone state is P, or nil where it is not known.
---@field reach (fun(to: nim.To, value: integer, ...: any): boolean?)? Names the moves to a value.
---@field explain (fun(...: any): string?)? A line about a state, for `explain`.
---@field proved (string|boolean)? A citation, for the grounds "cited". Else they are "assumed".
---@field period { preperiod: integer, period: integer, saltus: integer }? Of a heap game's values.
---@field unsigned boolean? Lets `grundy` use all 64 bits.
---@field misere nim.Theory? The same for misère play.
---@field fickle (fun(...: any): boolean)? In `misere`: the game is tame, and here 0 and 1 swap.

---@alias nim.Tickets number|integer[] How many there are in all, or in each book.

---@class nim.Options
---@field name string? Its name in text.
---@field description string? Its rule, in a line.
---@field show (fun(...: any): string)? A state as text.
---@field describe (fun(move: nim.Move): string)? A move as text.
---@field taken (fun(result: nim.Position, ...: any): integer?)|boolean? What a move takes.
---@field take (fun(count: integer, ...: any): ...)? The states that taking `count` would leave.
---@field start (fun(...: any): ...)? Turns the arguments of a call to the game into a state.
---@field normalise (fun(...: any): ...)? Checks or completes each state that a call makes.
---@field legal (fun(result: nim.Position, ...: any): boolean)? Checks a move without listing any.
---@field leaves nim.Game? The game of the positions that `legal` takes, if not this one.
---@field lottery (fun(...: any): nim.Tickets?, function?)? Draws a move without a list.
---@field unordered boolean? The order of a tuple's entries does not matter.
---@field simplify fun(to: nim.To, ...: any)? Calls `to` once, with states that play the same.
---@field theory nim.Theory?
---@field summable boolean? False when the state says whose turn it is.
---@field misere boolean? False when the rules hold in normal play only.
---@field result (fun(...: any): "N"|"P"|"D")? Who wins where no move is left.
---@field loopy boolean? States may repeat, and endless play is a draw.
---@field horizon (fun(...: any): boolean)? True where the search must stop.

---The nim-values of heaps 0 to `#values`.
---@class nim.Values
---@field [integer] integer The value of one heap.
---@operator len: integer
local Values = {}

---The largest value, and the first heap that has it.
---@return integer value
---@return integer heap
function Values:max() end

---How many heaps have each value, heap 0 included.
---@return table<integer, integer>
function Values:counts() end

---The values as a plain table, from index 0.
---@return table<integer, integer>
function Values:totable() end
