-- A confirmed formula as users get it: a claim that they can print, call, check and assume.
local arguments = require "nim.arguments"
local notation = require "nim.formula.notation"
local overflow = require "nim.formula.overflow"
local sample = require "nim.guess.sample"

local finding = {}

---@class nim.Claim
---@field losing (fun(...: integer): boolean?)? True at the P-positions.
---@field grundy (fun(...: integer): integer?)? The nim-value.
---@field outcome (fun(...: integer): "N"|"P"|"D"|nil)? Who wins, where play may be drawn.

---@class nim.Finding: nim.Claim
---@field text string The formula, and what it rests on.
---@field proved boolean
---@field checked integer The bound up to which it was tested.
---@field kind string
---@field arity integer
---@field from integer

---@class nim.FindingDetails
---@field formula nim.Formula
---@field kind string
---@field family nim.Family
---@field about "losing"|"grundy"
---@field arity integer
---@field from integer
---@field sorted boolean
---@field checked integer
---@field has_draws boolean?
---@field has_gaps boolean?
---@field examples integer[][] Some points of the sample, smallest first.
---@field constants_ahead integer[] Those of the rule that the test did not pass, rising.
---@field theorem string? What proves it.
---@field solution nim.Solution? For a theorem of nim.prove, whose formula has only `answer`.
---@field single nim.FindingDetails? For a nim-sum of heaps, the finding about one.

local details_of = setmetatable({}, { __mode = "k" })

local Finding = {
  __name = "nim.Finding",
  __tostring = function(self)
    return self.text
  end,
}

local LIST_NAME = "nim.Findings"

local MOST_CONSTANTS_SHOWN = 5

-- The examples are all of the first points, then ever sparser ones.
local DENSE_EXAMPLES = 100

---@param data nim.Sample
---@return integer[][]
function finding.examples(data)
  local examples, index = {}, 1
  while data.points[index] and sample.height(data.points[index]) <= data.upto do
    examples[#examples + 1] = data.points[index]
    index = index + 1 + index // DENSE_EXAMPLES
  end
  return examples
end

---The formula behind checks of its arguments and of its result.
---@param details nim.FindingDetails
---@return fun(...: integer): nim.Answer?
function finding.answer(details)
  local names = notation.names(details.arity)
  return function(...)
    local point = table.pack(...)
    if point.n ~= details.arity then
      arguments.fail(
        "this finding takes the arguments (%s), but got %d",
        table.concat(names, ", "),
        point.n
      )
    end
    for index, name in ipairs(names) do
      point[index] = arguments.natural(point[index], name)
    end
    if math.min(table.unpack(point)) < details.from then
      return nil
    end
    local answer = details.formula.answer(table.unpack(point))
    if math.type(answer) == "integer" and answer < 0 then
      overflow()
    end
    return answer
  end
end

---@param details nim.FindingDetails
---@return string
local function evidence_text(details)
  local start = details.from > 0 and ("from %d "):format(details.from) or ""
  if details.theorem then
    return ("proved%s: %s"):format(start == "" and "" or " " .. start .. "on", details.theorem)
  end
  local gaps = details.has_gaps and ", where the family has a position" or ""
  local text = ("checked %sup to %d%s"):format(start, details.checked, gaps)
  local ahead = details.constants_ahead
  if #ahead > MOST_CONSTANTS_SHOWN then
    local format = "%s, but not past the rule's constants from %d to %d"
    return format:format(text, ahead[1], ahead[#ahead])
  elseif #ahead > 0 then
    local format = "%s, but not past the rule's constant%s %s"
    return format:format(text, #ahead > 1 and "s" or "", notation.list(ahead, "and"))
  end
  return text
end

---@param details nim.FindingDetails
---@param own table? A theorem's fields, in the place of `text`, `kind` and `proved`.
---@return nim.Finding
function finding.new(details, own)
  local answer = finding.answer(details)
  ---@type table
  local public = own
    or {
      text = ("%s (%s)"):format(details.formula.text, evidence_text(details)),
      proved = details.theorem ~= nil,
      kind = details.kind,
    }
  public.checked, public.arity, public.from = details.checked, details.arity, details.from
  public[details.about] = answer
  public.losing = public.losing
    or function(...)
      local value = answer(...)
      return value and value == 0
    end
  details_of[public] = details
  return setmetatable(public, Finding)
end

---Makes a list of findings print as its lines.
---@param findings nim.Finding[]
---@param checked integer How far the guess went.
---@return nim.Finding[]
function finding.list(findings, checked)
  local function text(list)
    local lines = {}
    for index, item in ipairs(list) do
      lines[index] = tostring(item)
    end
    return #lines > 0 and table.concat(lines, "\n") or ("no formula found up to %d"):format(checked)
  end
  return setmetatable(findings, { __name = LIST_NAME, __tostring = text })
end

---@param value table
---@return boolean
function finding.is_list(value)
  return (debug.getmetatable(value) or {}).__name == LIST_NAME
end

---What lies behind a finding; nil for any other value.
---@param value any
---@return nim.FindingDetails?
function finding.details(value)
  return details_of[value]
end

return finding
