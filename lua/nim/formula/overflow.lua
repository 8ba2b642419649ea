local errors = require "nim.errors"

---Raises the error for a formula whose numbers pass 64 bits.
return function()
  errors.raise(
    "unsolved",
    "the formula gives a number that is too large: it does not fit the limit of 2^63 - 1"
  )
end
