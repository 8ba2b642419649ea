// The limits of one host: counted memory, and a work counter that polls for time and Ctrl-C.
// Only the calling thread may use a Budget.
#ifndef NIM_BASE_BUDGET_H
#define NIM_BASE_BUDGET_H

#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

enum {
    BUDGET_MESSAGE_SIZE = 1024,
    // A unit of work is about a nanosecond, so limits are polled about every millisecond.
    BUDGET_POLL_INTERVAL = 1 << 20,
};

// What the running computation has done. `total` is 0 when it is not known.
typedef struct {
    const char *task; // A string literal, such as "values".
    uint64_t done;
    uint64_t total;
} Progress;

// The current stretch of a question that is answered a little at a time. When it is over, the call
// ends at the next budget_pause. That stands only where new work has just been kept, so the
// question gets further in every slice, however short.
typedef struct {
    uint64_t owner; // The same for all slices of one question, and not 0.
    double began;   // On budget_clock: when the question would have begun, had it never paused.
    double end;
    bool is_over;
    bool may_prove; // Look for theorems.
    // Large blocks that have been freed. The system is slow to take them back, so they are returned
    // a piece at a time.
    struct Litter *litter;
} Slice;

typedef struct Budget Budget;

struct Budget {
    // Like realloc, and frees when `new_size` is 0.
    void *(*allocate)(void *allocator, void *block, size_t old_size, size_t new_size);
    void *allocator;
    // Asks the host whether to go on. May be NULL.
    Status (*poll)(Budget *budget);
    // Asks the host to free what it no longer uses, before memory is refused. It must leave alone
    // all that the running call uses. May be NULL.
    void (*reclaim)(Budget *budget);
    size_t memory_used;
    size_t memory_limit;
    int threads;
    bool compiles;   // Rules may be run as compiled programs.
    bool is_metered; // An allowance of work is running, so no method may be chosen for speed alone.
    // Work counts moves and states, so it would never stop a loop that names none. This does.
    int64_t instructions;
    int64_t work_left;
    int64_t work_done; // Up to the last poll.
    Progress progress;
    Slice *slice;       // NULL unless the innermost call from the host is one.
    int slices_running; // These include one whose rule is running in the host.
    // Of the last failure.
    char message[BUDGET_MESSAGE_SIZE];
    bool names_line;     // The message came from the host's code, with its line.
    bool system_refused; // With STATUS_MEMORY: it was the system, and not the budget.
};

// Records why a call fails.
void budget_explain(Budget *budget, const char *format, ...) PRINTF_LIKE(2);

// Adds to the end of that message.
void budget_append(Budget *budget, const char *format, ...) PRINTF_LIKE(2);

// Records why a call fails, and evaluates to `status`.
#define BUDGET_FAIL(budget, status, ...) (budget_explain((budget), __VA_ARGS__), (status))

// These three return NULL on failure, with the message set for STATUS_MEMORY and the old block
// intact. Counts and sizes must be positive.
void *budget_allocate(Budget *budget, size_t count, size_t item_size);
void *budget_allocate_zeroed(Budget *budget, size_t count, size_t item_size);
void *budget_resize(Budget *budget, void *block, size_t old_count, size_t new_count,
                    size_t item_size);

// Accepts NULL.
void budget_free(Budget *budget, void *block, size_t count, size_t item_size);

// Returns litter to the system: a piece of it, or all.
void budget_sweep(Budget *budget, struct Litter **litter, bool wants_all);

// How many items to make room for in an array that must grow to hold so many.
size_t budget_roomy_count(const Budget *budget, size_t count, size_t item_size);

size_t budget_memory_left(const Budget *budget);

// Whether so many more items fit, after reclaiming memory if need be.
bool budget_has_room(Budget *budget, size_t count, size_t item_size);

// All the work that has been spent.
static inline int64_t budget_work(const Budget *budget) {
    return budget->work_done + BUDGET_POLL_INTERVAL - budget->work_left;
}

Status budget_poll(Budget *budget);

// Every loop whose length depends on the input reports its work here.
static inline Status budget_spend(Budget *budget, int64_t work) {
    budget->work_left -= work;
    return budget->work_left > 0 ? STATUS_OK : budget_poll(budget);
}

// For after something that may have taken long, and has reported little work.
void budget_watch_slice(Budget *budget);

// Ends the slice early, if there is one.
static inline void budget_end_slice(Budget *budget) {
    if (budget->slice != NULL) {
        budget->slice->end = 0;
        budget->slice->is_over = true;
    }
}

static inline Status budget_pause(const Budget *budget) {
    return budget->slice != NULL && budget->slice->is_over ? STATUS_PAUSED : STATUS_OK;
}

static inline Status budget_spend_or_pause(Budget *budget, int64_t work) {
    TRY(budget_spend(budget, work));
    return budget_pause(budget);
}

// 0 outside a slice.
static inline uint64_t budget_slice_owner(const Budget *budget) {
    return budget->slice == NULL ? 0 : budget->slice->owner;
}

// Seconds on a clock that never goes back.
double budget_clock(void);

#endif
