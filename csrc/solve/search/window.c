#include "solve/search/window.h"

#include "solve/search/memo.h"

enum {
    WORK_PER_HEAP = 4
};

static Status enter(Budget *budget, Window *window, uint64_t value) {
    TRY(budget_spend(budget, WORK_PER_HEAP));
    while (window->counts.count <= value) {
        TRY(ARRAY_PUSH(budget, window->counts, 0));
    }
    TRY(value_set_add(budget, &window->values, value));
    window->counts.items[value]++;
    return STATUS_OK;
}

static Status leave(Budget *budget, Window *window, uint64_t value) {
    TRY(budget_spend(budget, WORK_PER_HEAP));
    if (--window->counts.items[value] == 0) {
        value_set_remove(&window->values, value);
    }
    return STATUS_OK;
}

Status window_move(Budget *budget, Window *window, const Memo *memo, size_t first, size_t end) {
    for (; window->first < first && window->first < window->end; window->first++) {
        TRY(leave(budget, window, memo_heap_result(memo, window->first)));
    }
    for (; window->end > end && window->first < window->end; window->end--) {
        TRY(leave(budget, window, memo_heap_result(memo, window->end - 1)));
    }
    if (window->first == window->end) {
        window->first = first;
        window->end = first;
    }
    for (; window->first > first; window->first--) {
        TRY(enter(budget, window, memo_heap_result(memo, window->first - 1)));
    }
    for (; window->end < end; window->end++) {
        TRY(enter(budget, window, memo_heap_result(memo, window->end)));
    }
    return STATUS_OK;
}

void window_free(Budget *budget, Window *window) {
    ARRAY_FREE(budget, window->counts);
    value_set_free(budget, &window->values);
    *window = (Window){0};
}
