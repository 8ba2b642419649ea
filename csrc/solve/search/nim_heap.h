// Positions that can stand for a Nim heap in every misère sum, by Conway's mex rule.
// One whose moves all lead to such positions is the heap of their mex, if it has no
// move or one of them is the heap 0 or 1. A heap of 1 beside another flips that one's last bit.
#ifndef NIM_SOLVE_SEARCH_NIM_HEAP_H
#define NIM_SOLVE_SEARCH_NIM_HEAP_H

#include <stdint.h>

// The answer is this, or 1 more than the size of the heap.
enum {
    NIM_HEAP_NONE = 0
};

static inline uint64_t nim_heap_size(uint64_t answer) {
    return answer - 1;
}

static inline uint64_t nim_heap_add(uint64_t left, uint64_t right) {
    if (left == NIM_HEAP_NONE || right == NIM_HEAP_NONE ||
        (nim_heap_size(left) > 1 && nim_heap_size(right) > 1)) {
        return NIM_HEAP_NONE;
    }
    return (nim_heap_size(left) ^ nim_heap_size(right)) + 1;
}

#endif
