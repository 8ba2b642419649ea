-- A formula: a tree, the text and the answers that come from it, and what helps to find moves.
local notation = require "nim.formula.notation"
local oversized = require "nim.formula.oversized"
local tree = require "nim.formula.tree"

local formulas = {}

---What a kind of formula makes of a sample.
---@class nim.Fit
---@field tree nim.Node
---@field parameters integer How many numbers were fitted.
---@field previous (fun(answer: nim.Answer, n: integer): integer|false|nil)? With one argument: the
---last point up to `n` that has this answer. It gives nil for none, and false if it cannot tell.
---@field targets (fun(answer: nim.Answer, point: integer[]): table<string, integer[]>)? With more:
---points that may have this answer and may be one move away, each under the name of its recipe.
---@field is_about_changes boolean? Only where the answer changes is it put to the test.
---@field irregular integer[]? The heights at which the tree just lists the answers, rising.
---@field period integer?
---@field preperiod integer?
---@field tame_value (fun(heap: integer): integer)? Sums of such heaps play like misère Nim.

---@class nim.Formula: nim.Fit
---@field text string
---@field answer fun(...: integer): nim.Answer?

---The value of a tree as a function of its arguments. A result past 2^63 - 1 is an error.
---@param root nim.Node
---@param arity integer? One or two arguments are passed faster if it is given.
---@return fun(...: integer): any
function formulas.answer_of(root, arity)
  local evaluate, point = tree.compile(root), {}
  if arity and arity <= 2 then
    return function(first, second)
      point[1], point[2] = first, arity == 2 and second or nil
      local value = evaluate(point)
      return type(value) == "table" and oversized.narrow(value) or value
    end
  end
  return function(...)
    return oversized.narrow((evaluate({ ... })))
  end
end

---A fit that is like another but for these fields.
---@param fit nim.Fit
---@param changes table
---@return nim.Fit
function formulas.amended(fit, changes)
  return setmetatable(changes, { __index = fit })
end

---@param fit nim.Fit
---@param subject { about: "losing"|"grundy", arity: integer, has_draws: boolean? }
---@return nim.Formula
function formulas.new(fit, subject)
  local text = tree.statement(fit.tree, {
    about = subject.about,
    variables = notation.names(subject.arity),
    name = "G",
    not_losing = subject.has_draws and "not P" or "N",
  })
  local own = { text = text, answer = formulas.answer_of(fit.tree, subject.arity) }
  return formulas.amended(fit, own) --[[@as nim.Formula]]
end

return formulas
