#include "theory/heap/engines/all_but.h"

void all_but_free(Budget *budget, AllBut *state) {
    ARRAY_FREE(budget, state->heaps_with_value);
}

// Every smaller heap is an option, except those at a listed distance. So a value is missing only
// if it is new, or if all the heaps that have it lie at such distances.
static uint64_t next_value(AllBut *state, const Code *code, const Sequence *values) {
    size_t heap = values->count;
    const Term *terms = code->terms.items;
    uint32_t *options = state->heaps_with_value.items;
    uint64_t least = state->heaps_with_value.count;
    size_t hidden = 0;
    for (; hidden < code->terms.count && (uint64_t)terms[hidden].amount <= heap; hidden++) {
        uint64_t value = sequence_get(values, heap - (size_t)terms[hidden].amount);
        if (--options[value] == 0 && value < least) {
            least = value;
        }
    }
    while (hidden-- > 0) {
        options[sequence_get(values, heap - (size_t)terms[hidden].amount)]++;
    }
    return least;
}

Status all_but_extend(Budget *budget, AllBut *state, const Code *code, Sequence *values,
                      size_t count) {
    TRY(sequence_reserve(budget, values, count, 0));
    while (state->counted < count) {
        if (state->counted == values->count) {
            TRY(sequence_append(budget, values, next_value(state, code, values)));
        }
        uint64_t value = sequence_get(values, state->counted);
        while (value >= state->heaps_with_value.count) {
            TRY(ARRAY_PUSH(budget, state->heaps_with_value, 0));
        }
        state->heaps_with_value.items[value]++;
        budget->progress.done = ++state->counted;
        TRY(budget_spend(budget, 15 + 4 * (int64_t)code->terms.count));
    }
    return STATUS_OK;
}
