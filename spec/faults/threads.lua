-- usage: build/faults/host spec/faults/threads.lua
-- Runs itself in two more Lua states at once. Each must get this state's answers, under settings
-- of its own.
local host = require "host"
local nim = require "nim"
local workloads = require "spec.faults.workloads"

local expected = ...
assert(nim.configure({ threads = 2, seconds = 1000 }).threads == 1, "states share their settings")

local answers = {}
for index, workload in ipairs(workloads) do
  -- ThreadSanitizer misses Lua's long jumps, so its own memory is square in their number.
  local size = workload.size >= 1000 and workload.size // 5 or workload.size
  answers[index] = tostring(workload.solve(workload.make(), size))
end
local text = table.concat(answers, "\n")

if expected then
  assert(text == expected, text)
else
  assert(host.in_threads(2, "spec/faults/threads.lua", text), "a state on another thread failed")
  print(#answers .. " answers agree")
end
