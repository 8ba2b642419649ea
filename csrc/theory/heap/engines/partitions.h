// The nim-values that splits into three or more heaps can have, found as in a knapsack: each new
// size of heap is added to all the splits that are known, so no split is ever listed.
#ifndef NIM_THEORY_HEAP_ENGINES_PARTITIONS_H
#define NIM_THEORY_HEAP_ENGINES_PARTITIONS_H

#include "base/sequence.h"
#include "theory/heap/code/code.h"

// The splits of one shape into 1 to `depth` heaps.
typedef struct {
    size_t first_layer;
    size_t depth; // 0 when the code has no use for the shape.
    bool is_open; // The deepest layer also holds all splits into more heaps.
} SplitFamily;

// The words of a row outside `start` to `end` - 1 are zero.
typedef struct {
    size_t start;
    size_t end;
} RowExtent;

// A row is a set of totals, as bits: those that some split in its layer makes with its nim-value.
typedef struct {
    SplitFamily families[SIZES_EQUAL];
    size_t layer_count;
    size_t value_count; // A power of two, above the value of every heap added.
    size_t row_words;
    size_t largest_heap;  // Heaps from 1 to this have been added.
    ARRAY(uint64_t) bits; // By value, then by layer; and one spare row.
    ARRAY(RowExtent) extents;
} Partitions;

void partitions_init(Partitions *partitions, const CodeSummary *summary);
void partitions_free(Budget *budget, Partitions *partitions);

// Makes the splits of all totals up to `total` known, from the values of the heaps below it.
// `expected` is the largest total that the caller means to ask for later.
Status partitions_cover(Budget *budget, Partitions *partitions, const Sequence *values,
                        size_t total, size_t expected);

// Whether a covered total has a split of this shape into `count` heaps with this value. The count
// is from 2 to the family's depth, where an open family answers for all larger counts too.
bool partitions_reach(const Partitions *partitions, Sizes shape, size_t count, size_t total,
                      uint64_t value);

#endif
