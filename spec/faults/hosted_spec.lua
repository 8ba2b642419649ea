-- A quick share of each sweep. Each script says how to run all of it.
local effort = require "spec.support.effort"
local hosted = require "spec.faults.hosted"

describe("a fault at an allocation #slow", function()
  for _, fault in ipairs({ "once", "twice", "always", "ctrl_c" }) do
    it("is a clean error, and the call then succeeds: " .. fault, function()
      assert.is_true(hosted.count("each_allocation.lua " .. fault .. effort(" 2", " 300")) > 10)
    end)
  end

  it("leaves a seeded tournament with the same standings, or with an error", function()
    assert.is_true(hosted.count("each_allocation.lua twice 300 tournament") > 100)
  end)
end)

describe("an engine that is stopped #slow", function()
  for _, way in ipairs({ "seconds", "memory", "progress", "ctrl_c" }) do
    it("gives the right answer later: " .. way, function()
      assert.is_true(hosted.count("interruptions.lua " .. way .. effort(" 1", " 10")) > 10)
    end)
  end
end)
