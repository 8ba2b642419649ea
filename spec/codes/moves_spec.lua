local effort = require "spec.support.effort"
local model = require "spec.support.code_model"
local nim = require "nim"

local E18 = 1000000000000000000

local function text_of(heaps)
  local parts = {}
  for _, heap in ipairs(heaps) do
    parts[#parts + 1] = heap > 0 and heap or nil
  end
  table.sort(parts)
  return table.concat(parts, "+")
end

-- What the moves of the first component leave, in order.
local function listed(moves)
  local texts = {}
  for move in moves do
    texts[#texts + 1] = move.index == 1 and text_of(move.to:states()) or nil
  end
  table.sort(texts)
  return texts
end

local function modelled(rules, heap, keep)
  local texts = {}
  model.each_move(rules, heap, function(parts)
    texts[#texts + 1] = keep(parts) and text_of(parts) or nil
  end)
  table.sort(texts)
  return texts
end

-- Beside a Nim heap of `value`, the winning moves of a heap are those that leave that value.
local function check_winning(rules, values, heap, value)
  local position = nim.octal(rules.code)(heap) + nim.position(value)
  local expected = modelled(rules, heap, function(parts)
    return model.value_of(values, parts) == value
  end)
  assert.same(expected, listed(position:winning_moves()), rules.code .. " " .. heap)
end

local function random_rules()
  return model.random({
    most_heaps = math.random(4),
    suffixes = { "", "", "!", "?", "=" },
    or_more = math.random(3) == 1,
    tail = math.random(3) == 1,
  })
end

describe("the moves of take-and-break games", function()
  before_each(function()
    math.randomseed(11)
  end)

  it("are those of the model, and so are the winning ones #slow", function()
    for _ = 1, 80 do
      local rules, heap = random_rules(), math.random(0, 14)
      local values = model.values(rules, heap)
      local position = nim.octal(rules.code)(heap)
      assert.same(modelled(rules, heap, text_of), listed(position:moves()), rules.code)
      for value = 0, values[heap] + 1 do
        check_winning(rules, values, heap, value)
      end
    end
  end)

  it("are the only ones that may be written by hand #slow", function()
    local everything = { [0] = { [0] = "", more = 0 }, tail = { { [0] = "", more = 0 } } }
    for _ = 1, 30 do
      local rules, legal = random_rules(), {}
      local game = nim.octal(rules.code)
      for _, text in ipairs(modelled(rules, 7, text_of)) do
        legal[text] = true
      end
      model.each_move(everything, 7, function(parts)
        local played, refusal = pcall(game(7).play, game(7), { index = 1, to = game(parts) })
        assert(played or refusal:find("illegal move"), refusal)
        assert.equal(legal[text_of(parts)] or false, played, rules.code .. " " .. text_of(parts))
      end)
    end
  end)

  it("are all found by a proved period, with or without a saltus #slow", function()
    for _, code in ipairs({
      "0.77",
      "0.17",
      "0.F",
      "0.F8",
      "0.B8",
      "0.8",
      "0.V",
      effort(nil, "0.FF"),
    }) do
      local rules, game = model.plain(code), nim.octal(code)
      game:forget()
      local heap = game:period().checked + (code == "0.V" and 15 or 40)
      local values = nim.octal(code):values(heap):totable()
      game:forget()
      game:period()
      for _, value in ipairs({ 0, 1, values[heap] // 2, values[heap - 1], values[heap] + 1 }) do
        check_winning(rules, values, heap, value)
      end
    end
  end)

  it("win at once from the largest heaps", function()
    local games = { nim.subtraction({ 2, 5, 7 }), nim.all_but({ 2, 3, 7 }), nim.all_but({}) }
    for _, code in ipairs({ "0.77", "0.137", "4.005", "0.F", "0.F8", "0.B8", "0.28", "0.9C" }) do
      games[#games + 1] = nim.octal(code)
    end
    for _, game in ipairs(games) do
      for _, heap in ipairs({ E18, E18 + math.random(E18), math.maxinteger }) do
        local value = game(heap):grundy()
        local position = game(heap) + nim.position(math.random(0, math.max(value - 1, 0)))
        local seen = {}
        for move in position:winning_moves() do
          assert.equal("P", position:play({ index = move.index, to = move.to }):outcome())
          seen[#seen + 1] = move
          if #seen == 3 then
            break
          end
        end
        assert.equal(value > 0, #seen > 0, game.name)
      end
    end
  end)

  it("end where a huge heap has only a few winning ones", function()
    -- A smaller heap of the same residue has as many, if they are few.
    local kayles = nim.games.kayles
    for value = 8, 15 do
      local position = kayles(E18) + nim.position(value)
      local count = 0
      for move in position:winning_moves() do
        count = count + (move.index == 1 and 1 or 0)
        if count > 100 then
          break
        end
      end
      local smaller = listed((kayles(E18 % 12 + 12000) + nim.position(value)):winning_moves())
      assert.equal(math.min(#smaller, 101), count)
    end
  end)

  it("come lazily from a huge heap of any code", function()
    for _, code in ipairs({ "0.[1]", "0.[04]", "{2+}=.0", "{3+}!.0", "8?.0", "4!.0" }) do
      local position = nim.octal(code)(E18)
      local move = position:moves()()
      assert.is_true(position:play({ index = 1, to = move.to }) == move.to)
    end
    assert.equal(1, nim.games.subtract_square(math.maxinteger):moves()().taken)
  end)

  it("win among more partitions than could be listed", function()
    for _, code in ipairs({ "{2+}!.0", "0.{3+}", "0.{4?+}" }) do
      local game = nim.octal(code)
      for _, value in ipairs({ 0, game(250):grundy() - 1 }) do
        local position = game(250) + nim.position(value)
        assert.equal("P", position:play(position:winning_move()):outcome())
      end
    end
  end)

  it("are explained by the period", function()
    assert.matches("period 12, proved by the Guy%-Smith", nim.games.kayles(E18):explain())
    assert.matches("saltus 4", nim.octal("0.B8")(E18):explain())
  end)
end)
