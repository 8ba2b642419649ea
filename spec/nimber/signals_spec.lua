local support = require "spec.nimber.support"

local FILES = {
  ["loading.lua"] = "print 'begun' while true do end",
  ["coroutine.lua"] = [[
    local spin = coroutine.wrap(function() print "begun" while true do end end)
    return nim.heap_game(function() spin() end)]],
  ["deaf.lua"] = [[
    return nim.heap_game(function()
      print "begun"
      print(("a"):rep(300):find(("a*"):rep(30) .. "b"))
    end)]],
}

describe("signals to nimber #slow", function()
  for _, signal in ipairs { "TERM", "HUP", "XCPU", "INT" } do
    it("saves the checkpoint at SIG" .. signal .. ", and dies of it", function()
      local folder <close> = support.folder()
      local command = "nimber values --game 0.007 --threads 1 --checkpoint saved --upto "
      folder:converse(
        command .. "1e8",
        ([[see "/100M"; exec kill -%s [exp_pid]; dies SIG%s]]):format(signal, signal)
      )
      assert.is_true(#folder:read "saved" > 1000)
      local plain = folder:output "nimber values --game 0.007 --upto 3000"
      assert.equal(plain, folder:output(command .. "3000"))
    end)
  end

  it("goes on at SIGHUP under nohup", function()
    local folder <close> = support.folder {
      ["hangup.lua"] = 'os.execute "kill -HUP $PPID" return nim.games.kayles',
    }
    assert.matches("^N", folder:output "nohup nimber solve --game hangup.lua 3")
  end)

  it("stops a loop of the shell at Ctrl-C", function()
    local folder <close> = support.folder(FILES)
    folder:write("loop", "for i in 1 2; do nimber solve --game loading.lua 3; echo went on; done")
    local shown = folder:converse("bash loop", [[see "begun"; interrupt; dies SIGINT]])
    assert.not_matches("went on", shown)
  end)

  for _, name in ipairs { "loading.lua", "coroutine.lua" } do
    it("stops the loop of " .. name .. " by Ctrl-C, SIGTERM or --seconds", function()
      local folder <close> = support.folder(FILES)
      local command = "nimber solve 3 --game " .. name
      folder:converse(command, [[see "begun"; interrupt; see "interrupted"; dies SIGINT]])
      folder:converse(command, "see begun; exec kill [exp_pid]; dies SIGTERM")
      local _, errors, status = folder:run(command .. " --seconds 0.1")
      assert.matches("%-%-seconds", errors)
      assert.equal(2, status)
    end)
  end

  it("times the loading of every kind of file", function()
    local folder <close> = support.folder(FILES)
    for _, command in ipairs { "sweep", "tournament", "play --against", "--game" } do
      local _, errors, status = folder:run("nimber --seconds 0.05 " .. command .. " loading.lua")
      assert.matches("loading.lua is still loading after 0.05 seconds", errors, 1, true)
      assert.equal(2, status)
    end
  end)

  it("dies at the third Ctrl-C, where no Lua code runs", function()
    local folder <close> = support.folder(FILES)
    local presses = ("interrupt; after 100; "):rep(3)
    folder:converse("nimber solve 3 --game deaf.lua", 'see "begun"; ' .. presses .. "dies SIGINT")
  end)
end)
