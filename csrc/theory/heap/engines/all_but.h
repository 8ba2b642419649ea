// Nim-values of all-but games, in time proportional to the length of the list for each heap.
#ifndef NIM_THEORY_HEAP_ENGINES_ALL_BUT_H
#define NIM_THEORY_HEAP_ENGINES_ALL_BUT_H

#include "base/sequence.h"
#include "theory/heap/code/code.h"

// A zeroed one is ready for use.
typedef struct {
    IndexArray heaps_with_value;
    size_t counted;
} AllBut;

void all_but_free(Budget *budget, AllBut *state);

// As engine_extend.
Status all_but_extend(Budget *budget, AllBut *state, const Code *code, Sequence *values,
                      size_t count);

#endif
