-- A quotient as readable text.
local words = require "nim.misere.words"

local report = {}

local WIDTH = 80
local HEAPS_IN_ROW = 10
local ROWS_SHOWN = 20
local HEAPS_EXPLAINED = 12

---What a quotient covers, and how large it is.
---@param name string
---@param facts { order: integer, p_count: integer, preperiod: integer?, period: integer? }
---@param limit integer?
---@return string
function report.headline(name, facts, limit)
  return ("misere quotient of %s %s: order %d, %d P element%s"):format(
    name,
    facts.period and "for every heap" or ("up to heap %d"):format(limit),
    facts.order,
    facts.p_count,
    facts.p_count == 1 and "" or "s"
  )
end

---@param facts { preperiod: integer?, period: integer? }
---@return string
function report.periodicity(facts)
  return ("period %d from heap %d, proved by Plambeck's periodicity theorem"):format(
    facts.period,
    facts.preperiod
  )
end

---@param lines string[]
---@param title string
---@param items string[]
local function add_list(lines, title, items)
  lines[#lines + 1] = title .. (#items == 0 and ": none" or ":")
  for index, item in ipairs(items) do
    local piece = " " .. item .. (index < #items and "," or "")
    if #lines[#lines] + #piece > WIDTH then
      lines[#lines + 1] = " "
    end
    lines[#lines] = lines[#lines] .. piece
  end
end

---@param lines string[]
---@param heaps string[] From index 0.
local function add_heaps(lines, heaps)
  local last = math.min(#heaps, HEAPS_IN_ROW * ROWS_SHOWN - 1)
  local widths = {}
  for heap = 0, last do
    widths[heap % HEAPS_IN_ROW] = math.max(widths[heap % HEAPS_IN_ROW] or 0, #heaps[heap])
  end
  lines[#lines + 1] = "heaps:"
  for first = 0, last, HEAPS_IN_ROW do
    local row = ("%5d:"):format(first)
    for heap = first, math.min(first + HEAPS_IN_ROW - 1, last) do
      row = row .. " " .. heaps[heap] .. (" "):rep(widths[heap - first] - #heaps[heap] + 1)
    end
    lines[#lines + 1] = row:gsub(" +$", "")
  end
  if last < #heaps then
    lines[#lines + 1] = ("  ... and %d more"):format(#heaps - last)
  end
end

---@param quotient nim.Quotient
---@param name string
---@return string
function report.full(quotient, name)
  local lines = { report.headline(name, quotient, quotient.limit) }
  if quotient.proved then
    lines[#lines + 1] = report.periodicity(quotient)
  elseif quotient.stopped then
    lines[#lines + 1] = "stopped: " .. quotient.stopped
  end
  add_list(lines, "generators", quotient.generators)
  add_list(lines, "relations", quotient.relations)
  add_list(lines, "P elements", quotient.p_elements)
  add_heaps(lines, quotient.heaps)
  return table.concat(lines, "\n")
end

---How a quotient decides a sum of heaps.
---@param definition nim.Definition
---@param heaps integer[]
---@return string?
function report.of_sum(definition, heaps)
  local quotient = assert(definition.quotient).object --[[@as nim.misere.Table]]
  local product = quotient:element(heaps)
  if not product then
    return nil
  end
  local summary, known = quotient:summary(), words.of(quotient)
  local lines =
    { ("The %s."):format(report.headline(definition.name, summary, summary.heap_count - 1)) }
  if summary.period then
    lines[#lines + 1] = ("Its heaps have %s."):format(report.periodicity(summary))
  end
  for index = 1, math.min(#heaps, HEAPS_EXPLAINED) do
    local name = words.name(known, assert(quotient:element({ heaps[index] })))
    lines[#lines + 1] = ("  a heap of %d is %s"):format(heaps[index], name)
  end
  if #heaps > HEAPS_EXPLAINED then
    lines[#lines + 1] = ("  ... and %d more"):format(#heaps - HEAPS_EXPLAINED)
  end
  lines[#lines + 1] = ("The product is %s, which is %s P element."):format(
    words.name(known, product),
    quotient:is_losing(product) and "a" or "not a"
  )
  return table.concat(lines, "\n")
end

return report
