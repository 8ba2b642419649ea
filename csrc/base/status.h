// How the core reports failure. The text that goes with a status is in the Budget.
#ifndef NIM_BASE_STATUS_H
#define NIM_BASE_STATUS_H

#include <stdbool.h>

typedef enum {
    STATUS_OK,
    STATUS_ARGUMENT,  // Bad input.
    STATUS_RULE,      // A user's function failed, or broke a promise.
    STATUS_UNSOLVED,  // The question has no exact answer, or none within reach.
    STATUS_HORIZON,   // The answer depends on a state at a game's horizon.
    STATUS_MEMORY,    // Over the memory budget, or the system has no more.
    STATUS_TIME,      // Over the time budget.
    STATUS_WORK,      // Over an allowance of work, which the module sets for itself.
    STATUS_INTERRUPT, // Ctrl-C, or a progress function that raised an error.
    STATUS_PAUSED,    // A slice is over. See Slice, in budget.h.
    STATUS_LOOPY,     // A search has met a loopy game, so the plan must go on to another method.
    STATUS_COUNT,
} Status;

// Whether the same call may come again, and should then go on from where it was.
static inline bool status_may_go_on(Status status) {
    return status == STATUS_TIME || status == STATUS_INTERRUPT || status == STATUS_PAUSED;
}

// Whether the call was stopped from outside, and nothing is wrong with the question or the game.
static inline bool status_is_limit(Status status) {
    return status == STATUS_MEMORY || status == STATUS_WORK || status_may_go_on(status);
}

// Returns a failure to the caller. Only for functions that hold nothing to release.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        Status tried = (call);                                                                     \
        if (tried != STATUS_OK) {                                                                  \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

#endif
