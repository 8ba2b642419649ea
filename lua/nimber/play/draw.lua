-- A position as a picture in text.
local draw_coins = require "nimber.play.draw_coins"
local style = require "nimber.write.style"
local terminal = require "nimber.terminal"
local text = require "nimber.write.text"

local MOST_LINES = 40
local LABELS_WIDTH = 20
local TOKEN = style.has_unicode() and "●" or "o"

---@param label string
---@param size integer
---@param room integer
---@return string
local function heap_line(label, size, room)
  local tokens = ""
  if size > 0 and size <= room then
    tokens = "  " .. style.paint("yellow", TOKEN:rep(size, size <= room // 2 and " " or ""))
  end
  return ("  %s: %2d%s"):format(label, size, tokens)
end

---Rows of cells, each above its number. A | starts a new row.
---@param state string
---@param room integer
---@param lines string[]
local function add_cells(state, room, lines)
  local width, number = #tostring(#state) + 1, 0
  local per_line = math.max(room // width, 1)
  for row in (state .. "|"):gmatch "([^|]*)|" do
    for first = 1, math.min(#row, per_line * MOST_LINES), per_line do
      local cells, numbers = {}, {}
      for cell in row:sub(first, first + per_line - 1):gmatch "." do
        number = number + 1
        cells[#cells + 1] = text.right(text.printable(cell), width)
        numbers[#numbers + 1] = text.right(number, width)
      end
      lines[#lines + 1] = " " .. style.paint("yellow", table.concat(cells))
      lines[#lines + 1] = " " .. style.paint("faint", table.concat(numbers))
    end
  end
end

---Each vertex beside its neighbours.
---@param graph nim.Graph
---@param room integer
---@param lines string[]
local function add_vertices(graph, room, lines)
  local vertices = graph:vertices()
  local width = #tostring(vertices[#vertices])
  for place = 1, math.min(#vertices, MOST_LINES) do
    local others = table.concat(graph:neighbours(vertices[place]), " ")
    local label = style.paint("yellow", text.right(vertices[place], width))
    others = #others > room and others:sub(1, room):gsub("%d*$", "...", 1) or others
    lines[#lines + 1] = ("  %s %s%s"):format(label, TOKEN, others == "" and "" or "-- " .. others)
  end
end

---@param position nim.Position
---@param start nim.Position Of the game that is being played.
---@return string
return function(position, start)
  local lines, room = {}, terminal.size(io.stdout) - LABELS_WIDTH
  local coins = draw_coins(position, start, room + LABELS_WIDTH // 2)
  if coins then
    return coins
  end
  for index = 1, math.min(#position, MOST_LINES) do
    local state = position[index]:state()
    if position:game(index).coins then
      local place = type(state) == "table" and table.concat(state, ", ") or state
      lines[#lines + 1] = state ~= 0 and ("  part %d: a head at %s"):format(index, place) or nil
    elseif math.type(state) then
      lines[#lines + 1] = heap_line("heap " .. index, state, room)
    elseif type(state) == "userdata" then
      lines[#lines + 1] = #position > 1 and ("  part %d:"):format(index) or nil
      add_vertices(state, room, lines)
    else
      local label = #position > 1 and ("part %d: "):format(index) or ""
      lines[#lines + 1] = "  " .. label .. text.printable(tostring(position[index]))
    end
    if type(state) == "string" then
      add_cells(state, room, lines)
    elseif type(state) == "table" and not position:game(index).coins then
      for place = 1, math.min(#state, MOST_LINES) do
        lines[#lines + 1] = heap_line("  " .. place, state[place], room)
      end
    end
  end
  if #lines > MOST_LINES or #position > MOST_LINES then
    return table.concat(lines, "\n", 1, MOST_LINES) .. "\n  ..."
  end
  return #lines > 0 and table.concat(lines, "\n") or "  nothing is left"
end
