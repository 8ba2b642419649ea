// Merges the members of an expansion that have the same outcome in every context.
#ifndef NIM_THEORY_QUOTIENT_REDUCTION_H
#define NIM_THEORY_QUOTIENT_REDUCTION_H

#include "theory/quotient/expansion.h"

// Fills a zeroed candidate, or leaves its order 0 if that would pass `order_limit`.
Status reduction_build(Budget *budget, const Expansion *expansion, size_t order_limit,
                       Candidate *reduced);

#endif
