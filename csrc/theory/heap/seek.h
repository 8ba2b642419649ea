// Finds heaps and splits of a given value, for winning moves. Each grows the table as run_heap
// does.
#ifndef NIM_THEORY_HEAP_SEEK_H
#define NIM_THEORY_HEAP_SEEK_H

#include "theory/heap/table.h"

// The largest heap from 1 to `last` that has this value, or 0.
Status seek_heap(Budget *budget, HeapTable *table, uint64_t value, uint64_t last, uint64_t *heap);

// The least part from `first` to `last` that, with the rest of `total`, has this value, or 0.
// Needs 1 <= first and last <= total / 2. A saltus makes it slow beyond the table.
Status seek_part(Budget *budget, HeapTable *table, uint64_t total, uint64_t value, uint64_t first,
                 uint64_t last, uint64_t *part);

// As breaker_may_split, for any total.
Status seek_may_split(Budget *budget, HeapTable *table, Sizes shape, size_t count, bool or_more,
                      uint64_t total, uint64_t value, bool *may);

#endif
