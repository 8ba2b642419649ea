local compare = require "spec.oracle.compare"
local graph = require "spec.oracle.graph"
local known = require "spec.oracle.known_games"
local nim = require "nim"
local round = require "spec.oracle.differential"

describe("the differential test", function()
  it("notices a game that differs from its model", function()
    math.randomseed(1)
    local model = known.nim()
    model.game = nim.bounded(3)
    assert.error_matches(function()
      compare.sum({ graph.part(model, 4) }, {})
    end, "bounded")
  end)

  it("agrees on a few random sums", function()
    for seed = 1, 10 do
      round(seed)
    end
  end)

  it("agrees on a thousand positions #slow", function()
    local seed, positions = 10, 0
    while positions < 1000 do
      seed = seed + 1
      positions = positions + round(seed)
    end
  end)
end)
