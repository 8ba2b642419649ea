// The three reasons to grow a table, and how far each goes. A path names a checkpoint, or is NULL.
#ifndef NIM_THEORY_HEAP_RUN_H
#define NIM_THEORY_HEAP_RUN_H

#include "theory/heap/table.h"

// Makes sure of `count` values.
Status run_values(Budget *budget, HeapTable *table, size_t count, const char *path);

// Looks for a period in `count` values, or when that is 0 in a few seconds' worth. A result without
// a theorem was only observed, as far as its last heap.
Status run_period(Budget *budget, HeapTable *table, size_t count, const char *path, Proof *result);

// Gives the value of any heap, or refuses after a few seconds' worth of work if it is out of reach.
Status run_heap(Budget *budget, HeapTable *table, uint64_t heap, uint64_t *value);

#endif
