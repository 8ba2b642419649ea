-- The last lines of p:explain(): what the answer rests on.
local core = require "nim.core"
local definitions = require "nim.definition"
local theories = require "nim.theory"

---@param standing nim.Grounds
---@param entry nim.TheoryEntry?
---@param definition nim.Definition Of the component that rests on it.
---@return string
local function theory_text(standing, entry, definition)
  local is_own = entry == definition.quotient
  for _, own in ipairs(definitions.theories(definition)) do
    is_own = is_own or own == entry
  end
  local owner = entry and not is_own and (" for %s"):format(entry.owner) or ""
  local citation = entry and entry.citation
  if standing == "assumed" then
    return ("an assumed theory%s, which is not proved"):format(owner)
  elseif standing == "cited" then
    local source = citation and (" (%s)"):format(citation) or ""
    return ("a theory%s that the game's author cites%s, taken on their word"):format(owner, source)
  end
  return ("%s%s (proved)"):format(citation or "a theorem", owner)
end

local BY_RULES =
  { tameness = "a search that shows it to be tame", quotient = "its misere quotient" }

---@param grounds integer
---@param method string
---@param definition nim.Definition
---@return string
local function grounds_text(grounds, method, definition)
  local standing, entry, is_searched = theories.read(grounds)
  if standing == "searched" then
    return BY_RULES[method] or "a search of its rules"
  end
  local search = is_searched and ", and on a search of the moves that lead there" or ""
  return theory_text(standing, entry, definition) .. search
end

---@param definition nim.Definition
---@return string?
local function code_text(definition)
  core.prepare(definition.handle, math.maxinteger)
  local code = definitions.recognised(definition)
  local limit = code
    and code.last_heap < math.maxinteger
    and (", up to heap %d"):format(code.last_heap)
  return code
    and ("For %s, the loops of the rule are those of %s%s."):format(
      definition.name,
      code.text,
      limit or ""
    )
end

---@param lines string[]
---@param position nim.Position
---@param method string
---@param grounds integer[] Of each component; negative for one that plays no part.
return function(lines, position, method, grounds)
  local seen = {}
  for index, own in ipairs(grounds) do
    local definition = core.inspect(position, index)
    if own >= 0 and not seen[definition] then
      seen[definition], lines[#lines + 1] = true, code_text(definition)
    end
    local line = own >= 0
      and ("For %s, this rests on %s."):format(
        definition.name,
        grounds_text(own, method, definition)
      )
    if line and not seen[line] then
      seen[line], lines[#lines + 1] = true, line
    end
  end
end
