-- From a formula for one heap to a formula for several, by the theorem of Sprague and Grundy.
local notation = require "nim.formula.notation"

---@param single nim.FindingDetails
---@param bounds nim.CheckedBounds
---@return nim.FindingDetails
return function(single, bounds)
  local terms = {}
  for index, name in ipairs(notation.names(bounds.arity)) do
    terms[index] = ("G(%s)"):format(name)
  end
  local format = "%s = %s, where for one heap %s"
  local formula = { parameters = single.formula.parameters }
  formula.text =
    format:format(notation.grundy(bounds.arity), table.concat(terms, " xor "), single.formula.text)
  function formula.answer(...)
    local total = 0
    for _, heap in ipairs({ ... }) do
      local value = single.formula.answer(heap)
      if not value then
        return nil
      end
      total = total ~ value
    end
    return total
  end
  local checked = math.min(single.checked, bounds.upto or single.checked)
  local details = {
    formula = formula,
    single = single,
    arity = bounds.arity,
    sorted = bounds.sorted,
    checked = checked,
  }
  return setmetatable(details, { __index = single })
end
