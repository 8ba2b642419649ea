// What the methods for misère sums need to know of the components.
#ifndef NIM_SOLVE_MISERE_SUMS_H
#define NIM_SOLVE_MISERE_SUMS_H

#include "solve/consult.h"

// Appends the components as their games simplify them, less those that count for nothing.
Status misere_simplify(Budget *budget, Sum sum, SumBuffer *simplified);

// From a theory that declares the game tame, if there is one.
Status misere_declared_tameness(Search *search, Game *game, State state, Answer *tameness);

// Searches each component as far as it must.
Status misere_tameness(Search *search, Sum sum, Answer *tameness);

// Lists a sum as a theory of sums takes it, and gives the game of its heaps: that of the largest
// which is not declared tame. It gives NULL unless each other component plays as a Nim heap.
Status misere_heaps(Search *search, Sum sum, IntegerArray *heaps, Game **game);

#endif
