// The misère values of a position with 0, 1, 2, ... Nim heaps of 2 added. They end by alternating,
// so they are kept as the shortest list whose last two repeat forever.
#ifndef NIM_SOLVE_SEARCH_GENUS_H
#define NIM_SOLVE_SEARCH_GENUS_H

#include "solve/search/search.h"

// Gives the number of the top frame's list in the joint's `genera`.
Status genus_conclude(Search *search, const Frame *frame, uint64_t *number);

// Replaces the contents of `genus` by the list of a sum. Also says whether the sum is tame.
// `tameness` is unknown, and the list is not made, if they depend on the horizon.
Status genus_of_sum(Search *search, Sum sum, IntegerArray *genus, Answer *tameness);

#endif
