-- Ever longer runs of one outcome, as in games that multiply or divide. The heaps at which the
-- outcome changes follow a recurrence.
local formulas = require "nim.formula"
local recurrence = require "nim.guess.kinds.recurrence"
local sample = require "nim.guess.sample"
local sequences = require "nim.formula.nodes.sequences"

---A sample that is true where the outcome differs from that of the heap before.
---@param data nim.Sample
---@return nim.Sample
local function changes_of(data)
  local changes = sample.new(data, { from = data.from + 1 })
  for n = data.from + 1, data.upto do
    sample.add(changes, { n }, data.at[n] ~= data.at[n - 1])
  end
  return changes
end

---@param data nim.Sample
---@return nim.Fit?
local function fit(data)
  if data.arity > 1 or #data.points <= data.upto - data.from then
    return nil
  end
  local changing = recurrence.losing(changes_of(data))
  if not (changing and changing.tree.type == "member") then
    return nil
  end
  local root = sequences.runs({ changing.tree[2], from = data.from, opening = data.answers[1] })
  local answer_at = formulas.answer_of(root)
  local formula = { tree = root, parameters = changing.parameters + 1, is_about_changes = true }
  function formula.previous(answer, n)
    if answer_at(n) == answer then
      return n >= data.from and n or nil
    end
    local start = changing.previous(true, n)
    return start and start - 1
  end
  return formula
end

return { name = "runs", losing = fit }
