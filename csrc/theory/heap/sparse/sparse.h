// The values of a game with a sparse space: forecast that a block's heaps are all common, prove it,
// and go back to the first heap where the proof fails.
#ifndef NIM_THEORY_HEAP_SPARSE_SPARSE_H
#define NIM_THEORY_HEAP_SPARSE_SPARSE_H

#include "theory/heap/sparse/forecast.h"
#include "theory/heap/sparse/witnesses.h"

enum {
    BLOCKS_IN_FLIGHT = 3 // One is proved while the next is forecast and a third is gathered.
};

// Zeroed, it is ready for sparse_reset.
typedef struct {
    Common common;
    Witnesses witnesses;
    FarOptions far[BLOCKS_IN_FLIGHT];
    size_t first_moves; // How many moves there were at the reset.
    size_t span;        // How many heaps to forecast at once.
    // The work that it may still do, and what each new heap adds to that. The caller sets them.
    double allowance;
    double allowance_a_heap;
    size_t lessons;     // How often witnesses have been learnt since they were last forgotten.
    size_t next_lesson; // A heap, as is the next.
    size_t next_purge;
} Sparse;

// Whether the tables can hold the game at all.
bool sparse_is_possible(const Extension *game);

// About how many nanoseconds the next heap takes.
double sparse_cost(const Census *census, const Extension *game);

// Prepares for the census's division and the game's present bound.
Status sparse_reset(Budget *budget, Sparse *sparse, const Census *census, const Extension *game);

// Appends values up to `end`. It stops early before a value that equals the bound, and sets
// `at_bound`; after so many new rare heaps that the census should be updated; or when the
// allowance is used up.
Status sparse_extend(Budget *budget, Sparse *sparse, const Census *census, const Extension *game,
                     size_t end, Workers *workers, bool *at_bound);

// Since the reset.
static inline bool sparse_found_no_rare(const Sparse *sparse) {
    return sparse->common.moves.count == sparse->first_moves;
}

// Leaves it zeroed.
void sparse_free(Budget *budget, Sparse *sparse);

#endif
