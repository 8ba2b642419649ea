// A set of small nim-values, as bits. A zeroed set is empty.
#ifndef NIM_SOLVE_SEARCH_VALUE_SET_H
#define NIM_SOLVE_SEARCH_VALUE_SET_H

#include <stdbool.h>

#include "base/array.h"

enum {
    VALUE_SET_WORD_BITS = 64
};

typedef struct {
    ARRAY(uint64_t) words;
    size_t full_words; // So many words at the start have every bit set, which a mex may skip.
} ValueSet;

// Makes room for the values up to `largest`.
Status value_set_reserve(Budget *budget, ValueSet *set, uint64_t largest);

static inline Status value_set_add(Budget *budget, ValueSet *set, uint64_t value) {
    size_t word = (size_t)(value / VALUE_SET_WORD_BITS);
    if (word >= set->words.count) {
        TRY(value_set_reserve(budget, set, value));
    }
    set->words.items[word] |= UINT64_C(1) << (value % VALUE_SET_WORD_BITS);
    while (set->full_words < set->words.count && set->words.items[set->full_words] == UINT64_MAX) {
        set->full_words++;
    }
    return STATUS_OK;
}

// The value must have been added before.
static inline void value_set_remove(ValueSet *set, uint64_t value) {
    size_t word = (size_t)(value / VALUE_SET_WORD_BITS);
    set->words.items[word] &= ~(UINT64_C(1) << (value % VALUE_SET_WORD_BITS));
    if (word < set->full_words) {
        set->full_words = word;
    }
}

static inline uint64_t value_set_word(const ValueSet *set, size_t word) {
    return word < set->words.count ? set->words.items[word] : 0;
}

// The least value from `from` up that is in none of the sets.
uint64_t value_sets_mex(const ValueSet *const *sets, size_t count, uint64_t from);

void value_set_free(Budget *budget, ValueSet *set);

#endif
