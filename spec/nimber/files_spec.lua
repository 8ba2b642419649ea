local support = require "spec.nimber.support"

local FILES = {
  ["league.lua"] = [[return {
    players = { nim.players.perfect(), nim.players.random() },
    starts = { nim.position(1, 2) },
    seed = 1,
  }]],
  ["endless.lua"] = "while true do end",
}

-- Each writes the file whose name follows.
local WRITERS = {
  "nimber plot --upto 300 --output",
  "nimber tournament league.lua > table --plot",
  "nimber merge shard --output",
}

local function prepared_folder()
  local folder = support.folder(FILES)
  folder:output "nimber sweep subtraction:4 --limit 50 > shard"
  return folder
end

describe("the files that nimber writes #slow", function()
  for _, writer in ipairs(WRITERS) do
    it("go through links and pipes: " .. writer, function()
      local folder <close> = prepared_folder()
      folder:output(
        ([[set -e
        mkdir deep; echo old > deep/real; chmod 640 deep/real
        ln -s real deep/inner; ln -s deep/inner link; ln -s deep/new dangling; mkfifo pipe
        cat pipe > piped &
        for name in plain link dangling pipe; do %s $name; done
        %s /dev/fd/3 3> described
        wait; test -L link -a -L deep/inner -a -L dangling -a -p pipe]]):format(
          writer,
          writer
        )
      )
      for _, name in ipairs { "deep/real", "deep/new", "piped", "described" } do
        assert.equal(folder:read "plain", folder:read(name), name)
      end
      assert.matches("^%-rw%-r%-%-%-%-%-", folder:output "ls -l deep/real")
    end)

    it("add to a descriptor, and keep what it was given before: " .. writer, function()
      local folder <close> = prepared_folder()
      local script = [[set -e
        %s plain
        echo before > appended; %s /dev/fd/3 3>> appended
        { echo before; %s /dev/stderr; echo after; } 2>&1 | cat > piped
        { echo before; %s /dev/stderr; echo after; } > shared 2>&1]]
      folder:output(script:format(writer, writer, writer, writer))
      local picture = folder:read "plain"
      assert.equal("before\n" .. picture, folder:read "appended")
      assert.matches(picture, folder:read "shared", 1, true)
      assert.equal(folder:read "piped", folder:read "shared")
    end)

    it("stay as they were when the write fails: " .. writer, function()
      local folder <close> = prepared_folder()
      folder:write("kept", "old")
      local _, errors, status = folder:run("ulimit -f 1; " .. writer .. " kept")
      assert.matches("cannot write kept: File too large", errors)
      assert.same({ 2, "old" }, { status, folder:read "kept" })
      assert.not_matches("%.nimber", folder:output "ls -A")
    end)
  end

  it("are refused before the work, where they cannot be written", function()
    local folder <close> = support.folder(FILES)
    folder:output "mkdir folder; ln -s circle circle"
    for arguments, cause in pairs {
      ["plot --game endless.lua --upto 9 --output missing/p.svg"] = "missing/p.svg: No such",
      ["plot --game endless.lua --upto 9 --output folder"] = "folder: Is a directory",
      ["tournament endless.lua --plot circle"] = "circle: Too many levels",
      ["sweep octal:8 --output missing/out"] = "missing/out: No such",
    } do
      local _, errors, status = folder:run("nimber " .. arguments)
      assert.matches("cannot write " .. cause, errors, 1, true)
      assert.equal(2, status)
    end
  end)

  it("are not made by a run that fails", function()
    local folder <close> = support.folder()
    assert.equal(2, select(3, folder:run "nimber plot --game nothing --upto 9 --output p.svg"))
    assert.not_matches("p.svg", folder:output "ls -A")
  end)

  it("have one writer at a time, also after a sweep has mended its file", function()
    local folder <close> = prepared_folder()
    folder:write(
      "list.lua",
      [[return { nim.heap_game(function(_, n)
        if n == 0 then
          os.execute "nimber sweep subtraction:1 --output out; nimber merge shard --output out"
        end
      end) }]]
    )
    for _, start in ipairs { "rm -f out", [[printf '{"game":' > out]] } do
      local _, errors, status = folder:run(start .. "; nimber sweep list.lua --output out")
      assert.equal(2, select(2, errors:gsub("another run is writing out", "")))
      assert.same({ 0, 1 }, { status, #support.json_lines(folder:read "out") })
    end
  end)

  it("let a sweep go on through a descriptor of its file", function()
    local folder <close> = prepared_folder()
    local count = #support.json_lines(folder:read "shard")
    for _, target in ipairs { "/dev/stdout >> out", "/dev/fd/3 3>> out" } do
      folder:write("out", folder:read("shard"):sub(1, -9))
      folder:output("nimber sweep subtraction:4 --limit 50 --output " .. target)
      assert.equal(count, #support.json_lines(folder:read "out"))
    end
  end)

  it("are not taken from a run that began to write them later", function()
    local folder <close> = support.folder {
      ["list.lua"] = [[return { nim.heap_game(function(_, n)
        if n == 0 then
          os.execute "echo > started; cat finished"
        end
      end) }]],
      ["game.lua"] = [[os.execute "nimber sweep list.lua --output out > /dev/null & cat started"
        return nim.games.kayles]],
    }
    local _, errors = folder:run [[mkfifo started finished
      nimber plot --game game.lua --upto 9 --output out; echo > finished]]
    assert.matches("another run is writing out", errors)
    assert.not_matches("<svg", folder:read "out")
  end)

  it("include standard output, whose failure is an error", function()
    for _, command in ipairs {
      "nimber --help",
      "nimber solve --help",
      "nimber --version",
      "echo 'print(1)' | nimber",
      "echo 'print(1) quit()' | nimber",
    } do
      local _, errors, status = support.run(command .. " > /dev/full")
      assert.matches("cannot write the output", errors)
      assert.not_matches("traceback", errors)
      assert.equal(2, status, command)
    end
  end)
end)
