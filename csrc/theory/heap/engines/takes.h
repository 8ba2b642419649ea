// The engine for games that never split a heap, such as subtraction games.
#ifndef NIM_THEORY_HEAP_ENGINES_TAKES_H
#define NIM_THEORY_HEAP_ENGINES_TAKES_H

#include "base/array.h"
#include "theory/heap/engines/extension.h"

typedef ARRAY(ByteMove) ByteMoves;

// Appends values up to the goal, or until they no longer fit a byte. `moves` starts empty, and
// keeps the amounts in the form that the kernels need.
Status takes_extend(Budget *budget, ByteMoves *moves, Extension *game);

#endif
