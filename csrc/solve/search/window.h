// The set of values in a range of heaps. The range of `to.range` shifts little from one heap to
// the next, so the set is kept up at its two ends. A zeroed window is empty.
#ifndef NIM_SOLVE_SEARCH_WINDOW_H
#define NIM_SOLVE_SEARCH_WINDOW_H

#include "solve/search/value_set.h"

typedef struct {
    size_t first;
    size_t end;
    ARRAY(size_t) counts; // By value.
    ValueSet values;
} Window;

// Count one heap in, and out. The caller moves the ends.
Status window_enter(Budget *budget, Window *window, uint64_t value);
Status window_leave(Budget *budget, Window *window, uint64_t value);

void window_free(Budget *budget, Window *window);

#endif
