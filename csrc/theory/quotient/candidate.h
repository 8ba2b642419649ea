// A claim about misère play: an element for each heap, and which products of them are P.
//
// Positions are ordered by their largest heap, then by their next largest, and so on. Every move
// leads to an earlier position. Elements are numbered in the order of their least positions.
#ifndef NIM_THEORY_QUOTIENT_CANDIDATE_H
#define NIM_THEORY_QUOTIENT_CANDIDATE_H

#include "theory/quotient/move_table.h"

// A position in a list of positions: an earlier one of the list, plus a heap that is no smaller
// than any of its heaps. Item 0 of such a list is the empty position.
typedef struct {
    uint32_t rest;
    uint32_t heap;
} Link;

typedef ARRAY(Link) LinkArray;

typedef struct {
    Monoid monoid;
    ElementArray of_heap;
    LinkArray least;      // The least position of each element.
    uint64_t *completing; // For each element, the set of those that make a P element with it.
} Candidate;

static inline uint64_t *candidate_completing(const Candidate *candidate, size_t element) {
    return candidate->completing + element * set_words(candidate->monoid.order);
}

static inline bool candidate_is_losing(const Candidate *candidate, size_t element) {
    return set_has(candidate->completing, element);
}

// Allocates the two tables, with no element P. The caller fills the products.
Status candidate_allocate(Budget *budget, Candidate *candidate, size_t order);

// Accepts a zeroed or partly built candidate.
void candidate_free(Budget *budget, Candidate *candidate);

// Fills `wins` with the contexts in which a heap has a winning move: the elements that make a P
// element with one of its options. Only smaller heaps need to have elements.
Status candidate_winning_contexts(Budget *budget, const Candidate *candidate,
                                  const MoveTable *options, size_t heap, uint64_t *wins);

// Appends the heaps of a listed position, largest first.
Status links_append_heaps(Budget *budget, const Link *links, size_t index, IndexArray *heaps);

#endif
