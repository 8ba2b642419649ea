#include "base/sequence.h"

#include <string.h>

Status sequence_new(Budget *budget, Sequence **sequence) {
    *sequence = budget_allocate(budget, 1, sizeof(Sequence));
    if (*sequence == NULL) {
        return STATUS_MEMORY;
    }
    **sequence = (Sequence){.width = 1, .references = 1};
    return STATUS_OK;
}

Sequence *sequence_retain(Sequence *sequence) {
    sequence->references++;
    return sequence;
}

void sequence_release(Budget *budget, Sequence *sequence) {
    if (sequence != NULL && --sequence->references == 0) {
        budget_free(budget, sequence->data, sequence->capacity, sequence->width);
        budget_free(budget, sequence, 1, sizeof *sequence);
    }
}

static size_t width_for(uint64_t value) {
    if (value <= UINT8_MAX) {
        return 1;
    }
    if (value <= UINT16_MAX) {
        return 2;
    }
    return value <= UINT32_MAX ? 4 : 8;
}

// The upper half of some bytes can be widened at once, since it does not overlap its new place.
// Gives how many are left.
static size_t widen_bytes(void *data, size_t count) {
    for (; count > 1; count -= count / 2) {
        size_t first = count - count / 2;
        const uint8_t *restrict bytes = (const uint8_t *)data + first;
        uint16_t *restrict halves = (uint16_t *)data + first;
        for (size_t index = 0; index < count / 2; index++) {
            halves[index] = bytes[index];
        }
    }
    return count;
}

// In place, from the top down, so that the old and new copies never need memory at once.
static void widen(Sequence *sequence, size_t width) {
    Sequence narrow = *sequence;
    sequence->width = width;
    size_t left = sequence->count;
    if (narrow.width == 1 && width == sizeof(uint16_t)) {
        left = widen_bytes(sequence->data, left);
    }
    for (size_t index = left; index-- > 0;) {
        uint64_t value = sequence_get(&narrow, index);
        // Stored through bytes, because the two widths overlap in memory.
        uint16_t half = (uint16_t)value;
        uint32_t word = (uint32_t)value;
        const void *source = &value;
        if (width == sizeof half) {
            source = &half;
        } else if (width == sizeof word) {
            source = &word;
        }
        memcpy((char *)sequence->data + index * width, source, width);
    }
}

Status sequence_reserve(Budget *budget, Sequence *sequence, size_t capacity, uint64_t largest) {
    size_t width = width_for(largest) > sequence->width ? width_for(largest) : sequence->width;
    if (capacity < sequence->capacity) {
        capacity = sequence->capacity;
    }
    if (capacity == 0 || (capacity == sequence->capacity && width == sequence->width)) {
        return STATUS_OK;
    }
    size_t size = capacity > SIZE_MAX / width ? SIZE_MAX : capacity * width;
    void *data =
        budget_resize(budget, sequence->data, sequence->capacity * sequence->width, size, 1);
    if (data == NULL) {
        return STATUS_MEMORY;
    }
    sequence->data = data;
    sequence->capacity = capacity;
    if (width != sequence->width) {
        widen(sequence, width);
    }
    return STATUS_OK;
}

Status sequence_append(Budget *budget, Sequence *sequence, uint64_t value) {
    size_t capacity = sequence->capacity;
    if (sequence->count == capacity) {
        capacity = budget_roomy_count(budget, capacity + capacity / 4 + 64, sequence->width);
    }
    TRY(sequence_reserve(budget, sequence, capacity, value));
    sequence_set(sequence, sequence->count++, value);
    return STATUS_OK;
}
