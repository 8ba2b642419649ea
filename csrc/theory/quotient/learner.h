// Finds the misère quotient of heaps 0 to n of a game, for n = 0, 1, 2, ...
//
// The method is that of Plambeck and Siegel, "Misère quotients for impartial games", appendix C:
// 1. If some element of the known quotient passes verification as the next heap, take it.
// 2. Otherwise find the least position that the candidate gets wrong.
// 3. Expand the candidate until that position is the least of its element.
// 4. Give each element the outcome of its least position, and merge those that play alike.
// 5. Verify again. The least failure is later each time, but if the quotient is infinite there is
//    always another.
#ifndef NIM_THEORY_QUOTIENT_LEARNER_H
#define NIM_THEORY_QUOTIENT_LEARNER_H

#include "theory/quotient/verifier.h"

// A zeroed learner knows no heaps.
typedef struct {
    MoveTable moves;
    Candidate known;   // The quotient of the heaps that have elements in it.
    Candidate trial;   // A guess for one more heap, or zeroed.
    Verifier verifier; // Of the trial if there is one, else of the known quotient.
    ARRAY(uint64_t) wins;
    bool overgrown; // The next candidate is too large to build.
} Learner;

static inline size_t learner_heap_count(const Learner *learner) {
    return learner->known.of_heap.count;
}

// Does one round for the next heap, whose options must be in the table. After a failure, calling
// again goes on.
Status learner_step(Budget *budget, Learner *learner);

// Fills a zeroed candidate with the quotient of the first known heaps.
Status learner_extract(Budget *budget, const Learner *learner, size_t heap_count,
                       Candidate *quotient);

// Gives up the work on the next heap, and its memory.
void learner_drop_trial(Budget *budget, Learner *learner);

void learner_free(Budget *budget, Learner *learner);

#endif
