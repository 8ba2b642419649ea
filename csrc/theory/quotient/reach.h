// The moves of one heap that a quotient shows to win.
#ifndef NIM_THEORY_QUOTIENT_REACH_H
#define NIM_THEORY_QUOTIENT_REACH_H

#include "theory/quotient/quotient.h"

// `context` is the element of the other heaps. The quotient must cover this one.
Status quotient_reach(Budget *budget, const Quotient *quotient, Game *game, uint64_t heap,
                      Element context, MoveList *list);

#endif
