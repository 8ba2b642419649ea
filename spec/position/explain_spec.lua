local nim = require "nim"

local function says(position, ...)
  local text = position:explain()
  for _, piece in ipairs({ ... }) do
    assert(text:find(piece, 1, true), ("%q is missing from:\n%s"):format(piece, text))
  end
end

local function take_one(to, n)
  to.range(math.max(0, n - 1), n - 1)
end

describe("explain", function()
  it("shows binary columns, remainders and Wythoff's pairs", function()
    says(nim.position(3, 4, 5), "is N", "3 = 011", "2 = 010", "take 2 from heap 1", "from 3 to 1")
    says(nim.position(1, 2, 3), "is P", "even sum")
    says(nim.bounded(3)(10, 7), "10 = 2 x 4 + 2")
    says(nim.games.wythoff(30000000000, 30000000002), "is (3, 5)", "Wythoff's theorem (proved)")
    says(nim.games.row("xx.x"), "kayles(2, 1)")
    says(nim.position(), "No move is left")
  end)

  it("tells proof from assumption and from search", function()
    local function parity(n)
      return n % 2
    end
    says(nim.heap_game(take_one)(5), "a search of its rules")
    says(nim.heap_game(take_one, { theory = { grundy = parity } })(5), "assumed")
    local cited = nim.heap_game(take_one, { theory = { grundy = parity, proved = "X" } })(5)
    says(cited, "the game's author cites (X)")
    assert.not_matches("proved", cited:explain())
  end)

  it("covers misère play", function()
    says(nim.position(1, 1, 1):misere(), "is P", "fickle")
    says(nim.heap_game(take_one)(5, 6):misere() + nim.position(2):misere(), "firm", "to be tame")
    says(nim.games.wythoff(2, 2):misere(), "is P", "is (2, 2)")
    says(nim.games.chomp(3, 2):misere() + nim.games.kayles(5):misere(), "a search")
  end)

  it("covers draws and games with no nim-values", function()
    local pass = nim.heap_game(function(to, n)
      to(n)
    end, { loopy = true })
    says(pass(1) + nim.position(2), "is D", "value ∞", "Drawing move: turn heap 1 into 1")
    says(nim.heap_game(take_one, { summable = false })(3), "is N", "leaving 2")
  end)

  it("works out the mex of a small position", function()
    local kayles = nim.games.kayles
    says(kayles(4), "kayles(1, 2)  1 xor 2 = 3", "mex {0, 2, 3} = 1")
    says(kayles(7) + nim.games.grundy(9), "From the options of grundy(9): mex {0, 2} = 1.")
    says(kayles(3):misere(), "their misere values", "mex {0, 1, 2} = 3")
    assert.not_matches("mex", kayles(1 << 60):explain())
    for heap = 1, 12 do
      local listed, options = {}, {}
      for value in kayles(heap):explain():match("mex {(.-)}"):gmatch("%d+") do
        listed[tonumber(value)] = true
      end
      for move in kayles(heap):moves() do
        options[move.to:grundy()] = true
      end
      assert.same(options, listed)
    end
  end)

  it("says so when a theory disagrees with the mex", function()
    local wrong = nim.heap_game(take_one):assume({
      grundy = function()
        return 0
      end,
    })
    says(wrong(3), "mex {0} = 1, but the game's theory says 0")
  end)

  it("gives an infinite value the finite values of its options as subscripts", function()
    local game = nim.heap_game(function(to, n)
      if n == 9 then
        to(0)
        to(2)
        to(9)
      else
        to.range(0, n - 1)
      end
    end, { loopy = true })
    says(game(9), "is N", "value ∞_{0,2}")
    says(game(9, 1), "is D", "value ∞_{1,3}")
  end)

  it("stays short for many components", function()
    local heaps = {}
    for heap = 1, 300 do
      heaps[heap] = heap
    end
    says(nim.position(heaps), "XOR, with 276 more")
    assert.is_true(#nim.position(heaps):explain() < 3000)
  end)
end)
