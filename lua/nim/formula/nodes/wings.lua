-- Sequences of pairs along two lines, as the P-positions of Wythoff's game are.
local irrationals = require "nim.formula.irrationals"
local tree = require "nim.formula.tree"

local wings = {}

---`{ low, high, index }`: whether the point is the pair `(low(k), high(k, low))` for some `k` from
---0 on. `index` gives the only `k` that a point could have.
wings.one = tree.define("wing", {
  value = function(_, low, high, index)
    local known = {}
    return function(point)
      local k = index(point)
      known[1], known[2] = k and (k > 0 and k or 0), point[1]
      return low(known) == point[1] and high(known) == point[2]
    end
  end,
  text = function(node, wording)
    local sides = tree.renamed(wording, { "k", "x" })
    local slopes = {}
    for index, multiple in ipairs(tree.named(node, "multiple")) do
      slopes[index] = ("%s = %s"):format(multiple.name, irrationals.text(multiple.slope))
    end
    local low, high = tree.text(node[1], sides), tree.text(node[2], sides)
    return ("x = %s and y = %s, with %s"):format(low, high, table.concat(slopes, " and "))
  end,
})

---`{ upper, lower }`: one wing for where the first entry is the smaller, and one for the mirror.
wings.both = tree.define("wings", {
  value = function(_, upper, lower)
    return function(point)
      if point[1] <= point[2] then
        return upper(point)
      end
      return lower({ point[2], point[1] })
    end
  end,
  statement = function(node, wording)
    local format = tree.equal(node[1], node[2])
        and "P at (x, y) and (y, x) for k = 0, 1, ..., where %s"
      or "P at (x, y) for k = 0, 1, ..., where %s; and at (y, x), where %s"
    return format:format(table.unpack(tree.operand_texts(node, wording)))
  end,
})

return wings
