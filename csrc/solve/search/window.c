#include "solve/search/window.h"

enum {
    WORK_PER_HEAP = 4
};

Status window_enter(Budget *budget, Window *window, uint64_t value) {
    TRY(budget_spend(budget, WORK_PER_HEAP));
    while (window->counts.count <= value) {
        TRY(ARRAY_PUSH(budget, window->counts, 0));
    }
    TRY(value_set_add(budget, &window->values, value));
    window->counts.items[value]++;
    return STATUS_OK;
}

Status window_leave(Budget *budget, Window *window, uint64_t value) {
    TRY(budget_spend(budget, WORK_PER_HEAP));
    if (--window->counts.items[value] == 0) {
        value_set_remove(&window->values, value);
    }
    return STATUS_OK;
}

void window_free(Budget *budget, Window *window) {
    ARRAY_FREE(budget, window->counts);
    value_set_free(budget, &window->values);
    *window = (Window){0};
}
