-- Nim: take any amount from one heap.
-- The next line keeps editors from taking this file for the module of the same name.
---@meta nim.games.nim
local games = require "nim.game"

return games.built_in("heap", function(to, n)
  to.range(0, n - 1)
end, {
  name = "nim",
  description = "Take any amount from one heap.",
  theory = {
    proved = "Bouton's theorem",
    period = { preperiod = 0, period = 1, saltus = 1 },
    grundy = function(n)
      return n
    end,
    reach = function(to, value, n)
      if value < n then
        to(value)
      end
    end,
    misere = {
      proved = "Bouton's theorem for misere Nim",
      fickle = function(n)
        return n <= 1
      end,
    },
  },
})
