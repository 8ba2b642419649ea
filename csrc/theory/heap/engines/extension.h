// One run of an engine, and looking for one move of one heap, which is safe on any thread.
#ifndef NIM_THEORY_HEAP_ENGINES_EXTENSION_H
#define NIM_THEORY_HEAP_ENGINES_EXTENSION_H

#include "base/sequence.h"
#include "base/sizes.h"
#include "theory/heap/kernels/kernels.h"

// Numbers of tokens that a move may take: ascending, distinct and not negative.
typedef struct {
    const int64_t *items;
    size_t count;
} Amounts;

// A subtraction game gives its list as both `leave_none` and `leave_one`.
typedef struct {
    Amounts leave_none; // May take a whole heap: bit 1 of an octal digit. Never 0.
    Amounts leave_one;  // May leave one non-empty heap: bit 2. Never 0.
    Amounts leave_two;  // May leave two non-empty heaps: bit 4.
    bool unequal;       // Those two heaps must differ, as in Grundy's game.
} EngineRules;

// A game as the engines see it during one extension.
typedef struct {
    EngineRules rules;
    const Kernels *kernels;
    Sequence *values;
    size_t goal;  // How many values are wanted.
    size_t bound; // A power of two above every value so far. No next value can exceed it.
} Extension;

// A move's offset is the distance from the heap down to the largest heap that the move leaves.
// Returns the offset of a move from `heap` to `value` with an offset from `first` to `last`, or 0.
// It prefers small offsets, reads no heap above heap - first, and adds what it costs to `work`.
// Taking the whole heap is found whatever the range.
size_t extension_find_move(const Extension *game, size_t heap, uint64_t value, size_t first,
                           size_t last, int64_t *work);

// How many of the amounts are below `limit`.
size_t amounts_below(Amounts amounts, size_t limit);

static inline size_t amounts_largest(Amounts amounts) {
    return amounts.count == 0 ? 0 : (size_t)amounts.items[amounts.count - 1];
}

static inline bool can_take_all(const EngineRules *rules, size_t heap) {
    return heap <= amounts_largest(rules->leave_none) &&
           amounts_below(rules->leave_none, heap) < amounts_below(rules->leave_none, heap + 1);
}

// Appends the next value, and raises the bound if it must.
Status extension_append(Budget *budget, Extension *game, uint64_t value);

// Notes the progress, and spends the work.
Status extension_spend(Budget *budget, const Extension *game, int64_t work);

#endif
