-- From a formula for one heap to a formula for several, by the theorem of Sprague and Grundy.
local arithmetic = require "nim.formula.nodes.arithmetic"
local compound = require "nim.formula.nodes.compound"
local formulas = require "nim.formula"

---@param single nim.FindingDetails
---@param bounds nim.CheckedBounds
---@return nim.FindingDetails
return function(single, bounds)
  local terms = {}
  for index, heap in ipairs(arithmetic.variables(bounds.arity)) do
    terms[index] = compound.application({ single.formula.tree, heap, name = "G" })
  end
  local fit = {
    tree = compound.with_definitions({ arithmetic.xor(terms) }),
    parameters = single.formula.parameters,
  }
  local checked = math.min(single.checked, bounds.upto or single.checked)
  local details = {
    formula = formulas.new(fit, { about = "grundy", arity = bounds.arity }),
    single = single,
    arity = bounds.arity,
    sorted = bounds.sorted,
    checked = checked,
  }
  return setmetatable(details, { __index = single })
end
