// The engine for games that split heaps. It takes a census of the values now and then, and leaves
// the next heaps to the sparse or the dense method. docs/engines.md gives the whole picture.
#ifndef NIM_THEORY_HEAP_ENGINES_SPLITS_H
#define NIM_THEORY_HEAP_ENGINES_SPLITS_H

#include "theory/heap/dense/dense.h"
#include "theory/heap/sparse/sparse.h"

// Zeroed, it is ready for use.
typedef struct {
    size_t planned_from; // The plan holds while there are exactly this many values,
    size_t planned_to;   // and fewer than this many.
    double heap_cost;    // In nanoseconds.
    bool is_sparse;
    Census census;
    Sparse sparse;
    Dense dense;
} Splits;

enum {
    SPLITS_FIRST_HEAP = 256
};

// Appends values up to the goal, or until they are too large for it. There must be at least
// SPLITS_FIRST_HEAP values, and at least as many as when it last returned.
Status splits_extend(Budget *budget, Splits *splits, Extension *game);

// Leaves it zeroed.
void splits_free(Budget *budget, Splits *splits);

#endif
