// Nim-values of finite take-and-break rules that leave at most two heaps.
#ifndef NIM_THEORY_HEAP_ENGINES_ENGINE_H
#define NIM_THEORY_HEAP_ENGINES_ENGINE_H

#include "base/sequence.h"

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

typedef struct Engine Engine;

// Copies the rules. Cheap: tables are built when an extension is long enough to repay them.
Status engine_new(Budget *budget, const EngineRules *rules, Engine **engine);

// Accepts NULL.
void engine_free(Budget *budget, Engine *engine);

// Appends values until there are exactly `count`, those of heaps 0 to count - 1. Does nothing when
// there are as many already. `values` may hold any correct prefix, whoever computed it. After a
// failure it holds a correct prefix still, and the engine can go on. Whenever the budget is polled,
// the values below `values->count` are final. Heaps come cheapest a few thousand at a time.
Status engine_extend(Budget *budget, Engine *engine, Sequence *values, size_t count);

#endif
