// Answers for the states that fill a box, in an array: a byte each while they fit.
#ifndef NIM_GAME_BOX_H
#define NIM_GAME_BOX_H

#include "base/sequence.h"
#include "game/sum.h"

enum {
    REGION_AXES = 16
};

#define REGION_MOST_STATES UINT32_MAX

// The states of one length whose entries are from `low` to `low + side - 1`. Their places are in
// lexicographic order.
typedef struct {
    size_t length;
    int64_t low;
    uint64_t sides[REGION_AXES];
} Region;

static inline bool region_place(const Region *region, State state, size_t *place) {
    if (state.length != region->length) {
        return false;
    }
    uint64_t sum = 0;
    for (size_t axis = 0; axis < state.length; axis++) {
        uint64_t offset = (uint64_t)state.words[axis] - (uint64_t)region->low;
        if (offset >= region->sides[axis]) {
            return false;
        }
        sum = sum * region->sides[axis] + offset;
    }
    *place = (size_t)sum;
    return true;
}

// How many states it has, as a float since that may be huge.
double region_volume(const Region *region);

bool region_contains(const Region *outer, const Region *inner);

// The least region that holds both, which have one length.
Region region_union(const Region *a, const Region *b);

// How many states there are from this one on that differ only in their last entry.
static inline uint64_t region_rest_of_row(const Region *region, const int64_t *point) {
    size_t axis = region->length - 1;
    return region->sides[axis] - ((uint64_t)point[axis] - (uint64_t)region->low);
}

// Moves on to the next state in lexicographic order, or with `sorted` to the next whose entries do
// not decrease. Gives false after the last. The sides of a sorted region must not decrease.
static inline bool region_advance(const Region *region, bool sorted, int64_t *point) {
    for (size_t axis = region->length; axis-- > 0;) {
        if ((uint64_t)point[axis] - (uint64_t)region->low + 1 < region->sides[axis]) {
            point[axis]++;
            for (size_t later = axis + 1; later < region->length; later++) {
                point[later] = sorted ? point[axis] : region->low;
            }
            return true;
        }
    }
    return false;
}

// A zeroed box holds nothing.
typedef struct {
    Region region;
    Sequence *cells;
    size_t first_cell;   // Of place 0.
    uint64_t first_mark; // A cell from here up has no answer: it is one of the two marks below.
    uint64_t bits;       // The union of the bits of all answers.
} Box;

static inline uint64_t box_open_mark(const Box *box) {
    return box->first_mark;
}

static inline uint64_t box_absent_mark(const Box *box) {
    return box->first_mark + 1;
}

// The answer or the mark of a state. Entries of an unordered game's state must be sorted.
static inline bool box_read(const Box *box, State state, uint64_t *cell) {
    size_t place = 0;
    if (box->cells == NULL || !region_place(&box->region, state, &place)) {
        return false;
    }
    *cell = sequence_get(box->cells, box->first_cell + place);
    return true;
}

static inline bool box_answer(const Box *box, State state, uint64_t *answer) {
    return box_read(box, state, answer) && *answer < box->first_mark;
}

// How many cells in a row have an answer, from that of a state on, up to `most`. It ends early
// where so many `zeros` have been passed, and takes those off.
uint64_t box_scan(const Box *box, State state, uint64_t most, uint64_t *zeros);

// Makes the box that of a region which contains its present one, and keeps its cells. `larger` is
// zeroed but for that region. After a pause it holds the work so far, and else it is zeroed.
Status box_enlarge(Budget *budget, Box *box, Box *larger);

// Makes the cells wide enough for an answer below 2^32 - 2. That changes the marks.
Status box_widen(Budget *budget, Box *box, uint64_t answer);

static inline Status box_store(Budget *budget, Box *box, size_t place, uint64_t answer) {
    if (answer >= box->first_mark) {
        TRY(box_widen(budget, box, answer));
    }
    box->bits |= answer;
    sequence_set(box->cells, place, answer);
    return STATUS_OK;
}

#endif
