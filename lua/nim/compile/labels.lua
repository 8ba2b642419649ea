-- to.label in a function that is being translated. For solving, the call is left out with all that
-- computes its arguments. For showing a move, each statement that names moves keeps its label.
local evaluate = require "nim.ir.evaluate"
local values = require "nim.compile.values"

local labels = {}

---How a string is computed, where labels are kept.
---@class nim.TextRecipe
---@field make fun(...: any): string
---@field pieces nim.Symbolics

---@class nim.KeptLabels
---@field cell integer It holds the label of the next move.
---@field recipes nim.TextRecipe[] The node of a computed string is its number here.

local HAS_NO_REGISTER = { JMP = true, EXTRAARG = true }

---@type nim.ValueKind
local LABEL = { sort = "function" }

---@param path nim.Path
---@param list nim.Symbolics
function LABEL.call(_, path, list)
  if path.labels then
    local kind = { sort = "label", born = path:new_cells(1), arguments = list }
    path.cells[path.labels.cell] = values.of_kind(path.graph, kind)
  end
end

---@param path nim.Path
---@return nim.Symbolic
function labels.function_value(path)
  path.has_labels = true
  return values.of_kind(path.graph, LABEL)
end

---The label of a move that is named here, if labels are kept.
---@param path nim.Path
---@return nim.Symbolic?
function labels.take(path)
  local cell = path.labels and path.labels.cell
  local label = cell and path.cells[cell]
  if cell and label then
    path.cells[cell] = nil
  end
  return label
end

---A string that is computed.
---@param path nim.Path
---@param make fun(...: any): string
---@param pieces nim.Symbolics
---@return nim.Symbolic
function labels.text(path, make, pieces)
  local recipes = path.labels and path.labels.recipes
  if recipes then
    recipes[#recipes + 1] = { make = make, pieces = pieces }
  end
  return values.of_kind(path.graph, values.TEXT, recipes and path.graph:constant(#recipes))
end

---For an instruction that has just loaded a register. If that begins a call of to.label which is to
---be left out, gives the instruction after the call. Arguments use only higher registers.
---@param path nim.Path
---@param frame nim.Frame
---@param register integer
---@return integer?
function labels.skip_call(path, frame, register)
  local value, prototype = path.cells[frame.base + register], frame.closure.prototype
  if path.labels or not (value and #value == 1 and value[1].kind == LABEL) then
    return nil
  end
  for pc = frame.pc + 1, prototype.size - 1 do
    local instruction = prototype.code[pc]
    if instruction.a == register and not HAS_NO_REGISTER[instruction.op] then
      if instruction.op ~= "CALL" and instruction.op ~= "TAILCALL" then
        return nil
      end
      frame:set_all(register, {}, instruction.op == "CALL" and instruction.c - 1 or -1)
      return pc + 1
    end
  end
  return nil
end

---What a translation's values are at one naming of a move.
---@class nim.LabelReading
---@field value_of fun(node: nim.ir.Node): any
---@field recipes nim.TextRecipe[]

---@param reading nim.LabelReading
---@param value nim.Symbolic
---@return nim.Case?
local function case_of(reading, value)
  for _, case in ipairs(value) do
    if reading.value_of(case.when) then
      return case
    end
  end
  return nil
end

---Gives nil unless each is a number, a boolean or a string that is known.
---@param reading nim.LabelReading
---@param list nim.Symbolics
---@return table? packed
local function concrete(reading, list)
  local packed = { n = list.count and reading.value_of(list.count) or #list }
  for place = 1, packed.n do
    local case = case_of(reading, list[place]) or { kind = values.LOST }
    local item = case.kind.sort == "string" and case.kind.value or nil
    if case.node and case.kind == values.TEXT then
      local recipe = reading.recipes[reading.value_of(case.node) or 0]
      local pieces = recipe and concrete(reading, recipe.pieces)
      item = recipe and pieces and recipe.make(table.unpack(pieces, 1, pieces.n))
    elseif case.node and (values.is_number(case) or case.kind == values.BOOLEAN) then
      item = reading.value_of(case.node)
    end
    if item == nil then
      return nil
    end
    packed[place] = item
  end
  return packed
end

---The arguments of the label of a move, if it has one that can be worked out.
---@param subject nim.ir.Function It has kept its labels.
---@param naming nim.ir.Naming
---@param known table<nim.ir.Node, any> The state, and what the move leaves.
---@return table? packed
function labels.arguments(subject, naming, known)
  local reading = { recipes = subject.labels.recipes }
  function reading.value_of(node)
    return evaluate.value(evaluate.substituted(subject.graph, node, naming.replaced), known)
  end
  local case = case_of(reading, naming.statement.label or {})
  return case and case.kind.sort == "label" and concrete(reading, case.kind.arguments) or nil
end

return labels
