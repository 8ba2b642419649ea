local nim = require "nim"

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

local function write(path, bytes)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
end

local function crc32(bytes)
  local remainder = 0xFFFFFFFF
  for index = 1, #bytes do
    remainder = remainder ~ bytes:byte(index)
    for _ = 1, 8 do
      remainder = remainder >> 1 ~ (remainder & 1) * 0xEDB88320
    end
  end
  return remainder ~ 0xFFFFFFFF
end

-- A file made from the manual's description of the format.
local function compose(rules, values, width, version)
  local bytes = ("<c8I4I4I8s8"):pack("NIMHEAPS", version or 1, width, #values, rules)
  for _, value in ipairs(values) do
    bytes = bytes .. ("<I" .. width):pack(value)
  end
  return bytes .. ("<I4"):pack(crc32(bytes))
end

local function saved_count(path)
  return (("<I8"):unpack(read(path), 17))
end

describe("a checkpoint", function()
  local path, settings
  local kayles = nim.games.kayles

  before_each(function()
    path, settings = os.tmpname(), nim.configure({})
    os.remove(path)
    kayles:forget()
  end)

  after_each(function()
    nim.configure(settings)
    os.remove(path)
    os.remove(path .. ".partial")
    os.remove(path .. ".lock")
    kayles:forget()
  end)

  local function assert_refused(game, bytes, text)
    write(path, bytes)
    local ok, message = pcall(game.values, game, 100, { checkpoint = path })
    assert.is_false(ok)
    assert.matches(path, message, 1, true)
    assert.matches(text, message)
    assert.equal(bytes, read(path))
  end

  local function command_for(code, last)
    local script = 'require("nim").octal("%s"):values(%d, { checkpoint = "%s" })'
    return ("lua5.4 -e '%s'"):format(script:format(code, last, path))
  end

  it("is written in the documented format", function()
    kayles:values(5, { checkpoint = path })
    assert.equal(compose("0.77", { 0, 1, 2, 3, 1, 4 }, 1), read(path))
  end)

  it("supplies its values, at each width, instead of a computation", function()
    for _, width in ipairs({ 1, 2, 4 }) do
      kayles:forget()
      write(path, compose("0.77", { 0, 1, 2, 99 }, width))
      assert.equal(99, kayles:values(3, { checkpoint = path })[3])
    end
  end)

  it("of version 1 still opens", function()
    write(path, read("spec/codes/version1.checkpoint"))
    assert.same(kayles:values(300):totable(), kayles:values(300, { checkpoint = path }):totable())
    write(path, read("spec/codes/version1.checkpoint"))
    kayles:forget()
    assert.equal(71, kayles:period({ checkpoint = path }).preperiod)
    assert.equal(201, saved_count(path))
  end)

  it("resumes every kind of game", function()
    local games = { nim.subtraction({ 3, 700 }), nim.all_but({ 400 }), nim.games.subtract_square }
    for _, code in ipairs({ "0.6", "4!.0", "4.[3]", "0.F6", "{2+}!.0" }) do
      games[#games + 1] = nim.octal(code)
    end
    for _, game in ipairs(games) do
      game:forget()
      game:values(300, { checkpoint = path })
      local expected = game:values(450):totable()
      game:forget()
      assert.same(expected, game:values(450, { checkpoint = path }):totable(), game.name)
      game:forget()
      game:values(10, { checkpoint = path })
      assert.equal(451, saved_count(path))
      os.remove(path)
    end
  end)

  it("is refused, and kept, when cut short or changed anywhere", function()
    local good = compose("0.77", { 0, 1, 2, 3, 1, 4 }, 1)
    for length = 0, #good - 1 do
      assert_refused(kayles, good:sub(1, length), "truncated")
      local flipped = string.char(good:byte(length + 1) ~ 1)
      local is_version = length >= 9 and length < 12
      local changed = good:sub(1, length) .. flipped .. good:sub(length + 2)
      assert_refused(kayles, changed, is_version and "newer" or "damaged")
    end
    assert_refused(kayles, good .. "\n", "damaged")
    assert_refused(kayles, "My notes on Kayles\n", "not a checkpoint")
    assert_refused(kayles, compose("0.77", { 0 }, 1, 2), "version 2, newer")
  end)

  it("is refused, and kept, when it is another game's", function()
    assert_refused(kayles, compose("0.07", { 0, 0, 1 }, 1), "another game: its rules are 0.07")
    os.remove(path)
    nim.games.subtract_square:forget()
    nim.games.subtract_square:values(10, { checkpoint = path })
    local squares = read(path)
    assert_refused(nim.subtraction({ 1, 4, 9 }), squares, "subtraction{1,4,9,%.%.%.}")
    local fewer = nim.subtraction(function(amount)
      return amount == 1 or amount == 4
    end)
    assert_refused(fewer, squares, "another game")
  end)

  it("needs a usable path and a game that has a table", function()
    for text, case in pairs({
      ["cannot write the checkpoint"] = { kayles, path .. "/no/folder" },
      ["not a regular file"] = { kayles, "spec" },
      ["name of a file"] = { kayles, path .. "\0" },
      ["checkpoint needs"] = { nim.games.half, path },
      ["normal play"] = { kayles:misere(), path },
    }) do
      assert.error_matches(function()
        case[1]:period({ limit = 10, checkpoint = case[2] })
      end, text)
      assert.error_matches(function()
        case[1]:values(10, { checkpoint = case[2] })
      end, "checkpoint")
    end
  end)

  it("is written when a budget stops the run", function()
    local game = nim.octal("0.F6")
    nim.configure({ seconds = 0.05 })
    assert.error_matches(function()
      game:values(1000000, { checkpoint = path })
    end, "time budget")
    nim.configure(settings)
    local count = saved_count(path)
    game:values(0, { checkpoint = path })
    assert.equal(count, saved_count(path)) -- So no value was left out.
  end)

  it("needs no memory for values that the game has already", function()
    kayles:values(50000, { checkpoint = path })
    collectgarbage()
    nim.configure({ memory = nim.memory() + 1000 })
    assert.equal(50000, #kayles:values(50000, { checkpoint = path }))
  end)

  it("is refused to a second run at its start, and is free again afterwards", function()
    local failure
    local first = nim.subtraction(function(amount)
      failure = failure or select(2, pcall(kayles.values, kayles, 10, { checkpoint = path }))
      return amount == 1
    end)
    first:values(300, { checkpoint = path })
    assert.matches("in use by another run", failure)
    assert.equal(301, saved_count(path))
    assert.is_nil(io.open(path .. ".lock"))
    assert.equal(400, #first:values(400, { checkpoint = path }))
  end)

  it("is written through a symbolic link", function()
    local link = path .. ".link"
    finally(function()
      os.remove(link)
    end)
    assert(os.execute(("ln -s %s %s"):format(path, link)))
    for _, last in ipairs({ 100, 500 }) do
      kayles:values(last, { checkpoint = link })
      assert.equal(last + 1, saved_count(path))
    end
    assert.is_true(os.execute("test -L " .. link))
  end)

  it("survives a full disk", function()
    kayles:values(200, { checkpoint = path })
    local good = read(path)
    -- The cap would also cut short the counts of `make coverage`, so they go nowhere.
    local cap = "trap '' XFSZ; ulimit -f 2; export GCOV_PREFIX=/dev/null; "
    local pipe = io.popen(cap .. command_for("0.77", 100000) .. " 2>&1")
    assert.matches("cannot write the checkpoint", pipe:read("a"))
    assert.is_nil(pipe:close())
    assert.is_true(saved_count(path) >= #good - 40 and saved_count(path) < 100000)
    assert.equal(4, kayles:values(5, { checkpoint = path })[5])
    assert.is_nil(io.open(path .. ".partial"))
  end)

  local function signal_long_run(signal)
    local wait = ("while [ ! -e %s ] && kill -0 $!; do sleep 0.01; done; sleep 0.1"):format(path)
    local command = command_for("0.0007", 100000000) .. " 2>&1"
    local pipe <close> = io.popen(("%s & %s; kill -%s $!"):format(command, wait, signal))
    return pipe:read("a")
  end

  it("is written on Ctrl-C #slow", function()
    assert.matches("interrupted!", signal_long_run("INT"))
    assert.is_true(saved_count(path) > 256) -- So many were saved at the start.
  end)

  it("survives kill -9 #slow", function()
    signal_long_run("KILL")
    write(path .. ".partial", "half a draft")
    local game, last = nim.octal("0.0007"), saved_count(path) + 500
    local resumed = game:values(last, { checkpoint = path }):totable()
    game:forget()
    assert.same(game:values(last):totable(), resumed)
    assert.equal(last + 1, saved_count(path))
  end)
end)
