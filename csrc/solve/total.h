// Sums in normal play: the nim-values of the components, added up. Those of loopy games are the
// generalised values of Smith, Fraenkel and Perl, and may be infinite.
#ifndef NIM_SOLVE_TOTAL_H
#define NIM_SOLVE_TOTAL_H

#include "solve/search/search.h"

typedef struct {
    uint64_t value;  // Of those that have one.
    uint64_t rank;   // See Node. Components that are not loopy count 0.
    size_t unvalued; // How many have none: they are infinite, or depend on the horizon.
    size_t last_unvalued;
    Grounds grounds;
    bool is_undecided; // One of those depends on the horizon.
    bool sees_sum;     // A loopy component can split, so that ranks do not add up.
} Total;

Status total_of_sum(Search *search, Sum sum, Total *total);

// The outcome of the sum that has this total. It is unknown when it depends on the horizon.
Status total_outcome(Search *search, Sum sum, const Total *total, Answer *outcome);

#endif
