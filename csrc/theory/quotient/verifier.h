// Checks a candidate against every position of its heaps, one heap after another.
//
// A candidate is right exactly when (1) no move leads from P to P, and (2) every N-position that
// has a move has a move to P. Whether a heap has a move to P depends only on its context: the
// element of the rest of the position. So (1) is a test of each heap in each context.
//
// For (2), call (x, z) a stuck pair when xz is N and some position of element x has no move to P
// in the context z. Adding a heap of element h to such a position turns (x, hz) into (xh, z),
// provided that the heap has no move to P in its context xz. So all stuck pairs are found by a
// search from the pairs (1, z), among at most order^2 of them, and (2) fails exactly when a
// position with a move is stuck in the context 1.
#ifndef NIM_THEORY_QUOTIENT_VERIFIER_H
#define NIM_THEORY_QUOTIENT_VERIFIER_H

#include "theory/quotient/candidate.h"

// A position's element, and where the contexts end in which it is the least one stuck.
typedef struct {
    Element element;
    uint32_t end;
} Witness;

typedef struct {
    size_t order; // 0 until it is started.
    size_t heap_count;
    size_t extended;     // How many positions have had the next heap added.
    IndexArray failure;  // The least position known to be wrong, largest heap first. May be empty.
    uint64_t *stuck;     // For each element, a set of contexts.
    LinkArray positions; // In increasing order.
    ARRAY(Witness) witnesses;
    ElementArray contexts;
    // The contexts z with hz = y are divided[divided_ends[y]] to divided[divided_ends[y + 1] - 1].
    ElementArray divided;
    IndexArray divided_ends;
} Verifier;

// A heap that is to be checked, as the element that it is claimed to be.
typedef struct {
    Element element;
    const uint64_t *wins; // From candidate_winning_contexts.
} Claim;

// Starts a zeroed verifier with no heaps. After a failure it can only be freed.
Status verifier_start(Budget *budget, Verifier *verifier, const Candidate *candidate);

// Whether the candidate stays right with the next heap, which has a move.
bool verifier_accepts(const Verifier *verifier, const Candidate *candidate, Claim claim);

// Sets `failure` for a claim that is not accepted.
Status verifier_find_failure(Budget *budget, Verifier *verifier, const Candidate *candidate,
                             Claim claim);

// Adds the next heap, for which the candidate is known to be right. After a failure, the same
// call goes on where it stopped.
Status verifier_add(Budget *budget, Verifier *verifier, const Candidate *candidate, Claim claim);

void verifier_free(Budget *budget, Verifier *verifier);

#endif
