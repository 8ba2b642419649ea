-- The answer to a position, as text or JSON.
local failure = require "nimber.failure"
local json = require "nimber.write.json"
local output = require "nimber.write.output"
local patience = require "nimber.patience"
local style = require "nimber.write.style"
local text = require "nimber.write.text"

local ORDER = { "outcome", "grundy", "move", "moves", "index", "taken", "from", "to" }
local OUTCOMES = {
  N = { colour = "green", meaning = "the player to move wins" },
  P = { colour = "red", meaning = "the player to move loses" },
  D = { colour = "yellow", meaning = "a draw" },
}

-- The seconds that a run may waste on nim-values which turn out to be out of reach.
local TEXT_PATIENCE, JSON_PATIENCE = 0.3, 3
local MOST_JSON_MOVES = 1000000

---@param move nim.Move
---@return table
local function move_fields(move)
  return {
    index = move.index,
    taken = move.taken,
    from = move.from:state(),
    to = move.to:states(),
    text = tostring(move),
  }
end

---@param position nim.Position
---@param fields table
---@param options table
local function write_json(position, fields, options)
  fields.position = position:states()
  fields.grundy = json.or_null(fields.grundy)
  fields.move = fields.move and move_fields(fields.move) or json.null
  if options.all then
    fields.moves = {}
    for move in position:winning_moves() do
      if #fields.moves == MOST_JSON_MOVES then
        failure.raise("there are over %d winning moves; list them without --json", MOST_JSON_MOVES)
      end
      fields.moves[#fields.moves + 1] = move_fields(move)
    end
  end
  output.line(json.encode(fields, ORDER))
end

---@param position nim.Position
---@param fields table
---@param options table
local function write_text(position, fields, options)
  local outcome = OUTCOMES[fields.outcome]
  local verdict = style.paint(outcome.colour, fields.outcome) .. ": " .. outcome.meaning
  if fields.grundy then
    local kind = position:is_misere() and "misère value" or "nim-value"
    verdict = ("%s (%s %d)"):format(verdict, kind, fields.grundy)
  end
  local move = not options.all and fields.move and text.printable(tostring(fields.move))
  local indent = fields.line and "  " or ""
  if fields.line then
    output.line(
      ("%s  %s%s"):format(text.printable(tostring(position)), verdict, move and ": " .. move or "")
    )
  else
    output.line(verdict .. (move and "\n" .. move or ""))
  end
  if options.all then
    for winning in position:winning_moves() do
      output.show(indent .. tostring(winning))
    end
  end
  if fields.explanation then
    output.show("\n" .. fields.explanation .. (fields.line and "\n\n" or ""))
  end
end

---A function that solves a position and prints the answer. `line` is its line in a file.
---@param options table
---@return fun(position: nim.Position, line: integer?)
return function(options)
  local grundy = patience.for_grundy(options.json and JSON_PATIENCE or TEXT_PATIENCE)
  local write = options.json and write_json or write_text
  return function(position, line)
    local fields = { outcome = position:outcome(), move = position:winning_move(), line = line }
    fields.grundy = options.grundy and position:grundy() or grundy(position, fields.outcome)
    fields.explanation = options.explain and position:explain() or nil -- It shows a known value.
    write(position, fields, options)
  end
end
