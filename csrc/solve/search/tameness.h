// Conway's tame games, which add up in misère play as Nim positions do.
//
// A position is fickle when its normal and misère values are 0 and 1 in either order, and firm when
// they are equal. It is tame when it and all that can follow it are one or the other. A sum of tame
// positions is tame, and is fickle exactly when all its components are.
#ifndef NIM_SOLVE_SEARCH_TAMENESS_H
#define NIM_SOLVE_SEARCH_TAMENESS_H

#include <stdbool.h>
#include <stdint.h>

// A tameness is wild, or one of the other two plus the normal nim-value.
enum {
    TAMENESS_WILD = 0,
    TAMENESS_FICKLE = 1, // Alone, that of the empty sum.
    TAMENESS_FIRM = 3,
};

static inline uint64_t tameness_of(uint64_t value, bool fickle) {
    return value + (fickle ? TAMENESS_FICKLE : TAMENESS_FIRM);
}

static inline bool tameness_is_firm(uint64_t tameness) {
    return tameness >= TAMENESS_FIRM;
}

static inline uint64_t tameness_value(uint64_t tameness) {
    return tameness - (tameness_is_firm(tameness) ? TAMENESS_FIRM : TAMENESS_FICKLE);
}

static inline uint64_t tameness_misere_value(uint64_t tameness) {
    return tameness_value(tameness) ^ (tameness_is_firm(tameness) ? 0 : 1);
}

static inline uint64_t tameness_add(uint64_t left, uint64_t right) {
    if (left == TAMENESS_WILD || right == TAMENESS_WILD) {
        return TAMENESS_WILD;
    }
    bool fickle = !tameness_is_firm(left) && !tameness_is_firm(right);
    return tameness_of(tameness_value(left) ^ tameness_value(right), fickle);
}

#endif
