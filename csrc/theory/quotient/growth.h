// Estimates how many positions a search of a sum of heaps may visit. That decides only how much
// work the quotient is worth, never an answer.
#ifndef NIM_THEORY_QUOTIENT_GROWTH_H
#define NIM_THEORY_QUOTIENT_GROWTH_H

#include "theory/quotient/quotient.h"

// A zeroed one has judged nothing.
typedef struct {
    size_t read_count; // The heaps that it was judged from.
    bool is_judged;
    bool splits;       // Whether heaps split freely.
    uint64_t loss;     // If so, the fewest tokens that a split takes.
    uint64_t smallest; // The smallest heap that has a move.
    ARRAY(double) partitions;
} Growth;

// Judges from the game's digits, or from the moves that the quotient has read so far.
void growth_judge(Growth *growth, const Quotient *quotient);

// `most_followers` bounds those of each heap that does not split freely.
Status growth_positions(Budget *budget, Growth *growth, State heaps, double most_followers,
                        double *positions);

#endif
