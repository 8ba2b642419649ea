// The values of a game that has no sparse space, or none yet.
#ifndef NIM_THEORY_HEAP_DENSE_DENSE_H
#define NIM_THEORY_HEAP_DENSE_DENSE_H

#include "base/array.h"
#include "base/workers.h"
#include "theory/heap/engines/extension.h"

enum {
    LARGEST_DENSE_BOUND = 1 << 15 // The kernels subtract values as signed numbers of 16 bits.
};

// Zeroed, it is ready for dense_reset.
typedef struct {
    size_t end;                // It has room for the heaps below this.
    ARRAY(uint16_t) forwards;  // The values of every heap that can be the smaller part.
    ARRAY(uint16_t) backwards; // The value of each heap, at end - heap.
    ByteArray marks;
} Dense;

// Prepares for the heaps up to `end`, which is at most twice their present number.
Status dense_reset(Budget *budget, Dense *dense, const Extension *game, size_t end);

// Appends values up to `end`. Stops before a value that equals the bound.
Status dense_extend(Budget *budget, Dense *dense, const Extension *game, size_t end,
                    Workers *workers);

// About how many nanoseconds the next heap takes.
double dense_cost(const Extension *game);

void dense_free(Budget *budget, Dense *dense);

#endif
