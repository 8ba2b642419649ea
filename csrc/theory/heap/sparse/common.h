// The common options of a sparse game: all of them come from a take, or from splitting off a rare
// heap. Common values are numbered by codes, which leave out the lowest bit of the division's mask.
// The other bits imply that one, and codes keep both the order and the XOR of values.
#ifndef NIM_THEORY_HEAP_SPARSE_COMMON_H
#define NIM_THEORY_HEAP_SPARSE_COMMON_H

#include "theory/heap/engines/census.h"
#include "theory/heap/sparse/planes.h"

enum {
    // A move is near, middle or far by its offset. Far moves reach past the block before, so that
    // threads can apply them to one block while its predecessor is being finished.
    MIDDLE_OFFSET = BATCH,
    FAR_OFFSET = 2 * BLOCK,
    NEAR_MOVES_A_STEP = 4, // The last near move is repeated to fill whole steps.
    LARGEST_SPARSE_AMOUNT = 512,
    LARGEST_SPARSE_BOUND = 1 << 12,
    PAGE = 128, // Codes go in pages, so that they fit in bytes with room for a mark of absence.
    MOST_PAGES = LARGEST_SPARSE_BOUND / 2 / PAGE,
};

// It leaves the heap `offset` below, and beside it at most a heap of this value.
typedef struct {
    size_t offset;
    size_t value;
} CommonMove;

typedef struct {
    ptrdiff_t place; // Minus the offset.
    size_t code;
} NearMove;

// Moves in the form that the kernels need, sorted by the page of their own code.
typedef struct {
    ARRAY(ByteMove) moves;
    uint32_t ends[MOST_PAGES];
} CommonMoves;

typedef struct {
    Division division;
    size_t listed; // The rare heaps below this are in `moves`.
    size_t last_rare;
    ARRAY(CommonMove) moves; // The takes, then the splits of each rare heap.

    size_t codes;           // Half the bound.
    size_t no_code;         // Stands for a rare heap.
    IndexArray encode;      // At 2 * value + heap % 2.
    IndexArray decode;      // At 2 * code + heap % 2.
    ARRAY(uint64_t) bit_of; // Zeros, but for 1 << i at no_code + i with i below 64.
    // The codes of recent heaps. Plane code / PAGE holds code % PAGE, and the others hold PAGE.
    Planes pages;
    size_t usual_bands; // Higher codes are gathered only for the batches that need them.

    size_t moves_tabled; // The moves before this index are in one of the three tables.
    ARRAY(NearMove) near;
    CommonMoves middle;
    CommonMoves far;
} Common;

// How many bands of codes most batches need.
size_t common_usual_bands(const Census *census, const Extension *game);

// Builds everything for the census's division and the game's present bound.
Status common_reset(Budget *budget, Common *common, const Census *census, const Extension *game);

// Lists the splits of a new rare heap.
Status common_add_rare(Budget *budget, Common *common, const Extension *game, size_t heap,
                       size_t value);

// Readies the pages and the tables for the block at `start` and the two after it.
Status common_advance(Budget *budget, Common *common, size_t start);

// Takes the heaps from `first` up to `end` out of the pages.
void common_erase(Common *common, size_t first, size_t end);

void common_free(Budget *budget, Common *common);

static inline size_t common_code_of(Division division, size_t value) {
    size_t below = (division.mask & -division.mask) - 1;
    return (value & below) | (value >> 1 & ~below);
}

// The code of a heap's value, or no_code.
static inline size_t common_code_at(const Common *common, const Sequence *values, size_t heap) {
    return common->encode.items[2 * sequence_get(values, heap) + heap % 2];
}

// Writes a code into the pages, given a heap's place in the first.
static inline void common_record(uint8_t *place, size_t stride, size_t code) {
    place[code / PAGE * stride] = (uint8_t)(code % PAGE);
}

#endif
