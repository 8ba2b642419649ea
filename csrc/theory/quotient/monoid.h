// Finite commutative monoids, as tables of products. Element 0 is the identity.
#ifndef NIM_THEORY_QUOTIENT_MONOID_H
#define NIM_THEORY_QUOTIENT_MONOID_H

#include <stdbool.h>

#include "base/array.h"

typedef uint16_t Element;
typedef ARRAY(Element) ElementArray;

enum {
    IDENTITY = 0,
    MONOID_ORDER_LIMIT = UINT16_MAX,
};

typedef struct {
    size_t order;
    Element *products; // NULL in a zeroed monoid.
} Monoid;

// The products are left for the caller to fill.
Status monoid_allocate(Budget *budget, Monoid *monoid, size_t order);
void monoid_free(Budget *budget, Monoid *monoid);

static inline Element *monoid_row(const Monoid *monoid, size_t element) {
    return monoid->products + element * monoid->order;
}

static inline Element monoid_multiply(const Monoid *monoid, size_t left, size_t right) {
    return monoid_row(monoid, left)[right];
}

// Sets of elements are rows of bits.
static inline size_t set_words(size_t order) {
    return (order + 63) / 64;
}

static inline bool set_has(const uint64_t *set, size_t element) {
    return (set[element / 64] >> (element % 64)) & 1;
}

static inline void set_add(uint64_t *set, size_t element) {
    set[element / 64] |= (uint64_t)1 << (element % 64);
}

#endif
