// A finer monoid than a candidate's: a position's element, together with how many copies it has
// of a few chosen heaps. It may be large, so it has no table of its own.
#ifndef NIM_THEORY_QUOTIENT_EXPANSION_H
#define NIM_THEORY_QUOTIENT_EXPANSION_H

#include "theory/quotient/candidate.h"

enum {
    EXPANSION_COUNTERS = 8
};

// Counts 0, 1, ..., size - 1 copies of a heap, and then goes round the last `cycle` of those.
typedef struct {
    uint32_t heap;
    uint32_t size;
    uint32_t cycle;
} Counter;

// Members are numbered in the order of their least positions.
typedef struct {
    Valuation valuation;
    size_t heap_count;
    Counter chosen[EXPANSION_COUNTERS];
    size_t chosen_count;
    Monoid counters;
    ElementArray count_of_heap;
    PairArray members;
    LinkArray least;
    IndexArray member_at;  // By valuation_index.
    IndexArray generators; // The heaps that are least positions.
    ByteArray losing;
} Expansion;

static inline uint32_t expansion_member(const Expansion *expansion, Pair pair) {
    return expansion->member_at.items[valuation_index(&expansion->valuation, pair)];
}

static inline uint32_t expansion_multiply(const Expansion *expansion, size_t member, Pair factor) {
    Pair pair = expansion->members.items[member];
    return expansion_member(expansion, valuation_multiply(&expansion->valuation, pair, factor));
}

// Builds a zeroed expansion on the first heaps of a candidate, which must outlive it. It gets the
// counters that make `position` the least of its member, so the empty position gets none.
// `fits` is false when that takes too many.
Status expansion_build(Budget *budget, Expansion *expansion, const Candidate *candidate,
                       size_t heap_count, const IndexArray *position, bool *fits);

// Gives each member the outcome that its least position has, if its options have theirs.
Status expansion_find_outcomes(Budget *budget, Expansion *expansion, const MoveTable *options);

void expansion_free(Budget *budget, Expansion *expansion);

#endif
