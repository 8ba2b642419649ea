// A budget for one input of a fuzzer: little memory, and a few polls' worth of work.
#ifndef NIM_SPEC_FUZZ_SMALL_BUDGET_H
#define NIM_SPEC_FUZZ_SMALL_BUDGET_H

#include <stdlib.h>

#include "base/budget.h"

enum {
    SMALL_MEMORY = 1 << 22,
    SMALL_WORK = 4 * BUDGET_POLL_INTERVAL,
};

static inline void *small_allocate(void *allocator, void *block, size_t old_size, size_t new_size) {
    (void)allocator;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static inline Status small_poll(Budget *budget) {
    return budget->work_done > SMALL_WORK ? BUDGET_FAIL(budget, STATUS_WORK, "enough") : STATUS_OK;
}

static inline Budget small_budget(void) {
    return (Budget){.allocate = small_allocate,
                    .poll = small_poll,
                    .memory_limit = SMALL_MEMORY,
                    .threads = 1,
                    .work_left = BUDGET_POLL_INTERVAL};
}

#endif
