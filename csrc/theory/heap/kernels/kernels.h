// The vector loops of the engines, in one version for each kind of processor. They assume
// little-endian memory.
#ifndef NIM_THEORY_HEAP_KERNELS_KERNELS_H
#define NIM_THEORY_HEAP_KERNELS_KERNELS_H

#include "base/sequence.h"

enum {
    BATCH = 32,   // Heaps whose options are gathered together.
    BAND = 16,    // Consecutive values that are gathered together.
    BLOCK = 1024, // Heaps whose forecasts are proved together.
    BLOCK_WORDS = BLOCK / 64,
    SHIFTS = 8,
    SIFTED_VALUES = 254, // A byte, less one mark for all smaller values and one for all larger.
    MOST_SIFTED_PAIRS = 4096,
};

static inline size_t block_start(size_t heap) {
    return heap - heap % BLOCK;
}

// Which values of a band are options of each heap of a batch: value v is bit v % 8 of half v / 8.
typedef struct {
    uint8_t halves[2][BATCH];
} Band;

// A move that reaches the byte `offset` below a heap, XORed with a byte of its own.
typedef struct {
    uint32_t offset;
    uint32_t repeated_byte; // Four copies, which a vector loads in one step.
} ByteMove;

// A bit for each heap of a block.
typedef struct {
    uint64_t words[BLOCK_WORDS];
} HeapSet;

// Places in bit planes, relative to the first heap of a block. A row starts some bits into the byte
// at its place. The places are sorted by that shift, so that it is undone once for many rows.
typedef struct {
    int32_t *places;
    uint32_t ends[SHIFTS];
} Rows;

static inline size_t rows_count(const Rows *rows) {
    return rows->ends[SHIFTS - 1];
}

// Splits, whose values are small[i] ^ large[i].
typedef struct {
    const uint16_t *small;
    const uint16_t *large;
    size_t count;
} Pairs;

typedef struct {
    // As split_scan_find.
    size_t (*scan)(const Sequence *values, size_t total, uint64_t value, size_t first, size_t last);

    // Adds what the moves reach from a batch, whose first heap is at `bytes`, to the bands of the
    // bytes from BAND * first_band on.
    void (*gather)(Band *bands, size_t first_band, size_t band_count, const uint8_t *bytes,
                   const ByteMove *moves, size_t move_count);

    // Joins up to four bands into a word for each heap. The bits past them are all set.
    void (*join_bands)(uint64_t words[BATCH], const Band *bands, size_t count);

    // Takes the heaps of all the rows out of a set, and returns whether any is left.
    bool (*remove_rows)(HeapSet *heaps, const uint8_t *planes, const Rows *rows);

    // Sets above[v] to the union of the bit planes after v, for each of the `count` planes. Returns
    // the last plane that is not empty, or 0.
    size_t (*unite_later_planes)(HeapSet *above, const uint8_t *planes, size_t stride,
                                 size_t count);

    // Sets seen[value] to 1 for the value of every pair.
    void (*mark_pairs)(uint8_t *seen, Pairs pairs);

    // The same, but only for the SIFTED_VALUES values from `lowest` on, and for at most
    // MOST_SIFTED_PAIRS. Returns false if those values were all seen already. It reads a byte to
    // either side of them. NULL where the processor cannot do it faster than mark_pairs.
    bool (*sift_pairs)(uint8_t *seen, Pairs pairs, size_t lowest);
} Kernels;

const Kernels *kernels_portable(void);

// These return NULL where the processor cannot run them.
const Kernels *kernels_avx2(void);
const Kernels *kernels_avx512(void);

#endif
