// The set of values in a range of heaps. The range of `to.range` shifts little from one heap to
// the next, so the set is kept up at its two ends. A zeroed window is empty.
#ifndef NIM_SOLVE_SEARCH_WINDOW_H
#define NIM_SOLVE_SEARCH_WINDOW_H

#include "solve/search/value_set.h"

typedef struct Memo Memo;

typedef struct {
    size_t first;
    size_t end;
    ARRAY(size_t) counts; // By value.
    ValueSet values;
} Window;

// Covers the heaps from `first` to end - 1, which the memo must have solved.
Status window_move(Budget *budget, Window *window, const Memo *memo, size_t first, size_t end);

void window_free(Budget *budget, Window *window);

#endif
