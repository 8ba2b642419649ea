// Who wins a sum of components, from whichever engine applies.
#ifndef NIM_SOLVE_PLAN_H
#define NIM_SOLVE_PLAN_H

#include "solve/known.h"
#include "solve/loopy/graph.h"

typedef struct {
    Sum sum;
    bool misere;
} Position;

// The nim-values of components in normal play, added up.
typedef struct {
    uint64_t value;  // Of those that have one.
    uint64_t rank;   // See Node. Components that are not loopy count 0.
    size_t unvalued; // How many have none: they are infinite, or depend on the horizon.
    size_t last_unvalued;
    bool is_undecided; // One of those depends on the horizon.
    bool sees_sum;     // A loopy component can split, so that ranks do not add up.
} Total;

typedef struct {
    Answer outcome; // Unknown when it depends on the horizon.
    Basis basis;
    Total total; // With BASIS_VALUES.
} Verdict;

bool sum_is_loopy(Sum sum);

// Gives the one component that counts, or `sum.count` if there are more or none.
Status sum_find_lone(Budget *budget, Sum sum, size_t *lone);

Status verdict_total(Search *search, Sum sum, Total *total);

Status verdict_outcome(Search *search, Position position, Verdict *verdict);

// Refuses an answer that is unknown.
Status verdict_require(Budget *budget, Answer answer);

// These refuse what depends on the horizon, and a nim-value that is not finite.
Status verdict_value(Search *search, Position position, uint64_t *value);
Status verdict_state_value(Search *search, Game *game, State state, bool misere, uint64_t *value);
Status verdict_remoteness(Search *search, Position position, uint64_t *code);

#endif
