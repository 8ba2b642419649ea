// Runs of consecutive heaps that a range need not visit, beyond the prefix. A search from one large
// heap leaves gaps below it, which stop the prefix from growing.
#ifndef NIM_SOLVE_SEARCH_STRETCH_H
#define NIM_SOLVE_SEARCH_STRETCH_H

#include "solve/search/memo.h"

// Moves `end` on from `first`, but not past `limit`: for a question of values over heaps that are
// solved, and for one of outcomes over heaps that are N.
Status stretch_find(Budget *budget, Memo *memo, Question question, uint64_t first, uint64_t limit,
                    uint64_t *end);

#endif
