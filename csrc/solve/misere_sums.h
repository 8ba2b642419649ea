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

// Lists the sizes of a sum's components if they are all heaps of one game, and gives that game.
// Dead empty heaps of other games count as its own. Else it gives NULL.
Status misere_heaps(Budget *budget, Sum sum, IntegerArray *heaps, Game **game);

#endif
