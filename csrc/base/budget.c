#include "base/budget.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    RECLAIMING_BYTES = 1 << 16,
    POLL_INTERVAL_OF_SLICE = 1 << 16,
    // Copying or freeing so much takes about a millisecond.
    SLOW_BYTES = 1 << 21,
    // glibc's realloc may copy a block of up to 32 MiB, but moves the pages of a larger one.
    UNCOPIED_BYTES = 33 << 20,
    ROOM_TO_SPARE = 16,
};

// It is written into the block itself.
typedef struct Litter {
    size_t size;
    struct Litter *next;
} Litter;

void budget_explain(Budget *budget, const char *format, ...) {
    // A copy, so that a new message can quote the old one.
    char text[BUDGET_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(budget->message, text, strlen(text) + 1);
    budget->names_line = false;
    budget->system_refused = false;
}

void budget_append(Budget *budget, const char *format, ...) {
    size_t used = strlen(budget->message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(budget->message + used, sizeof budget->message - used, format, arguments);
    va_end(arguments);
}

size_t budget_memory_left(const Budget *budget) {
    if (budget->memory_used > budget->memory_limit) {
        return 0;
    }
    return budget->memory_limit - budget->memory_used;
}

bool budget_has_room(Budget *budget, size_t count, size_t item_size) {
    if (count > budget_memory_left(budget) / item_size && budget->reclaim != NULL) {
        budget->reclaim(budget);
    }
    return count <= budget_memory_left(budget) / item_size;
}

// The host needs a little memory in order to free any, so it is asked only if there is that much.
static bool reclaims_for_system(Budget *budget) {
    if (budget->slice != NULL && budget->slice->litter != NULL) {
        budget_sweep(budget, &budget->slice->litter, true);
        return true;
    }
    if (budget->reclaim == NULL) {
        return false;
    }
    void *trial = budget->allocate(budget->allocator, NULL, 0, RECLAIMING_BYTES);
    if (trial == NULL) {
        return false;
    }
    budget->allocate(budget->allocator, trial, RECLAIMING_BYTES, 0);
    size_t before = budget->memory_used;
    budget->reclaim(budget);
    return budget->memory_used < before;
}

void *budget_resize(Budget *budget, void *block, size_t old_count, size_t new_count,
                    size_t item_size) {
    if (new_count > old_count && !budget_has_room(budget, new_count - old_count, item_size)) {
        budget_explain(budget,
                       "the memory budget of %zu bytes is used up; raise it with "
                       "nim.configure{ memory = bytes }, or free solved states with game:forget()",
                       budget->memory_limit);
        return NULL;
    }
    size_t old_size = old_count * item_size;
    size_t new_size = new_count * item_size;
    void *resized = budget->allocate(budget->allocator, block, old_size, new_size);
    if (resized == NULL && reclaims_for_system(budget)) {
        resized = budget->allocate(budget->allocator, block, old_size, new_size);
    }
    if (resized == NULL) {
        budget_explain(budget, "not enough memory: the system refused %zu bytes", new_size);
        budget->system_refused = true;
        return NULL;
    }
    budget->memory_used = budget->memory_used - old_size + new_size;
    return resized;
}

void *budget_allocate(Budget *budget, size_t count, size_t item_size) {
    return budget_resize(budget, NULL, 0, count, item_size);
}

void *budget_allocate_zeroed(Budget *budget, size_t count, size_t item_size) {
    void *block = budget_allocate(budget, count, item_size);
    if (block != NULL) {
        memset(block, 0, count * item_size);
    }
    return block;
}

void budget_free(Budget *budget, void *block, size_t count, size_t item_size) {
    if (block == NULL) {
        return;
    }
    size_t size = count * item_size;
    budget->memory_used -= size;
    if (budget->slice == NULL || size < SLOW_BYTES) {
        budget->allocate(budget->allocator, block, size, 0);
        return;
    }
    *(Litter *)block = (Litter){size, budget->slice->litter};
    budget->slice->litter = block;
}

void budget_sweep(Budget *budget, Litter **litter, bool wants_all) {
    do {
        Litter *block = *litter;
        if (block == NULL) {
            return;
        }
        size_t size = block->size;
        Litter *rest = NULL;
        if (!wants_all && size > 2 * (size_t)SLOW_BYTES) {
            rest = budget->allocate(budget->allocator, block, size, size - SLOW_BYTES);
        }
        if (rest == NULL) {
            *litter = block->next;
            budget->allocate(budget->allocator, block, size, 0);
        } else {
            rest->size = size - SLOW_BYTES;
            *litter = rest;
        }
    } while (wants_all);
}

// Pages that are never written cost nothing.
size_t budget_roomy_count(const Budget *budget, size_t count, size_t item_size) {
    bool is_slow = count > SLOW_BYTES / item_size && count < UNCOPIED_BYTES / item_size;
    bool has_room = budget_memory_left(budget) / ROOM_TO_SPARE > UNCOPIED_BYTES;
    bool is_sliced = budget->slice != NULL || budget->slices_running > 0;
    return is_sliced && is_slow && has_room ? UNCOPIED_BYTES / item_size : count;
}

void budget_watch_slice(Budget *budget) {
    if (budget->slice == NULL) {
        return;
    }
    budget->slice->is_over = budget_clock() >= budget->slice->end;
    if (budget->work_left > POLL_INTERVAL_OF_SLICE) {
        budget->work_done -= budget->work_left - POLL_INTERVAL_OF_SLICE;
        budget->work_left = POLL_INTERVAL_OF_SLICE;
    }
}

Status budget_poll(Budget *budget) {
    budget->work_done = budget_work(budget);
    budget->work_left = BUDGET_POLL_INTERVAL;
    budget_watch_slice(budget);
    return budget->poll == NULL ? STATUS_OK : budget->poll(budget);
}

double budget_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
