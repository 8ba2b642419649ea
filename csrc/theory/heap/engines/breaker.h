// Nim-values of any take-and-break code: repeating tails, and splits of every count and shape.
#ifndef NIM_THEORY_HEAP_ENGINES_BREAKER_H
#define NIM_THEORY_HEAP_ENGINES_BREAKER_H

#include "theory/heap/engines/partitions.h"

// The values that the tail reaches from the heaps of one residue. It only grows with the heap.
typedef struct {
    ByteArray seen;
    size_t least_unseen;
} TailOptions;

typedef struct {
    const Code *code;
    CodeSummary summary;
    bool is_misere;
    size_t next_heap;
    size_t value_bound; // A power of two, above the value of every option so far.
    Partitions partitions;
    ARRAY(TailOptions) tails; // By the heap's size, modulo the length of the tail.
    // The values that the other digits reach from the current heap hold its stamp. A new stamp for
    // each heap spares clearing them.
    ByteArray seen;
    uint8_t stamp;
} Breaker;

// The code must outlive the breaker. Misère values need a finite code that never splits a heap.
void breaker_init(Breaker *breaker, const Code *code, bool is_misere);
void breaker_free(Budget *budget, Breaker *breaker);

// As engine_extend. It first catches up with the values that it did not compute itself.
Status breaker_extend(Budget *budget, Breaker *breaker, Sequence *values, size_t count);

// False only when no split of `total` in this shape has this value. `count` is at least 2, and
// `or_more` allows more heaps than that. The breaker must have been extended past the total.
bool breaker_may_split(const Breaker *breaker, Sizes shape, size_t count, bool or_more,
                       size_t total, uint64_t value);

#endif
