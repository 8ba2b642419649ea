#include "base/period.h"

#include "base/sizes.h"

// Any large odd number. The hash only proposes periods, and each one is then compared in full.
#define HASH_BASE UINT64_C(0x9E3779B97F4A7C15)

enum {
    FIRST_WINDOW = 16,
    STEPS_BETWEEN_POLLS = 1 << 16,
};

// The values from the last one backwards. With a saltus, their differences, which then repeat.
typedef struct {
    Sequence values;
    size_t last;
    size_t length;
    bool differences;
} Symbols;

static inline uint64_t symbol_at(const Symbols *symbols, size_t index) {
    size_t heap = symbols->last - index;
    uint64_t value = sequence_get(&symbols->values, heap);
    return symbols->differences ? value - sequence_get(&symbols->values, heap - 1) : value;
}

// How many of the first symbols equal those `shift` further on.
static Status match_length(Budget *budget, const Symbols *symbols, size_t shift, size_t *length) {
    for (*length = 0; shift + *length < symbols->length; ++*length) {
        if (symbol_at(symbols, *length) != symbol_at(symbols, shift + *length)) {
            break;
        }
        TRY(budget_spend(budget, 3));
    }
    return STATUS_OK;
}

// Moves `shift` on to the first at which `window` symbols hash like the first ones, or past `most`.
static Status next_candidate(Budget *budget, Symbols symbols, size_t window, size_t most,
                             size_t *shift) {
    uint64_t wanted = 0;
    uint64_t hash = 0;
    uint64_t leaving_weight = 1;
    for (size_t index = 0; index < window; index++) {
        wanted = wanted * HASH_BASE + symbol_at(&symbols, index);
        hash = hash * HASH_BASE + symbol_at(&symbols, *shift + index);
        leaving_weight *= HASH_BASE;
        TRY(budget_spend(budget, 3));
    }
    size_t at = *shift;
    while (hash != wanted && at < most) {
        size_t stop = smaller(most, at + STEPS_BETWEEN_POLLS);
        TRY(budget_spend(budget, 2 * (int64_t)(stop - at)));
        for (; hash != wanted && at < stop; at++) {
            uint64_t leaving = symbol_at(&symbols, at) * leaving_weight;
            hash = hash * HASH_BASE + (symbol_at(&symbols, at + window) - leaving);
        }
    }
    *shift = hash == wanted ? at : most + 1;
    return STATUS_OK;
}

// A short window is cheap to hash. It doubles after each false candidate, so there are few.
Status period_find(Budget *budget, const Sequence *values, size_t count, size_t overlap,
                   bool allow_saltus, Period *found) {
    *found = (Period){0};
    if (overlap >= count) {
        return STATUS_OK;
    }
    Symbols symbols = {*values, count - 1, count - allow_saltus, allow_saltus};
    size_t needed = overlap - allow_saltus;
    size_t most = count - overlap;
    size_t window = smaller(needed, FIRST_WINDOW);
    for (size_t shift = 1; shift <= most; shift++) {
        TRY(next_candidate(budget, symbols, window, most, &shift));
        size_t length = 0;
        if (shift <= most) {
            TRY(match_length(budget, &symbols, shift, &length));
        }
        if (length >= needed) {
            uint64_t last = sequence_get(values, count - 1);
            uint64_t earlier = sequence_get(values, count - 1 - shift);
            if (last >= earlier) { // Nim-values cannot fall for ever.
                *found = (Period){symbols.length - shift - length, shift, last - earlier};
            }
            break;
        }
        window = smaller(needed, 2 * (length > window ? length : window));
    }
    return STATUS_OK;
}

// A period that qualifies overlaps itself on a third of the range. By the theorem of Fine and Wilf
// the least one with such an overlap divides it, and has the same preperiod.
Status period_observe(Budget *budget, const Sequence *values, size_t count, Period *found) {
    size_t third = (count + 2) / 3;
    TRY(period_find(budget, values, count, third < 2 ? 2 : third, true, found));
    if (found->preperiod > count / 2 || found->period > (count - found->preperiod) / 3) {
        *found = (Period){0};
    }
    return STATUS_OK;
}

bool period_value(const Period *period, const Sequence *values, uint64_t heap, uint64_t *value) {
    uint64_t rounds = period_rounds(period, heap);
    uint64_t base = sequence_get(values, (size_t)(heap - rounds * period->period));
    *value = base + rounds * period->saltus;
    return period->saltus == 0 || rounds <= (INT64_MAX - base) / period->saltus;
}
