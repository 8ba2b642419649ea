---@meta
-- The automata of the core: csrc/automata/ builds them, and csrc/bind/automata/ binds them.

---The prover's automata and the checker's both have these methods. None changes an automaton.
---@class nim.AnyAutomaton
---@field join fun(self: any, connective: nim.Connective, other: any, operation: userdata?): any
---@field without fun(self: any, track: integer, operation: userdata?): any Drops it by "exists".
---@field renamed fun(self: any, tracks: table<integer, integer>): any They must stay in order.
---@field is_empty fun(self: any): boolean

---@alias nim.Connective "and"|"or"|"but"|"differ"

---The prover's kind. `least` and `count` take a low and a high bound for each of its tracks.
---@class nim.Automaton: nim.AnyAutomaton
---@field generalised fun(self: any, length: integer): nim.Automaton What is learnt from a sample.
---@field ignores_zeros fun(self: any): boolean Whether leading zeros make no difference.
---@field size fun(self: any): integer Its states.
---@field parts fun(self: any): integer[], integer[], boolean[] Its roots, nodes and accepts.
---@field least fun(self: any, tracks: integer[], lows: integer[], highs: integer[]): integer[]?
---@field count fun(self: any, tracks: table, lows: table, highs: table, modulus: integer?): string
