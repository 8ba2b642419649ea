-- Going through the statements and expressions of the IR.
local walk = {}

local NODE_FIELDS = { "condition", "goes_on", "value", "index" }

---Visits each statement of a block and of the blocks within it, the outer ones first.
---@param block nim.ir.Statement[]
---@param visit fun(statement: nim.ir.Statement, around: nim.ir.Statement[]) That list is reused.
---@param around nim.ir.Statement[]? The statements that hold the block, from the outermost.
function walk.statements(block, visit, around)
  around = around or {}
  for _, statement in ipairs(block) do
    visit(statement, around)
    if statement.body then
      around[#around + 1] = statement
      walk.statements(statement.body, visit, around)
      around[#around] = nil
    end
  end
end

---Visits the expressions that a statement itself reads, but for those of its carried variables.
---@param statement nim.ir.Statement
---@param visit fun(node: nim.ir.Node)
function walk.operands(statement, visit)
  for _, field in ipairs(NODE_FIELDS) do
    if statement[field] then
      visit(statement[field])
    end
  end
  local counter = statement.counter
  local lists = statement.parts
    or { statement.operands or counter and { counter.first, counter.last, counter.step } }
  for _, list in ipairs(lists) do
    for _, node in ipairs(list) do
      visit(node)
    end
  end
end

---A copy of a block in which each statement is replaced by what `change` returns for it: none, one
---or several. It sees a statement after those within it, and may change the copy that it is given.
---@param block nim.ir.Statement[]
---@param change fun(copy: nim.ir.Statement, original: nim.ir.Statement): nim.ir.Statement?, ...
---@return nim.ir.Statement[]
function walk.rewrite(block, change)
  local rewritten = {}
  for _, statement in ipairs(block) do
    local copy = {}
    for field, content in pairs(statement) do
      copy[field] = content
    end
    copy.body = statement.body and walk.rewrite(statement.body, change)
    for _, replacement in ipairs({ change(copy, statement) }) do
      rewritten[#rewritten + 1] = replacement
    end
  end
  return rewritten
end

---The same function with another body.
---@param subject nim.ir.Function
---@param body nim.ir.Statement[]
---@return nim.ir.Function
function walk.with_body(subject, body)
  local copy = { graph = subject.graph, shape = subject.shape, length = subject.length }
  copy.labels, copy.body = subject.labels, body
  return copy
end

return walk
