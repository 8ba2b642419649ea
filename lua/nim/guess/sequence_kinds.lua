-- The kinds of formula in one argument. Formulas for several heaps are built from them too.
return {
  (require "nim.guess.kinds.period"),
  (require "nim.guess.kinds.recurrence"),
  (require "nim.guess.kinds.quadratic"),
  (require "nim.guess.kinds.runs"),
  (require "nim.guess.kinds.digits"),
}
