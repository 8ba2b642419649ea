// Nim-values of finite take-and-break rules that leave at most two heaps.
#ifndef NIM_THEORY_HEAP_ENGINES_ENGINE_H
#define NIM_THEORY_HEAP_ENGINES_ENGINE_H

#include "theory/heap/engines/extension.h"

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
