#include "base/array.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 16
};

Status array_grow(Budget *budget, void *items_field, size_t *capacity, size_t needed,
                  size_t item_size) {
    // Half as much again, but near the budget only half of what is left, so that one array's
    // spare room does not starve the others.
    size_t extra = *capacity / 2 + FIRST_CAPACITY;
    size_t affordable = budget_memory_left(budget) / item_size / 2;
    size_t wanted = *capacity + (extra < affordable ? extra : affordable);
    if (wanted < needed) {
        wanted = needed;
    }
    wanted = budget_roomy_count(budget, wanted, item_size);
    void *items = NULL;
    memcpy(&items, items_field, sizeof items);
    items = budget_resize(budget, items, *capacity, wanted, item_size);
    if (items == NULL) {
        return STATUS_MEMORY;
    }
    memcpy(items_field, &items, sizeof items);
    *capacity = wanted;
    return STATUS_OK;
}
