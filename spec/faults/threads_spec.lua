local digest = require "spec.heap.digest"
local hosted = require "spec.faults.hosted"
local nim = require "nim"
local workloads = require "spec.faults.workloads"

describe("two Lua states on two threads #slow", function()
  it("share nothing, and get the same answers from every engine", function()
    assert.equal(#workloads, hosted.count("threads.lua"))
  end)
end)

describe("the workers of an octal game #slow", function()
  it("get the values that one thread does", function()
    local settings = nim.configure({})
    finally(function()
      nim.configure(settings)
    end)
    -- Sizes at which the sparse engine, and then the dense one, start their workers.
    for _, job in ipairs({ "0.6:24000", "0.161:16000", "0.00777777:6000" }) do
      nim.configure({ threads = 1 })
      local expected = digest.solve(job)
      nim.configure({ threads = 3 })
      assert.equal(expected, digest.solve(job), job)
    end
  end)
end)
