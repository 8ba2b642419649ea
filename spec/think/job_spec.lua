-- Jobs. Steps of no time pause wherever they can, so little here depends on the clock. Random games
-- are thought about in spec/oracle/compare.lua.
local effort = require "spec.support.effort"
local fails = require "spec.support.fails"
local nim = require "nim"
local questions = require "spec.bench.support.long_questions"

local SCALE = effort(0.002, 0.05)
local MOST_STEPS = 5000000

local function finish(job, seconds)
  for steps = 1, MOST_STEPS do
    if job:step(seconds or 0) then
      return steps
    end
  end
  error("the job makes no progress")
end

local function assert_right(job, position)
  local outcome = position:outcome()
  assert.equal(outcome, job:outcome())
  local after = position:play(job:move()):outcome()
  assert.equal(({ N = "P", D = "D", P = "N" })[outcome], after)
end

local function chain(options)
  local counter = { calls = 0 }
  local function rule(to, n)
    counter.calls = counter.calls + 1
    for taken = 1, math.min(n, 2) do
      to(n - taken)
    end
  end
  return nim.heap_game(rule, options), counter
end

local function settled_memory()
  collectgarbage()
  collectgarbage()
  return nim.memory()
end

describe("a job #slow", function()
  for _, question in ipairs(questions) do
    it("gives the answer of one call, " .. question.name, function()
      local position = question.make(SCALE)
      local job = nim.think(position, { guess = 0 })
      assert.is_true(finish(job) > 1)
      local outcome, text = job:outcome(), tostring(job:move())
      local again = question.make(SCALE)
      assert.equal(again:outcome(), outcome)
      assert.equal(tostring(again:winning_move() or text), text)
      assert_right(job, position)
    end)

    it("runs beside others on the same game, " .. question.name, function()
      local start = question.make(SCALE)
      local positions, jobs = { start, start }, {}
      math.randomseed(1)
      for index = 3, 5 do
        positions[index] = start:play(start:random_move())
      end
      for index, position in ipairs(positions) do
        jobs[index] = nim.think(position, { guess = index % 2 * 0.5 })
      end
      repeat
        local unfinished = 0
        for _, job in ipairs(jobs) do
          unfinished = unfinished + (job:step(math.random(0, 1) * 0.00002) and 0 or 1)
        end
      until unfinished == 0
      start:game():forget()
      for index, job in ipairs(jobs) do
        if not positions[index]:is_over() then
          assert_right(job, positions[index])
        end
      end
    end)
  end
end)

describe("a job", function()
  local DEPTH = 3000

  it("has a legal move from the start, and an outcome only at the end", function()
    local position = chain()(DEPTH + 1)
    local job = nim.think(position)
    repeat
      assert.is_nil(job:outcome())
      assert.equal("position", nim.type(position:play(job:move())))
    until job:step(0.0001)
    assert_right(job, position)
    assert.is_true(job:step(0))
    assert.matches("^job on game%(3001%): N$", tostring(job))
  end)

  it("has no move where none is left", function()
    for outcome, position in pairs({ P = nim.position(0), N = nim.position(0):misere() }) do
      local job = nim.think(position)
      assert.is_nil(job:move())
      finish(job)
      assert.same({ outcome }, { job:outcome(), job:move() })
    end
  end)

  it("runs the rule once for a state, whatever is searched between its steps", function()
    for _, options in ipairs({ {}, { loopy = true } }) do
      settled_memory() -- Collecting many dead loopy games would clear the graph that all share.
      local game, counter = chain(options)
      local other, job = chain(options), nim.think(game(DEPTH), { guess = 0 })
      local steps = 0
      repeat
        steps = steps + 1
        other(steps % 50):grundy()
        assert(options.loopy or pcall(other.forget, other))
      until job:step(0)
      assert.equal("P", job:outcome())
      assert.is_true(counter.calls < DEPTH * (options.loopy and 2.1 or 1.1), counter.calls)
    end
  end)

  it("keeps its work when a later job on the same position is dropped", function()
    for _, options in ipairs({ {}, { loopy = true } }) do
      settled_memory()
      local game, counter = chain(options)
      local job, has_dropped = nim.think(game(DEPTH), { guess = 0 }), false
      repeat
        if not has_dropped and counter.calls > DEPTH * (options.loopy and 1.6 or 0.6) then
          nim.think(game(DEPTH), { guess = 0 }):step(0)
          has_dropped = settled_memory() > 0
        end
      until job:step(0)
      assert.is_true(has_dropped)
      assert.is_true(counter.calls < DEPTH * (options.loopy and 2.1 or 1.1), counter.calls)
    end
  end)

  it("leaves other questions about its game free to be asked", function()
    local game = chain()
    local job = nim.think(game(DEPTH + 1), { guess = 0 })
    for _ = 1, DEPTH // 2 do
      job:step(0)
    end
    assert.equal("P", game(DEPTH - 30):outcome())
    game:forget()
    assert.equal(DEPTH % 3, game(DEPTH):grundy())
    finish(job)
    assert_right(job, game(DEPTH + 1))
  end)

  it("is no cause for a cycle to be missed", function()
    local job = nim.think(chain()(DEPTH), { guess = 0 })
    job:step(0)
    local round = nim.heap_game(function(to, n)
      to((n + 1) % 7)
    end)
    fails(function()
      return round(0):outcome()
    end, "has a cycle")
    fails(function()
      finish(nim.think(round(3)))
    end, "has a cycle")
    assert.is_nil(job:outcome())
  end)

  it("never cuts short a rule that asks the solver", function()
    local inner, begun, ended = chain(), 0, 0
    local outer = nim.heap_game(function(to, n)
      begun = begun + 1
      local value = inner(n * 100):grundy()
      ended = ended + 1
      return n > 0 and to(value == 1 and n - 1 or n // 2)
    end)
    local job = nim.think(outer(20), { guess = 0 })
    finish(job)
    assert.equal(begun, ended)
    assert_right(job, outer(20))
  end)

  it("works in coroutines, and may pass from one to another", function()
    local position = questions[#questions].make(SCALE)
    local job = nim.think(position)
    local function worker()
      while not job:step(0) do
        coroutine.yield()
      end
      return true
    end
    local workers, turn = { coroutine.wrap(worker), coroutine.wrap(worker) }, 0
    repeat
      turn = turn + 1
    until workers[turn % 2 + 1]()
    assert_right(job, position)
  end)

  it("holds no memory once it is dropped with its game", function()
    local before = settled_memory()
    for _, options in ipairs({ {}, { loopy = true } }) do
      local game = chain(options)
      local job = nim.think(game(1000000), { guess = 0 })
      for _ = 1, 5000 do
        job:step(0)
      end
      local held = nim.memory()
      assert.is_false(job:step(0))
      job = nil -- luacheck: ignore 311
      assert.is_true(settled_memory() < held)
      assert.equal("P", game(3):outcome())
    end
    assert.is_true(settled_memory() <= before)
  end)

  it("proves a theorem for a huge position, unless it is told not to #slow", function()
    local function halves()
      return nim.heap_game(function(to, n)
        for taken = 1, math.min(n, 2) do
          to(n - taken)
        end
        if n >= 2 and n % 2 == 0 then
          to(n // 2)
        end
      end)
    end
    local game = halves()
    local position = game(1000000000000000001)
    local jobs = { nim.think(position), nim.think(game(1000000000000000000)) }
    repeat
      local first, second = jobs[1]:step(0.0002), jobs[2]:step(0.0002)
    until first and second
    assert.same({ "N", "P" }, { jobs[1]:outcome(), jobs[2]:outcome() })
    assert.equal(position:winning_move(), jobs[1]:move())
    local plain = nim.think(halves()(1000000000000000001), { prove = false })
    for _ = 1, 200 do
      assert.is_false(plain:step(0.0002))
    end
  end)

  it("finds the same theorem when its automata are made in pieces #slow", function()
    local function near_diagonal()
      return nim.tuple_game(function(to, a, b)
        to.line(1, 0)
        to.line(0, 1)
        for first = 1, a do
          for second = math.max(1, first - 1), math.min(b, first + 1) do
            to(a - first, b - second)
          end
        end
      end)
    end
    local before = settled_memory()
    local dropped = nim.think(near_diagonal()(1 << 50, 1 << 51), { guess = 0 })
    for _ = 1, 100 do
      dropped:step(0)
    end
    dropped = nim.think(nim.position(1))
    assert.is_true(dropped:step(1) and settled_memory() < before + 100000)
    local job = nim.think(near_diagonal()(1 << 50, 1 << 51), { guess = 0 })
    finish(job, 0)
    assert.equal(tostring(near_diagonal()(1 << 50, 1 << 51):winning_move()), tostring(job:move()))
  end)

  it("cancels equal parts that it could not solve #slow", function()
    local board = nim.games.cram(9, 9)
    local position = board + nim.position(3, 1000000) + board
    local job = nim.think(position, { guess = 0.9 })
    finish(job, 0.01)
    assert.equal("take 999997 from heap 3, leaving 3", tostring(job:move()))
    job = nim.think(position:play(job:move()), { guess = 0.9 })
    finish(job, 0.01)
    assert.equal("P", job:outcome())
    nim.games.cram:forget()
  end)

  it("raises what the solver raises, and can go on afterwards", function()
    local position = chain()(200000)
    local job = nim.think(position, { guess = 0 })
    local before = nim.configure({ memory = settled_memory() + 100000 })
    local _, _, kind = nim.try(finish, job, 0.001)
    nim.configure(before)
    assert.equal("memory", kind)
    position:play(job:move())
    finish(job, 0.01)
    assert_right(job, position)
  end)

  it("refuses bad arguments", function()
    local job
    local selfish = nim.heap_game(function()
      job:step(0)
    end)
    job = nim.think(selfish(1))
    for message, action in pairs({
      ["must be a position, got game"] = { nim.think, selfish },
      ["unknown option 'seconds'"] = { nim.think, selfish(1), { seconds = 1 } },
      ["from 0 to below 1"] = { nim.think, selfish(1), { guess = 1 } },
      ["from 0 up; got nil"] = { job.step, job },
      ["from 0 up; got -1"] = { job.step, job, -1 },
      ["called with a colon"] = { job.step, 0.004 },
      ["from the rule that it runs"] = { job.step, job, 1 },
    }) do
      fails(function()
        action[1](table.unpack(action, 2))
      end, message)
    end
  end)
end)
