-- The text of p:tree. A position that several lines of play reach is drawn once.
local core = require "nim.core"
local errors = require "nim.errors"
local safe_text = require "nim.safe_text"
local scout = require "nim.play.scout"
local text = require "nim.text"
local worth = require "nim.worth"

-- Without a depth, a level is drawn only if the picture stays within the first of these.
local FEW_MOVES, MOST_MOVES = 150, 20000
local LONGEST_LABEL = 60

local FILLS = { P = "#fecaca", N = "#dbeafe", D = "#fef9c3" }
local ESCAPES = { ["\\"] = "\\\\", ['"'] = '\\"', ["&"] = "&amp;", ["\n"] = "\\n" }

---@class nim.TreeNode
---@field number integer
---@field position nim.Position
---@field outcome string?
---@field moves nim.Move[]? Once they are drawn.

---Graphviz reads backslashes and entities even between quotes.
---@param words string
---@return string
local function escaped(words)
  local shown = safe_text.printable(words)
  local cut = safe_text.width(shown) > LONGEST_LABEL and utf8.offset(shown, LONGEST_LABEL)
  return ((cut and shown:sub(1, cut - 1) .. "…" or shown):gsub('[\\"&\n]', ESCAPES))
end

---Lists the moves of a level, unless they are more than so many.
---@param level nim.TreeNode[]
---@param most integer
---@return integer? count
local function list_level(level, most)
  local lists, count = {}, 0
  for place, node in ipairs(level) do
    local moves, is_complete = scout.first(node.position, most - count)
    if not is_complete then
      return nil
    end
    lists[place], count = moves, count + #moves
  end
  for place, node in ipairs(level) do
    node.moves = lists[place]
  end
  return count
end

---@param start nim.Position
---@param depth integer?
---@return nim.TreeNode[] nodes, table<string, nim.TreeNode> by_key
local function explore(start, depth)
  local nodes = { { number = 1, position = start } }
  local by_key, level, drawn, ahead = { [start:key()] = nodes[1] }, { nodes[1] }, 0, 0
  while level[1] and ahead < (depth or math.huge) do
    local is_asked = depth or ahead == 0
    local count = list_level(level, math.max(0, (is_asked and MOST_MOVES or FEW_MOVES) - drawn))
    if not count and is_asked then
      local format = "the tree of %s has over %d moves within a depth of %d, too many to draw"
      errors.raise("unsolved", format, text.brief(start), MOST_MOVES, ahead + 1)
    elseif not count then
      break
    end
    local first = #nodes + 1
    for _, node in ipairs(level) do
      for _, move in ipairs(node.moves) do
        local position = node.position:play(move)
        local key = position:key()
        if not by_key[key] then
          by_key[key] = { number = #nodes + 1, position = position }
          nodes[#nodes + 1] = by_key[key]
        end
      end
    end
    level, drawn, ahead = table.move(nodes, first, #nodes, 1, {}), drawn + count, ahead + 1
  end
  return nodes, by_key
end

---@param node nim.TreeNode
---@return string
local function node_line(node)
  local position = node.position
  local is_solved, outcome, kind = errors.tolerate(core.outcome, position)
  if not is_solved and kind ~= "horizon" then
    core.throw(outcome, kind)
  end
  node.outcome = is_solved and outcome or nil
  local value = is_solved and worth.if_quick(position)
  local verdict = (node.outcome or "beyond the horizon")
    .. (value and ", value " .. worth.text(value) or "")
  local is_cut_off = not (node.moves or position:is_over())
  return ('  %d [label="%s\\n%s", fillcolor="%s"%s];'):format(
    node.number,
    escaped(text.brief(position)),
    verdict,
    FILLS[node.outcome] or "white",
    is_cut_off and ', style="filled,rounded,dashed"' or ""
  )
end

---@param start nim.Position
---@param depth integer?
---@return string
return function(start, depth)
  local nodes, by_key = explore(start, depth)
  local lines = {
    "digraph game {",
    "  rankdir=LR;",
    '  node [shape=box, style="filled,rounded", fontname="sans-serif"];',
    '  edge [fontname="sans-serif", fontsize=10, color="#9ca3af"];',
    start:is_misere() and '  label="misere play"; fontname="sans-serif";' or nil,
  }
  for _, node in ipairs(nodes) do
    lines[#lines + 1] = node_line(node)
  end
  for _, node in ipairs(nodes) do
    for _, move in ipairs(node.moves or {}) do
      local target = by_key[node.position:play(move):key()]
      local look = target.outcome == "P" and ', color="#dc2626", penwidth=2' or ""
      local format = '  %d -> %d [label="%s"%s];'
      lines[#lines + 1] = format:format(node.number, target.number, escaped(tostring(move)), look)
    end
  end
  return table.concat(lines, "\n") .. "\n}\n"
end
