// The definition of a nim-value, move by move.
#ifndef NIM_THEORY_HEAP_ENGINES_NAIVE_H
#define NIM_THEORY_HEAP_ENGINES_NAIVE_H

#include "base/array.h"
#include "theory/heap/engines/extension.h"

// Appends values until there are `count`. `seen` is scratch space.
Status naive_extend(Budget *budget, Extension *game, size_t count, ByteArray *seen);

#endif
