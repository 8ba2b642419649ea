local PositionFile = require "nimber.read.position_file"
local lines = require "nimber.read.lines"
local nim = require "nim"

-- The states of each position, and each problem with its line.
local function read(bytes, game)
  local states, problems = {}, {}
  PositionFile.new(game or nim.games.nim):read(lines.split(bytes, "file"), function(entry)
    states[#states + 1] = entry.position and entry.position:states()
    problems[#problems + 1] = entry.problem and entry.number .. ": " .. entry.problem
  end)
  return states, problems
end

local function utf16(text, format)
  local units = {}
  for _, code in utf8.codes(text) do
    units[#units + 1] = format:pack(code)
  end
  return table.concat(units)
end

describe("a file of positions", function()
  for form, bytes in pairs {
    spaces = "  3  4 5 \n10 200",
    tabs = "3\t4\t5\n10\t200\t\n",
    commas = "3,4,5\n10, 200\n",
    semicolons = "3;4;5\n10;200;\n",
    brackets = "[3, 4, 5]\n(10 200)\n",
    quotes = '"3","4","5"\n"10 200"\n',
    CRLF = "3 4 5\r\n10 200\r\n",
    CR = "3 4 5\r10 200\r",
    ["a byte-order mark"] = "\u{FEFF}3 4 5\n10 200\n",
    ["UTF-16"] = utf16("\u{FEFF}Größen\r\n3\t4\t5\r\n10\t200\r\n", "<I2"),
    ["UTF-16, high byte first"] = utf16("\u{FEFF}3 4 5\n10 200\n", ">I2"),
    ["UTF-16 with no mark"] = utf16("3 4 5\n10 200\n", "<I2"),
    ["blank lines and comments"] = "# 1 2\n\n3 4 5 # first\n , ,\n10 200\n\n",
    ["a title and a header"] = "Positions of 2024\n\nheap 1,heap 2,heap 3\n3,4,5\n10,200,,\n",
    ["a header of letters"] = "a,b,c\n3,4,5\n10,200\n",
    ["a header of ordinals"] = "First pile;Second pile;Third pile\n3;4;5\n10;200\n",
    ["a header in camel case"] = "heapA\theapB\theapC\n3\t4\t5\n10\t200\n",
    ["a header in a comment"] = "# heaps: a b c\n3 4 5\n10 200\n",
    ["a title with a comma"] = "My positions, week two\n3,4,5\n10,200\n",
    ["a title of three words"] = "Number of stones\n3 4 5\n10 200\n",
    ["a header with a rule under it"] = "a  b  c\n-- -- --\n3 4 5\n10 200\n",
    ["tabs among spaces"] = "3\t4 5\n10 \t200\n",
    ["lines indented by tabs"] = "\t3 4 5\n\t\t10 200\n",
    ["a dot after every number"] = "[3. 4. 5.]\n10. 200.\n",
    ["decimal zeros"] = "3.0,4.0,5.0\n1e1,2*10^2\n",
  } do
    it("may have " .. form, function()
      assert.same({ { { 3, 4, 5 }, { 10, 200 } }, {} }, { read(bytes) })
    end)
  end

  it("gives the line of what is wrong or ambiguous, and reads on", function()
    for line, cause in pairs {
      ["1,000 5"] = "could be one number or several",
      ["5 1,500"] = "could be one number or several",
      ["1,500"] = "could be one number or several",
      ["1,000,3"] = "could be one number or several",
      ['"1,500",3'] = "could be one number or several",
      ["1,5;2"] = "could be one number or several",
      ["1\u{A0}500 3"] = "could be one number or several",
      ["1.000 3"] = "ambiguous",
      ["3,,5"] = "middle is empty",
      ["3\t\t5"] = "middle is empty",
      ['3 "" 5'] = "middle is empty",
      ['"3","","5"'] = "middle is empty",
      [",4,5"] = "first cell is empty",
      ["\t4\t5"] = "first cell is empty",
      ["[;4]"] = "first cell is empty",
      ["1. 3 3"] = "'1.' may number the line",
      ["1.\t3\t3"] = "'1.' may number the line",
      ["1) 3 3"] = "outside the brackets",
      ["3 four 5"] = "'four' is not a whole number",
      ["3,#DIV/0!,5"] = "#DIV/0!",
      ["#N/A,4"] = "#N/A",
      ["3 -4"] = "-4",
      ["[3 4"] = "brackets",
      ["10^18 + 1"] = "without spaces",
      ["interrupted!"] = "not a whole number",
    } do
      local states, problems = read("1 2\n" .. line .. "\n7\n")
      assert.same({ { 1, 2 }, { 7 } }, states, line)
      assert.matches("^2: ", problems[1])
      assert.matches(cause, problems[1], 1, true)
    end
  end)

  it("does not take a first line with a slip for a title", function()
    for _, line in ipairs { "3 x 5", "3 four 5", "l0 20 30", "1.5 2" } do
      assert.matches("^1: ", select(2, read(line .. "\n1 2\n"))[1])
    end
  end)

  it("does not take a title or a remark for the names of columns", function()
    for _, title in ipairs {
      "# Test cases",
      "# test cases",
      "# Game positions",
      "# line one",
      "# test data",
      "# Number theory",
      "# round two",
      "Game one",
      "Test data",
      "Nim Positions",
      "my homework",
    } do
      assert.same({ { { 3, 4 } }, {} }, { read(title .. "\n3 4\n") }, title)
      assert.same({ { { 1, 4, 5 } }, {} }, { read(title .. "\n1,4,5\n") }, title)
    end
  end)

  it("refuses the line numbers of nl and cat -n", function()
    for _, bytes in ipairs { "     1\t3 3\n     2\t7\n", "0\t3 3\n\n1\t4 5\n2\t6 7" } do
      local states, problems = read(bytes)
      assert.same({}, states)
      assert.matches("may number the line", problems[#problems])
    end
  end)

  it("does not take a row under the header for another heading", function()
    assert.matches("^2: 'NaN'", select(2, read "a\tb\nNaN\t4\n")[1])
  end)

  it("reads 1,500 as two heaps only among other commas", function()
    assert.same({ { 7 }, { 1, 500 }, { 2, 3 } }, (read "7\n1,500\n2,3\n"))
    assert.matches("^2: '1,500' could be", select(2, read "7\n1,500\n")[1])
  end)

  it("never guesses that a column is a heap", function()
    for bytes, cause in pairs {
      [",a,b\n0,3,4"] = "numbers the rows",
      ["\ta\tb\n0\t3\t4"] = "numbers the rows",
      [",0,1\n0,3,4"] = "numbers the rows",
      ["id,a,b\n0,3,4"] = "numbers the rows",
      ["id,heaps\n0,3,4"] = "numbers the rows",
      ["Nr.;a;b\n1;3;3"] = "numbers the rows",
      ["No heap 1 heap 2\n1 3 3"] = "numbers the rows",
      ["#,a,b\n1,3,3"] = "numbers the rows",
      ["# id a b\n1 3 3"] = "numbers the rows",
      ['"a" "b"\n"1" 3 3'] = "a name too few",
      ["番号,山1,山2\n1,3,3"] = "column 1 ('番号')",
      ["n,a,b\n2,3,3"] = "column 1 ('n')",
      ["Runde;links;rechts\n1;3;3"] = "column 1 ('Runde')",
      ["a,b,grundy\n1,2,3"] = "column 3 ('grundy')",
      ["heap grundy\n5 3"] = "column 2 ('grundy')",
      ["# heap grundy\n5 3"] = "column 2 ('grundy')",
      ["Trial Size\n1 3"] = "column 1 ('Trial')",
      ["case heaps\n1 3 3"] = "numbers the rows",
      ["id  a  b\n--  -  -\n1   3  3"] = "numbers the rows",
      ["id a b\n------\n1 3 3"] = "numbers the rows",
      ["id,a,b\nint,int,int\n1,3,3"] = "numbers the rows",
      ["x y wins\n1 2 1"] = "column 3 ('wins')",
      ["a,b,c\n# as saved\nh1,h2,sum\n1,2,3"] = "column 3 ('sum')",
    } do
      local states, problems = read(bytes .. "\n" .. bytes:match "[^\n]*$")
      assert.same({ {}, 2 }, { states, #problems }, bytes)
      assert.matches(cause, problems[2], 1, true)
    end
    assert.matches("numbers the rows", select(2, read("id,row\n1,xx\n", nim.games.row))[1])
    assert.matches("may number the line", select(2, read("1. xx\n", nim.games.row))[1])
    assert.same({ { 1, 2 } }, (read "a,b\n1,2\nid,a,b\n1,3,3\n"))
  end)

  it("takes any names for the entries that a game needs", function()
    local game = nim.tuple_game(function(to, stones, limit)
      if stones >= limit then
        to(stones - limit, limit)
      end
    end)
    assert.same({ { { 9, 4 } } }, (read("stones,limit\n9,4\n", game)))
    assert.same({}, (read("id,stones\n1,9\n", game)))
    assert.same({}, (read("round,stones,limit\n1,9,4\n", game)))
  end)

  it("holds tuples, strings and their sums", function()
    local pairs_read = read("a,b\n3,5\n(1, 2) + (4, 7)\n", nim.games.wythoff)
    assert.same({ { { 3, 5 } }, { { 1, 2 }, { 4, 7 } } }, pairs_read)
    local rows = read("Rows of stones\nxx.x # a gap\nx, xx\n3\n", nim.games.row)
    assert.same({ { "xx.x" }, { "x", "xx" }, { "xxx" } }, rows)
    assert.same({ { "#.|.." } }, (read("#.|..\n", nim.games.cram)))
  end)

  it("refuses a workbook by name", function()
    assert.error_matches(function()
      read "PK\3\4 and more"
    end, "save it as CSV")
  end)
end)
