#include "game/box.h"

#include <string.h>

enum {
    MARKS = 2,
    CELLS_PER_WORK = 8,
};

double region_volume(const Region *region) {
    double volume = 1;
    for (size_t axis = 0; axis < region->length; axis++) {
        volume *= (double)region->sides[axis];
    }
    return volume;
}

static uint64_t end_of(const Region *region, size_t axis) {
    return (uint64_t)region->low + region->sides[axis];
}

bool region_contains(const Region *outer, const Region *inner) {
    bool contains = outer->length == inner->length && outer->low <= inner->low;
    for (size_t axis = 0; axis < inner->length && contains; axis++) {
        contains = end_of(inner, axis) <= end_of(outer, axis);
    }
    return contains;
}

Region region_union(const Region *a, const Region *b) {
    Region both = {.length = a->length, .low = a->low < b->low ? a->low : b->low};
    for (size_t axis = 0; axis < both.length; axis++) {
        uint64_t end = end_of(a, axis) > end_of(b, axis) ? end_of(a, axis) : end_of(b, axis);
        both.sides[axis] = end - (uint64_t)both.low;
    }
    return both;
}

uint64_t box_scan(const Box *box, State state, uint64_t most, uint64_t *zeros) {
    size_t place = 0;
    if (box->cells == NULL || !region_place(&box->region, state, &place)) {
        return 0;
    }
    const Sequence cells = *box->cells;
    uint64_t rest = region_rest_of_row(&box->region, state.words);
    size_t first = box->first_cell + place;
    size_t end = first + (size_t)(most < rest ? most : rest);
    size_t cell = first;
    uint64_t zeros_left = *zeros;
    for (; cell < end && zeros_left > 0 && sequence_get(&cells, cell) < box->first_mark; cell++) {
        zeros_left -= sequence_get(&cells, cell) == 0 ? 1 : 0;
    }
    *zeros = zeros_left;
    return cell - first;
}

static uint64_t first_mark_of(size_t width) {
    return (UINT64_C(1) << (8 * width)) - MARKS;
}

static void copy_rows(const Box *from, Box *to) {
    Region rows = from->region;
    size_t width = from->cells->width;
    size_t row_size = (size_t)rows.sides[rows.length - 1] * width;
    rows.sides[rows.length - 1] = 1;
    int64_t point[REGION_AXES];
    for (size_t axis = 0; axis < rows.length; axis++) {
        point[axis] = rows.low;
    }
    const char *source = from->cells->data;
    do {
        size_t place = 0;
        (void)region_place(&to->region, (State){point, rows.length}, &place);
        memcpy((char *)to->cells->data + place * width, source, row_size);
        source += row_size;
    } while (region_advance(&rows, false, point));
}

static Status fill_with_absent(Budget *budget, Box *box) {
    const size_t cells_a_step = 1 << 19;
    size_t count = (size_t)region_volume(&box->region);
    TRY(box->cells == NULL ? sequence_new(budget, &box->cells) : STATUS_OK);
    TRY(sequence_reserve(budget, box->cells, count, box->first_mark));
    Sequence *cells = box->cells;
    while (cells->count < count) {
        size_t step = count - cells->count < cells_a_step ? count - cells->count : cells_a_step;
        memset((char *)cells->data + cells->count * cells->width, UINT8_MAX, step * cells->width);
        cells->count += step;
        TRY(budget_spend_or_pause(budget, (int64_t)(step / CELLS_PER_WORK)));
    }
    return STATUS_OK;
}

Status box_enlarge(Budget *budget, Box *box, Box *larger) {
    uint64_t first_mark = box->cells == NULL ? first_mark_of(1) : box->first_mark;
    if (larger->cells != NULL && larger->first_mark != first_mark) {
        larger->cells->count = 0; // The box has been widened since the pause.
    }
    larger->first_mark = first_mark;
    larger->bits = box->bits;
    Status status = fill_with_absent(budget, larger);
    if (status == STATUS_PAUSED) {
        return status;
    }
    if (status == STATUS_OK && box->cells != NULL) {
        copy_rows(box, larger);
    }
    sequence_release(budget, status == STATUS_OK ? box->cells : larger->cells);
    *box = status == STATUS_OK ? *larger : *box;
    *larger = (Box){0};
    return status;
}

// The usual case of the loop below, in a form that vectorises.
static void move_byte_marks(uint16_t *cells, size_t count) {
    for (size_t place = 0; place < count; place++) {
        cells[place] |= cells[place] >= first_mark_of(1) ? 0xFF00 : 0;
    }
}

Status box_widen(Budget *budget, Box *box, uint64_t answer) {
    Sequence *cells = box->cells;
    TRY(sequence_reserve(budget, cells, cells->capacity, answer + MARKS));
    uint64_t first_mark = first_mark_of(cells->width);
    if (box->first_mark == first_mark_of(1) && cells->width == sizeof(uint16_t)) {
        move_byte_marks(cells->data, cells->count);
        box->first_mark = first_mark;
        return STATUS_OK;
    }
    for (size_t place = 0; place < cells->count; place++) {
        uint64_t cell = sequence_get(cells, place);
        if (cell >= box->first_mark) {
            sequence_set(cells, place, first_mark + (cell - box->first_mark));
        }
    }
    box->first_mark = first_mark;
    return STATUS_OK;
}
