// Computes the values of a code by whichever method suits it.
#ifndef NIM_THEORY_HEAP_TABULATOR_H
#define NIM_THEORY_HEAP_TABULATOR_H

#include "theory/heap/engines/all_but.h"
#include "theory/heap/engines/breaker.h"
#include "theory/heap/engines/engine.h"

// A zeroed one is ready for use, and so is a freed one. Free it whenever its code changes.
typedef struct {
    enum {
        METHOD_UNCHOSEN,
        METHOD_ENGINE,
        METHOD_ALL_BUT,
        METHOD_BREAKER,
    } method;
    Engine *engine;
    AllBut all_but;
    Breaker breaker;
} Tabulator;

void tabulator_free(Budget *budget, Tabulator *tabulator);

// As engine_extend.
Status tabulator_extend(Budget *budget, Tabulator *tabulator, const Code *code, bool is_misere,
                        Sequence *values, size_t count);

#endif
