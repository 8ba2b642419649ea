#include "game/sum.h"

#include <stdlib.h>

enum {
    INSERTION_SORT_LIMIT = 24,
    WORK_PER_PART = 8,
};

int state_compare(State left, State right) {
    if (left.length != right.length) {
        return left.length < right.length ? -1 : 1;
    }
    for (size_t at = 0; at < left.length; at++) {
        if (left.words[at] != right.words[at]) {
            return left.words[at] < right.words[at] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_words(const void *left, const void *right) {
    return state_compare((State){left, 1}, (State){right, 1});
}

void words_sort(int64_t *words, size_t count) {
    if (count > INSERTION_SORT_LIMIT) {
        qsort(words, count, sizeof *words, compare_words);
        return;
    }
    for (size_t next = 1; next < count; next++) {
        int64_t word = words[next];
        size_t at = next;
        for (; at > 0 && words[at - 1] > word; at--) {
            words[at] = words[at - 1];
        }
        words[at] = word;
    }
}

Status sum_buffer_add(Budget *budget, SumBuffer *buffer, Game *game, State state) {
    int64_t *words = sum_buffer_add_blank(budget, buffer, game, state.length);
    if (words == NULL) {
        return STATUS_MEMORY;
    }
    state_copy(words, state);
    return STATUS_OK;
}

Status sum_buffer_add_all(Budget *budget, SumBuffer *buffer, Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        TRY(sum_buffer_add(budget, buffer, sum.parts[index].game, sum_state(sum, index)));
    }
    // Counted, but not polled: a poll runs the host's code, which could add to this buffer.
    budget->work_left -= (int64_t)sum.count * WORK_PER_PART;
    return STATUS_OK;
}

Status sum_buffer_splice(Budget *budget, SumBuffer *buffer, Sum sum, size_t index,
                         Sum replacement) {
    sum_buffer_clear(buffer);
    TRY(sum_buffer_add_all(budget, buffer, sum_slice(sum, 0, index)));
    TRY(sum_buffer_add_all(budget, buffer, replacement));
    return sum_buffer_add_all(budget, buffer, sum_slice(sum, index + 1, sum.count - index - 1));
}

void sum_buffer_free(Budget *budget, SumBuffer *buffer) {
    ARRAY_FREE(budget, buffer->parts);
    ARRAY_FREE(budget, buffer->words);
}
