// How often each value occurs, and the division into rare and common heaps that suits it best.
#ifndef NIM_THEORY_HEAP_ENGINES_CENSUS_H
#define NIM_THEORY_HEAP_ENGINES_CENSUS_H

#include "base/array.h"
#include "theory/heap/engines/extension.h"

// A value is common at a heap when an odd number of its bits are in `mask`. With `alternates`, it
// is the other way round where the heap's parity differs from that of the amounts that splits
// take. Either way, a split has a common value exactly when one of its parts is rare.
typedef struct {
    size_t mask;
    bool alternates;
    bool amounts_are_odd;
} Division;

static inline bool division_is_common(Division division, size_t value, size_t heap) {
    bool swapped = division.alternates && (heap % 2 == 1) != division.amounts_are_odd;
    return (__builtin_parityll(value & division.mask) == 1) != swapped;
}

typedef struct {
    size_t counted;
    IntegerArray counts;      // At 2 * value + heap % 2.
    IntegerArray transform;   // Scratch space.
    ARRAY(float) frequencies; // Of each value below the bound, among recent heaps.
    float highest_frequency;
    Division division;
    size_t rare_heaps;
    float rare_rate; // The share of rare heaps among the latest.
} Census;

// Takes in the values that are new, and reconsiders the division. That is put off when
// `all_common` says that no rare heap has come since the last update, as none can be better then.
Status census_update(Budget *budget, Census *census, const Extension *game, bool all_common);

void census_free(Budget *budget, Census *census);

#endif
