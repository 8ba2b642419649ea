#include "theory/heap/engines/census.h"

#include <string.h>

enum {
    RECENT_HEAPS = 16384,
    HEAPS_A_POLL = 1 << 16,
};

static Status count_values(Budget *budget, Census *census, const Extension *game) {
    TRY(ARRAY_RESERVE(budget, census->counts, 2 * game->bound));
    while (census->counts.count < 2 * game->bound) {
        census->counts.items[census->counts.count++] = 0;
    }
    const Sequence values = *game->values;
    while (census->counted < values.count) {
        size_t end = smaller(census->counted + HEAPS_A_POLL, values.count);
        for (size_t heap = larger(census->counted, 1); heap < end; heap++) {
            census->counts.items[2 * sequence_get(&values, heap) + heap % 2]++;
        }
        int64_t work = (int64_t)(end - census->counted);
        census->counted = end;
        TRY(budget_spend(budget, work));
    }
    return STATUS_OK;
}

static Status find_frequencies(Budget *budget, Census *census, const Extension *game) {
    TRY(ARRAY_RESERVE(budget, census->frequencies, game->bound));
    float *frequencies = census->frequencies.items;
    memset(frequencies, 0, game->bound * sizeof *frequencies);
    size_t count = game->values->count;
    size_t recent = smaller(count / 2, RECENT_HEAPS);
    for (size_t heap = count - recent; heap < count; heap++) {
        frequencies[sequence_get(game->values, heap)]++;
    }
    census->highest_frequency = 0;
    for (size_t value = 0; value < game->bound; value++) {
        frequencies[value] /= (float)recent;
        if (frequencies[value] > census->highest_frequency) {
            census->highest_frequency = frequencies[value];
        }
    }
    return STATUS_OK;
}

// Entry i becomes the sum of the entries j with i & j of even parity, less the sum of the others.
static void walsh_hadamard(int64_t *entries, size_t count) {
    for (size_t bit = 1; bit < count; bit *= 2) {
        for (size_t index = 0; index < count; index++) {
            if ((index & bit) == 0) {
                int64_t without = entries[index];
                int64_t with = entries[index + bit];
                entries[index] = without + with;
                entries[index + bit] = without - with;
            }
        }
    }
}

static size_t count_rare(const int64_t *transform, Division division) {
    int64_t excess = transform[2 * division.mask + division.alternates];
    if (division.alternates && division.amounts_are_odd) {
        excess = -excess;
    }
    return (size_t)(transform[0] + excess) / 2;
}

static bool may_alternate(Amounts splits) {
    for (size_t index = 1; index < splits.count; index++) {
        if (splits.items[index] % 2 != splits.items[0] % 2) {
            return false;
        }
    }
    return true;
}

static void choose_division(Census *census, const Extension *game) {
    const int64_t *transform = census->transform.items;
    Amounts splits = game->rules.leave_two;
    size_t kinds = may_alternate(splits) ? 2 : 1;
    // A change means listing the rare heaps again, so it has to gain something.
    size_t to_beat =
        census->division.mask == 0 ? SIZE_MAX : count_rare(transform, census->division) * 15 / 16;
    for (size_t kind = 0; kind < kinds; kind++) {
        for (size_t mask = 1; mask < game->bound; mask++) {
            Division division = {mask, kind == 1, splits.items[0] % 2 == 1};
            if (count_rare(transform, division) < to_beat) {
                to_beat = count_rare(transform, division);
                census->division = division;
            }
        }
    }
    census->rare_heaps = count_rare(transform, census->division);
}

static float find_rare_rate(Division division, const Sequence *values) {
    size_t recent = smaller(values->count / 4, RECENT_HEAPS);
    size_t rare = 0;
    for (size_t heap = values->count - recent; heap < values->count; heap++) {
        rare += !division_is_common(division, sequence_get(values, heap), heap);
    }
    return (float)rare / (float)recent;
}

Status census_update(Budget *budget, Census *census, const Extension *game, bool all_common) {
    TRY(find_frequencies(budget, census, game));
    if (all_common) {
        census->rare_rate = 0;
        return STATUS_OK;
    }
    TRY(count_values(budget, census, game));
    size_t count = census->counts.count;
    TRY(ARRAY_RESERVE(budget, census->transform, count));
    memcpy(census->transform.items, census->counts.items, count * sizeof(int64_t));
    walsh_hadamard(census->transform.items, count);
    choose_division(census, game);
    census->rare_rate = find_rare_rate(census->division, game->values);
    return STATUS_OK;
}

void census_free(Budget *budget, Census *census) {
    ARRAY_FREE(budget, census->counts);
    ARRAY_FREE(budget, census->transform);
    ARRAY_FREE(budget, census->frequencies);
}
