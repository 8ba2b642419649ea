#include "theory/heap/sparse/witnesses.h"

#include <stdlib.h>
#include <string.h>

static int by_falling_frequency(const void *left, const void *right) {
    const Partner *a = left;
    const Partner *b = right;
    return (a->frequency < b->frequency) - (a->frequency > b->frequency);
}

static Status sort_partners(Budget *budget, Witnesses *witnesses, const Census *census,
                            size_t bound) {
    TRY(ARRAY_RESERVE(budget, witnesses->partners, bound));
    witnesses->partners.count = bound;
    for (uint32_t value = 0; value < bound; value++) {
        witnesses->partners.items[value] = (Partner){value, census->frequencies.items[value]};
    }
    qsort(witnesses->partners.items, bound, sizeof(Partner), by_falling_frequency);
    return STATUS_OK;
}

// A counting sort. A part is always smaller than what it leaves, so that its splits are unequal.
static Status sort_parts(Budget *budget, Witnesses *witnesses, const Extension *game) {
    witnesses->longest = smaller(LONGEST_WITNESS, game->values->count / 2);
    size_t end = witnesses->longest - amounts_largest(game->rules.leave_two);
    TRY(ARRAY_RESERVE(budget, witnesses->parts, end));
    TRY(ARRAY_RESERVE(budget, witnesses->part_starts, game->bound + 1));
    uint32_t *starts = witnesses->part_starts.items;
    memset(starts, 0, (game->bound + 1) * sizeof *starts);
    for (size_t part = 1; part < end; part++) {
        starts[sequence_get(game->values, part)]++;
    }
    for (size_t value = 0; value < game->bound; value++) {
        starts[value + 1] += starts[value];
    }
    for (size_t part = end - 1; part > 0; part--) {
        witnesses->parts.items[--starts[sequence_get(game->values, part)]] = (uint32_t)part;
    }
    return STATUS_OK;
}

Status witnesses_reset(Budget *budget, Witnesses *witnesses, const Census *census,
                       const Extension *game) {
    TRY(sort_partners(budget, witnesses, census, game->bound));
    TRY(sort_parts(budget, witnesses, game));
    TRY(ARRAY_RESERVE(budget, witnesses->above, game->bound));
    TRY(ARRAY_RESERVE(budget, witnesses->lists, game->bound));
    while (witnesses->lists.count < game->bound) {
        witnesses->lists.items[witnesses->lists.count++] = (WitnessList){0};
    }
    size_t start = block_start(game->values->count);
    PlaneShape shape = {.count = game->bound, .heaps_a_byte = 8, .reach = LONGEST_WITNESS};
    TRY(planes_reset(budget, &witnesses->planes, shape, start));
    size_t oldest = start > LONGEST_WITNESS ? start - LONGEST_WITNESS : 1;
    witnesses_toggle(witnesses, game, oldest, game->values->count);
    return STATUS_OK;
}

void witnesses_toggle(Witnesses *witnesses, const Extension *game, size_t first, size_t end) {
    const Sequence values = *game->values;
    size_t start = block_start(first);
    uint8_t *planes = planes_at(&witnesses->planes, start);
    size_t stride = witnesses->planes.stride;
    // Neighbours often share a byte, and would wait for each other, so it goes bit by bit.
    for (size_t head = first; head < smaller(first + 8, end); head++) {
        uint8_t bit = (uint8_t)(1 << head % 8);
        uint8_t *place = planes + (head - start) / 8;
        for (size_t heap = head; heap < end; heap += 8, place++) {
            place[sequence_get(&values, heap) * stride] ^= bit;
        }
    }
}

void witnesses_forget(Witnesses *witnesses) {
    for (size_t value = 0; value < witnesses->lists.count; value++) {
        Rows *rows = &witnesses->lists.items[value].rows;
        memset(rows->ends, 0, sizeof rows->ends);
    }
}

void witnesses_free(Budget *budget, Witnesses *witnesses) {
    for (size_t value = 0; value < witnesses->lists.count; value++) {
        WitnessList *list = &witnesses->lists.items[value];
        budget_free(budget, list->rows.places, list->capacity, sizeof(int32_t));
    }
    ARRAY_FREE(budget, witnesses->lists);
    ARRAY_FREE(budget, witnesses->above);
    ARRAY_FREE(budget, witnesses->partners);
    ARRAY_FREE(budget, witnesses->parts);
    ARRAY_FREE(budget, witnesses->part_starts);
    ARRAY_FREE(budget, witnesses->planes.bytes);
}
