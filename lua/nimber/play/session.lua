-- One game at the terminal.
local draw = require "nimber.play.draw"
local failure = require "nimber.failure"
local input = require "nimber.read.input"
local nim = require "nim"
local output = require "nimber.write.output"
local style = require "nimber.write.style"
local terminal = require "nimber.terminal"
local text = require "nimber.write.text"

local MOVES_SHOWN = 30

-- How to type a move, for each shape of game.
local EXAMPLES = {
  heap = "'take 2 from heap 1' (or '2 from 1'), 'heap 1 to 3', 'split 7 into 3 4'",
  tuple = "'take 2 from 1', 'take 2 from both', or what it leaves: 'to 1 2'",
  string = "the numbers of the stones or cells: '3', '3 4'; or the row that it leaves",
  graph = "a vertex, as in '3', or an edge, as in '3-4'",
  row = "the coins that turn: '5', '2 5', '3 to 7'",
  grid = "the coins that turn: '(1, 4) (3, 4)', or 'rows 1 3 columns 2 to 4'",
}

local CERTAINTY = { [true] = " (certain)", [false] = " (a guess)" }

---@class nimber.Seat
---@field name string
---@field player table? Nil for a person.

---@class nimber.Session
---@field private seats nimber.Seat[] The first moves first.
---@field private history nim.Position[] From the start to now.
---@field private has_quit boolean?
local Session = {}
Session.__index = Session

---@param start nim.Position
---@param seats nimber.Seat[]
---@return nimber.Session
function Session.new(start, seats)
  return setmetatable({ seats = seats, history = { start } }, Session)
end

---@param turn integer
---@return nimber.Seat
function Session:seat(turn)
  return self.seats[(turn - 1) % 2 + 1]
end

---@return nim.Position
function Session:position()
  return self.history[#self.history]
end

function Session:help()
  local game = self:position():game()
  local first = self:position():moves()()
  local example = first and first.label and ("it prints, such as '%s'"):format(first)
  output.show("Type a move as " .. (example or EXAMPLES[game.coins or game.shape]) .. ".")
  output.line "Or type hint, moves, undo, help or quit."
end

function Session:hint()
  local position = self:position()
  local winning = position:winning_move()
  if winning then
    output.show("Hint: " .. tostring(winning))
  elseif position:outcome() == "D" then
    local drawing = position:drawing_moves()()
    output.show("Hint: no move wins, but you can hold a draw: " .. tostring(drawing))
  else
    output.line "Hint: every move loses against best play."
  end
end

function Session:moves()
  local number = 0
  for move in self:position():moves() do
    number = number + 1
    if number > MOVES_SHOWN then
      return output.show "  ..."
    end
    output.show(("  #%d  %s"):format(number, move))
  end
end

---Goes back to the last turn of a person.
function Session:undo()
  for turn = #self.history - 1, 1, -1 do
    if not self:seat(turn).player then
      self.history = table.move(self.history, 1, turn, 1, {})
      return
    end
  end
  output.line "There is no move to undo."
end

function Session:quit()
  self.has_quit = true
end

local ORDERS = { help = "help", hint = "hint", moves = "moves", undo = "undo", quit = "quit" }
local SHORT_ORDERS =
  { ["?"] = "help", h = "hint", m = "moves", u = "undo", q = "quit", exit = "quit" }

---@param line string
function Session:obey(line)
  local order = ORDERS[line:lower()] or SHORT_ORDERS[line:lower()]
  if order then
    self[order](self)
  elseif line ~= "" then
    self.history[#self.history + 1] = self:position():play(line)
  end
end

---Asks until the turn is over. Ctrl-C cancels a hint, and at the question it ends the game.
function Session:ask()
  local turn = #self.history
  while #self.history == turn and not self.has_quit do
    local line = input.line(self:seat(turn).name .. "> ")
    if not line then
      return self:quit()
    end
    output.write(input.is_typed and "" or text.printable(line) .. "\n")
    local finished, problem = terminal.interruptible(self.obey, self, line:match "^%s*(.*%S)" or "")
    if not finished then
      local reason = terminal.was_interrupted() and "interrupted" or failure.for_command(problem)
      output.line(style.paint("red", text.printable(reason)) .. "; try again, or type help")
    end
  end
end

---@param seat nimber.Seat
function Session:let_move(seat)
  local position = self:position()
  local chosen, is_certain = seat.player.move(position, math.random)
  local is_legal, after = failure.try(position.play, position, chosen)
  if not is_legal then
    failure.raise("%s made an illegal move: %s", seat.name, after)
  end
  local said = nim.type(chosen) == "move" and tostring(chosen) or "moves to " .. tostring(after)
  output.show(("%s: %s%s"):format(seat.name, said, CERTAINTY[is_certain] or ""))
  self.history[#self.history + 1] = after
end

---@return string
function Session:verdict()
  local outcome = self:position():outcome()
  if outcome == "D" then
    return "The game is a draw."
  end
  local name = self:seat(#self.history + (outcome == "N" and 0 or 1)).name
  return name == "you" and "You win." or text.printable(name) .. " wins."
end

function Session:run()
  input.edit_lines(function()
    return text.sorted_keys(ORDERS)
  end)
  if not self:position():is_over() then
    self:help()
  end
  while not self.has_quit do
    output.line("\n" .. draw(self:position(), self.history[1]) .. "\n")
    local seat = self:seat(#self.history)
    if self:position():is_over() then
      return output.line(style.paint("bold", self:verdict()))
    elseif seat.player then
      output.flush()
      local finished, problem = terminal.interruptible(self.let_move, self, seat)
      if not finished then
        error(problem, 0)
      end
    else
      self:ask()
    end
  end
end

return Session
