local nim = require "nim"
local support = require "spec.nimber.support"

describe("nimber values #slow", function()
  it("prints the same values in every format", function()
    local values, rows = nim.games.kayles:values(5000), {}
    for heap = 0, #values do
      rows[heap + 1] = heap .. " " .. values[heap] .. "\n"
    end
    local function printed(format)
      return support.output("nimber values --game kayles --upto 5e3 --format " .. format)
    end
    assert.equal(table.concat(rows), printed "bfile")
    assert.equal("heap,value\n" .. table.concat(rows):gsub(" ", ","), printed "csv")
    local list = table.move(values, 0, #values, 1, {})
    assert.same(list, support.json_lines(printed "json")[1].values)
    local cells = printed("table"):match("%-\n(.*)"):gsub("%d+ |", ""):gsub("%s+", " ")
    assert.equal(" " .. table.concat(list, " ") .. " ", cells)
  end)

  it("prints infinite values with their subscripts", function()
    local folder <close> = support.folder {
      ["loop.lua"] = [[return nim.heap_game(function(to, n)
        if n == 3 then to(0) to(2) to(3) else to.range(0, n - 1) end
      end, { loopy = true })]],
    }
    local command = "nimber values --game loop.lua --upto 3 --format "
    assert.matches("0 +1 +2 +∞_{0,2}\n$", folder:output(command .. "table"))
    assert.matches('\n2,2\n3,"∞_{0,2}"\n$', folder:output(command .. "csv"))
    assert.same(
      { 0, 1, 2, "∞_{0,2}" },
      support.json_lines(folder:output(command .. "json"))[1].values
    )
    assert.matches(
      "some of these values are infinite",
      select(2, folder:run(command .. "bfile")),
      nil
    )
    assert.matches("so the value is ∞_{0,2}\n$", folder:output(command .. "table --explain"))
  end)

  it("prints a worksheet", function()
    local found = {}
    for value in
      support.output("nimber values --game kayles --upto 12 --explain"):gmatch "mex %b{} = (%d+)"
    do
      found[#found + 1] = tonumber(value)
    end
    assert.same(table.move(nim.games.kayles:values(12), 0, 12, 1, {}), found)
    local pairs_sheet = support.output "nimber values --game wythoff --upto 1 --explain"
    assert.matches("wythoff%(1, 1%) has the value 2\n.*mex {0, 1} = 2\n$", pairs_sheet)
    local _, errors = support.run "nimber values --upto 1 --explain --json"
    assert.matches("no other format", errors)
  end)

  it("prints pairs, games on one number, and a part of the range", function()
    local function values(arguments)
      return support.json_lines(support.output("nimber values --json " .. arguments))[1].values
    end
    assert.same({ { 0, 1, 2 }, { 1, 2, 0 }, { 2, 0, 1 } }, values "--game wythoff --upto 2")
    assert.same({ { 0, 3 }, { 3, 0 } }, values "--heaps 2 --from 1 --upto 2")
    assert.same({ 3, 1, 4 }, values "--game row --from 3 --upto 5")
    assert.same({ 1, 0, 2 }, values "--misere --upto 2")
  end)

  it("prints and plots a few heaps far out", function()
    local range = " --game kayles --from 1e18 --upto 10^18+5"
    local near = nim.games.kayles:values(200)
    local first = 120 + 1000000000000000000 % 12 -- The period is 12.
    local printed = support.json_lines(support.output("nimber values --json" .. range))[1]
    assert.same(table.move(near, first, first + 5, 1, {}), printed.values)
    local drawn = support.output("nimber plot --output /dev/stdout" .. range)
    assert.matches("heap - 1000000000000000000", drawn, 1, true)
    assert.equal(6, select(2, drawn:gsub("%dh0", "")))
  end)

  it("gives a rule as many heaps as it names", function()
    local folder <close> = support.folder {
      ["rule.lua"] = [[return nim.tuple_game(function(to, x, y)
        if x >= 2 and y >= 2 then to(x - 2, y - 2) end
      end)]],
    }
    local function values(upto)
      local printed = folder:output("nimber values --json --game rule.lua --upto " .. upto)
      return support.json_lines(printed)[1].values
    end
    assert.same({ { 0, 0 }, { 0, 0 } }, values(1))
    assert.same({ { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 1 } }, values(2))
  end)

  it("keeps a checkpoint, which another game may not use", function()
    local folder <close> = support.folder()
    local command = "nimber values --game 0.6 --format bfile --upto "
    folder:output(command .. "2000 --checkpoint saved")
    assert.equal(
      folder:output(command .. "3000"),
      folder:output(command .. "3000 --checkpoint saved")
    )
    local saved = folder:read "saved"
    local _, errors, status = folder:run "nimber period --game 0.16 --checkpoint saved"
    assert.matches("saved", errors)
    assert.same({ 2, saved }, { status, folder:read "saved" })
  end)
end)
