// The misère values of a position with 0, 1, 2, ... Nim heaps of 2 added. They end by alternating,
// so they are kept as the shortest list whose last two repeat forever.
#ifndef NIM_SOLVE_SEARCH_GENUS_H
#define NIM_SOLVE_SEARCH_GENUS_H

#include "solve/search/stack.h"

// Gives the number of the top frame's list in the joint's `genera`.
Status genus_conclude(Stack *stack, Frame *frame, uint64_t *number);

// Drops the terms at the end that only repeat.
void genus_shorten(IntegerArray *genus);

// Replaces the contents of `genus` by the list of a tame position.
Status genus_of_tame(Budget *budget, uint64_t tameness, IntegerArray *genus);

#endif
