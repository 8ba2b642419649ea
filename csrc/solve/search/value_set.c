#include "solve/search/value_set.h"

Status value_set_reserve(Budget *budget, ValueSet *set, uint64_t largest) {
    size_t needed = (size_t)(largest / VALUE_SET_WORD_BITS) + 1;
    TRY(ARRAY_RESERVE(budget, set->words, needed));
    while (set->words.count < needed) {
        set->words.items[set->words.count++] = 0;
    }
    return STATUS_OK;
}

// The word must not be 0.
static unsigned lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(word);
#else
    unsigned bit = 0;
    for (; (word & 1) == 0; word >>= 1) {
        bit++;
    }
    return bit;
#endif
}

uint64_t value_sets_mex(const ValueSet *const *sets, size_t count, uint64_t from) {
    size_t word = (size_t)(from / VALUE_SET_WORD_BITS);
    uint64_t taken = (UINT64_C(1) << (from % VALUE_SET_WORD_BITS)) - 1;
    for (size_t index = 0; index < count; index++) {
        if (sets[index]->full_words > word) {
            word = sets[index]->full_words;
            taken = 0;
        }
    }
    for (;; word++, taken = 0) {
        for (size_t index = 0; index < count; index++) {
            taken |= value_set_word(sets[index], word);
        }
        if (taken != UINT64_MAX) {
            return (uint64_t)word * VALUE_SET_WORD_BITS + lowest_bit(~taken);
        }
    }
}

void value_set_free(Budget *budget, ValueSet *set) {
    ARRAY_FREE(budget, set->words);
    set->full_words = 0;
}
