// The options of heaps 0, 1, 2, ... of one game, with bulk forms kept short.
#ifndef NIM_THEORY_QUOTIENT_MOVE_TABLE_H
#define NIM_THEORY_QUOTIENT_MOVE_TABLE_H

#include "game/answer.h"
#include "theory/quotient/monoid.h"

typedef enum {
    RUN_SUM,    // One option: the heaps parts[low] to parts[high - 1].
    RUN_RANGE,  // Each single heap from low to high.
    RUN_SPLITS, // Each pair of heaps that add up to high, the smaller from 1 to low.
} RunForm;

typedef struct {
    RunForm form;
    uint32_t low;
    uint32_t high;
} MoveRun;

// Runs are never empty, and name only heaps smaller than their own. A zeroed table has no heaps.
typedef struct {
    ARRAY(MoveRun) runs;
    IndexArray parts;
    IndexArray ends; // The runs of heap n end at ends[n].
    // The table may start with Nim heaps from 0 up. The game's own heaps then follow from this row,
    // and runs name rows; but the numbers of RUN_SPLITS count from here.
    size_t first_own;
    Grounds grounds; // As the rule gave the moves.
} MoveTable;

// An element of a monoid, together with an element of a monoid of counters.
typedef struct {
    Element base;
    Element count;
} Pair;

typedef ARRAY(Pair) PairArray;

// Gives each heap a Pair. Without counters, every count is 0.
typedef struct {
    const Monoid *base;
    const Element *base_of_heap;
    const Monoid *counters;
    const Element *count_of_heap;
} Valuation;

static inline size_t valuation_size(const Valuation *valuation) {
    return valuation->base->order * (valuation->counters == NULL ? 1 : valuation->counters->order);
}

// A number below valuation_size.
static inline size_t valuation_index(const Valuation *valuation, Pair pair) {
    return pair.count * valuation->base->order + pair.base;
}

static inline Pair valuation_of_heap(const Valuation *valuation, size_t heap) {
    return (Pair){valuation->base_of_heap[heap],
                  valuation->counters == NULL ? 0 : valuation->count_of_heap[heap]};
}

static inline Pair valuation_multiply(const Valuation *valuation, Pair left, Pair right) {
    const Monoid *counters = valuation->counters;
    return (Pair){monoid_multiply(valuation->base, left.base, right.base),
                  counters == NULL ? 0 : monoid_multiply(counters, left.count, right.count)};
}

static inline size_t move_table_start(const MoveTable *table, size_t heap) {
    return heap == 0 ? 0 : table->ends.items[heap - 1];
}

static inline bool move_table_has_moves(const MoveTable *table, size_t heap) {
    return move_table_start(table, heap) < table->ends.items[heap];
}

// Appends the distinct values of a heap's options.
Status move_table_evaluate(Budget *budget, const MoveTable *table, size_t heap,
                           const Valuation *valuation, PairArray *values);

void move_table_free(Budget *budget, MoveTable *table);

#endif
