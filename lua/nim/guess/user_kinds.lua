-- A user's own kinds of formula: checked, and made to give trees as the built-in kinds do.
local arguments = require "nim.arguments"
local formulas = require "nim.formula"
local leaves = require "nim.formula.nodes.leaves"

---@param name string
---@param fit (fun(data: nim.Sample): any)?
---@return (fun(data: nim.Sample): nim.Fit?)?
local function giving_trees(name, fit)
  local what = ("a formula of kind '%s'"):format(name)
  local function fit_tree(data)
    local formula = assert(fit)(data)
    if not formula then
      return nil
    end
    arguments.typed(formula, "table", what)
    local leaf = leaves.opaque({
      text = arguments.typed(formula.text, "string", "the text of " .. what),
      answer = arguments.typed(formula.answer, "function", "the answer of " .. what),
    })
    arguments.natural(formula.parameters, "the number of parameters of " .. what)
    return formulas.amended(formula, { tree = leaf })
  end
  return fit and fit_tree
end

---@param kinds table
---@return nim.Kind[]
return function(kinds)
  local copies = {}
  for index, kind in ipairs(kinds) do
    local what = ("kind %d of nim.guess"):format(index)
    arguments.options(kind, { name = "string", losing = "function", grundy = "function" }, what)
    if not kind.name or not (kind.losing or kind.grundy) then
      arguments.fail("%s needs a name, and a function 'losing' or 'grundy'", what)
    end
    copies[index] = {
      name = kind.name,
      losing = giving_trees(kind.name, kind.losing),
      grundy = giving_trees(kind.name, kind.grundy),
    }
  end
  if #copies == 0 and next(kinds) then
    arguments.fail("option 'kinds' of nim.guess must be a list of kinds, such as { my_kind }")
  end
  return copies
end
