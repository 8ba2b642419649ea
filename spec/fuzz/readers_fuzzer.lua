-- Fuzzes what nimber reads. usage: readers_fuzzer.lua SECONDS [SEED]
-- Well-formed input must be read as it was meant; damaged input may be refused, but only by a
-- message that was written for the user.
local PositionFile = require "nimber.read.position_file"
local family = require "nimber.sweep.family"
local lines = require "nimber.read.lines"
local nim = require "nim"
local numbers = require "nimber.read.numbers"
local read_game = require "nimber.read.game"
local results = require "nimber.sweep.results"

local seconds, seed = tonumber(arg[1]) or 5, math.tointeger(arg[2] or 1)
local random = math.random
math.randomseed(seed)
nim.configure { seconds = 1, memory = 1 << 26 }

local PIECES = { "\0", "\xFF\xFE", "\u{FEFF}", "\u{A0}", "\r", "\n", "\t", " ", ("9"):rep(19) }
local WORDS = [[0 1 7 000 , ; . .. - + ^ * e E+ 0x _ " ( ) [ ] { } # % : | x all to]]
for piece in WORDS:gmatch "%S+" do
  PIECES[#PIECES + 1] = piece
end
local SLIPS = { "attempt to", "bad argument", "no integer rep", "stack overflow", "malformed pat" }
local GAMES = { nim.games.nim, nim.games.wythoff, nim.games.row, nim.games.cram }
local POSITIONS = { nim.games.kayles(3, 7), nim.games.wythoff(4, 6), nim.games.row(6) }
POSITIONS[4] = POSITIONS[1] + POSITIONS[2] + POSITIONS[3]

local function pick(list)
  return list[random(#list)]
end

local function damaged(text)
  for _ = 1, random(4) do
    local from = random(#text + 1)
    local piece = random(8) == 1 and string.char(random(0, 255)) or pick(PIECES)
    text = text:sub(1, from - 1) .. piece .. text:sub(from + random(0, 2))
  end
  return text
end

local function fail(input, reason)
  error(("seed %d, input %q: %s"):format(seed, input, reason), 0)
end

local function check_message(input, message)
  for _, slip in ipairs(SLIPS) do
    if type(message) ~= "string" or message:find(slip, 1, true) then
      fail(input, message)
    end
  end
end

-- The result of `read` on damaged text, or nil where it is refused.
local function try_damaged(read, text)
  local input = damaged(text)
  local is_read, result = pcall(read, input)
  if not is_read then
    return check_message(input, result)
  end
  return result, input
end

local function spelt_number()
  local small, exponent = random(0, 9), random(1, 18)
  local power = math.tointeger("1" .. ("0"):rep(exponent))
  local any = random(0) >> random(1, 63)
  return table.unpack(pick {
    { tostring(any), any },
    { ("0x%x"):format(any), any },
    { small .. ".0", small },
    { ("%de%d"):format(small, exponent), small * power },
    { ("%d*10^%d+%d"):format(small, exponent, small), small * power + small },
  })
end

local function fuzz_numbers()
  local text, number = spelt_number()
  if numbers.integer(text) ~= number then
    fail(text, "misread")
  end
  local read, input = try_damaged(numbers.integer, text)
  -- Lua's own reading, in floats, is right to within rounding.
  local rough = read and input:find "^[%d+*^-]+$" and load("return " .. input:gsub("%d+", "%0.0"))
  if
    rough
    and not input:find "%-%-"
    and math.abs(rough() - read) > 1e-9 * math.abs(read) + 4096
  then
    fail(input, "misread as " .. read)
  end
  try_damaged(pick { numbers.bytes, numbers.seconds }, pick { "1.5G", "30s" })
end

local function read_file(bytes, game)
  local found = {}
  PositionFile.new(game):read(lines.split(bytes, "file"), function(entry)
    check_message(bytes, entry.problem or "")
    found[#found + 1] = entry.position and tostring(entry.position) or entry.problem
  end)
  return table.concat(found, "\n")
end

local function fuzz_files()
  local separator, ending = pick { " ", "\t", ",", ", ", ";" }, pick { "\n", "\r\n", "\r" }
  local frame = pick { "%s", "[%s]", "(%s)", "%s" .. separator, "%s # note" }
  local rows, meant = { pick { "", "Positions", "# heaps" } }, {}
  for row = 1, random(4) do
    local words, heaps = {}, {}
    for column = 1, random(4) do
      words[column], heaps[column] = spelt_number()
    end
    rows[row + 1] = frame:format(table.concat(words, separator))
    meant[row] = tostring(nim.position(heaps))
  end
  local bytes = table.concat(rows, ending) .. ending
  bytes = pick { bytes, "\u{FEFF}" .. bytes, "\xFF\xFE" .. bytes:gsub(".", "%0\0") }
  local found = read_file(bytes, nim.games.nim)
  if found ~= table.concat(meant, "\n") then
    fail(bytes, "misread as " .. found)
  end
  try_damaged(function(input)
    return read_file(input, pick(GAMES))
  end, pick { bytes, "xx.x\n..|.#\n" })
end

local function fuzz_names()
  try_damaged(read_game, pick { "kayles", "0.77", "bounded:3", "subtraction:1,3..5", "{2+}=.0" })
  try_damaged(family.built_in, "octal:3")
  try_damaged(family.read_shard, "2/8")
  local line = '{"game":"0.7","number":8,"family":"octal:1","size":16,"limit":9,"misere":false}\n'
  try_damaged(function(bytes)
    return results.parse(bytes, "file")
  end, line:rep(2))
end

local function fuzz_moves()
  local position = pick(POSITIONS)
  local after, input = try_damaged(function(line)
    return position:play(line)
  end, pick { "take 2 from heap 1", "2 from both", "split 7 into 1 4", "2 3", "(1, 3)", "#2" })
  local is_legal = not after
  for each in position:moves() do
    is_legal = is_legal or position:play(each) == after
  end
  if not is_legal then
    fail(input, "an illegal move was played")
  end
end

local rounds = 0
while os.clock() < seconds do
  fuzz_numbers()
  fuzz_files()
  fuzz_names()
  fuzz_moves()
  rounds = rounds + 1
end
print(("%d rounds, seed %d"):format(rounds, seed))
