// Proving forecasts: every rare value below a heap's forecast must be one of its options.
//
// A witness for the value w is a move, such as "split off a heap of 5000", together with the value
// that the rest must have for the move to reach w. One row of that value's bit plane then shows all
// the heaps of a block for which it does. A few hundred well-chosen witnesses leave only a few
// heaps in doubt, and those are scanned. Witnesses are learnt from the scans.
#ifndef NIM_THEORY_HEAP_SPARSE_WITNESSES_H
#define NIM_THEORY_HEAP_SPARSE_WITNESSES_H

#include "base/workers.h"
#include "theory/heap/engines/census.h"
#include "theory/heap/sparse/planes.h"

enum {
    LONGEST_WITNESS = 16 * BLOCK // The largest offset.
};

typedef struct {
    Rows rows;
    size_t capacity;
} WitnessList;

typedef struct {
    uint32_t value;
    float frequency;
} Partner;

typedef struct {
    Planes planes;            // A bit plane for each value below the bound.
    ARRAY(WitnessList) lists; // One for each value.
    ARRAY(HeapSet) above;     // For each value, the heaps of the block under proof that exceed it.
    ARRAY(Partner) partners;  // The values of recent heaps, most frequent first.
    size_t longest;           // New witnesses have smaller offsets.
    IndexArray parts;         // The heaps that a witness may split off, sorted by value.
    IndexArray part_starts;   // Where each value begins among those.
} Witnesses;

// The proof of some forecasts within one block.
typedef struct {
    Witnesses *witnesses;
    const Extension *game;
    const Census *census;
    size_t first;
    size_t end;
    bool learns;
    HeapSet forecast_to;
    size_t tasks;
    atomic_size_t first_flaw; // heap % BLOCK * bound + value, for the least value that is missed.
} ForecastProof;

// Builds the planes anew, for the game's present bound. Keeps what has been learnt.
Status witnesses_reset(Budget *budget, Witnesses *witnesses, const Census *census,
                       const Extension *game);

// Puts the heaps from `first` up to `end` into the planes, or takes them out again.
void witnesses_toggle(Witnesses *witnesses, const Extension *game, size_t first, size_t end);

void witnesses_forget(Witnesses *witnesses);

void witnesses_free(Budget *budget, Witnesses *witnesses);

// Completes a proof whose fields are set up to `learns`. Its heaps must be in the planes.
Status witnesses_begin_proof(Budget *budget, ForecastProof *proof);

// Does one of the proof's tasks, and returns the work done. Safe on any thread.
int64_t witnesses_prove(ForecastProof *proof, size_t task);

// After all the tasks: the first heap whose forecast is wrong, with its true value, or else `end`.
size_t witnesses_first_flaw(const ForecastProof *proof, size_t *value);

#endif
