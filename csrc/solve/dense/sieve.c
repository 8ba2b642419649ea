#include "solve/dense/sieve.h"

#include <math.h>
#include <string.h>

#include "base/sizes.h"

enum {
    WORK_PER_DIRECTION = 10,
    LONGEST_ROW = 1 << 24, // A row is done without a poll.
};

static size_t last_axis(const Sieve *sieve) {
    return sieve->region.length - 1;
}

static size_t words_of_row(const Region *region) {
    return (size_t)((region->sides[region->length - 1] + SIEVE_WORD_BITS - 1) / SIEVE_WORD_BITS);
}

static double count_rows(const Region *region) {
    Region rows = *region;
    rows.length--;
    return region_volume(&rows);
}

double sieve_size(const Region *region) {
    if (region->sides[region->length - 1] > LONGEST_ROW ||
        count_rows(region) > REGION_MOST_STATES) {
        return HUGE_VAL;
    }
    return count_rows(region) * (double)(words_of_row(region) * sizeof(uint64_t));
}

int64_t sieve_row_work(const Sieve *sieve) {
    return (int64_t)((sieve->directions.count + 1) * (sieve->row_words + WORK_PER_DIRECTION));
}

static Status add_direction(Budget *budget, Sieve *sieve, const int64_t *description) {
    Direction direction = {.repeats = description[0] != 0, .vector = description + 1};
    for (size_t axis = 0; axis < sieve->region.length; axis++) {
        uint64_t side = sieve->region.sides[axis];
        if ((uint64_t)direction.vector[axis] >= side) {
            return STATUS_OK; // No state of the region has this move.
        }
        if (axis < last_axis(sieve)) {
            direction.rows_back = (size_t)(direction.rows_back * side + direction.vector[axis]);
        }
    }
    TRY(ARRAY_PUSH(budget, sieve->directions, direction));
    BitArray *marks = &sieve->directions.items[sieve->directions.count - 1].marks;
    return ARRAY_RESERVE(budget, *marks,
                         direction.repeats ? direction.rows_back * sieve->row_words : 0);
}

Status sieve_start(Budget *budget, Sieve *sieve, const Region *region,
                   const IntegerArray *directions, bool misere) {
    *sieve = (Sieve){.region = *region, .misere = misere, .row_words = words_of_row(region)};
    Status status = ARRAY_RESERVE(budget, sieve->wins, sieve->row_words);
    for (size_t at = 0; at < directions->count && status == STATUS_OK; at += 1 + region->length) {
        status = add_direction(budget, sieve, directions->items + at);
    }
    if (status != STATUS_OK) {
        sieve_free(budget, sieve);
    }
    return status;
}

// From the top down, so that the two may be one row.
static void shift_up(uint64_t *to, const uint64_t *from, size_t words, uint64_t places, bool adds) {
    size_t whole = (size_t)(places / SIEVE_WORD_BITS);
    unsigned bits = (unsigned)(places % SIEVE_WORD_BITS);
    for (size_t word = words; word-- > 0;) {
        uint64_t high = word >= whole ? from[word - whole] << bits : 0;
        uint64_t low =
            word > whole && bits > 0 ? from[word - whole - 1] >> (SIEVE_WORD_BITS - bits) : 0;
        to[word] = (adds ? to[word] : 0) | high | low;
    }
}

static void add_bits(uint64_t *restrict to, const uint64_t *restrict from, size_t words) {
    for (size_t word = 0; word < words; word++) {
        to[word] |= from[word];
    }
}

static bool fits_row(const Sieve *sieve, const Direction *direction) {
    for (size_t axis = 0; axis < last_axis(sieve); axis++) {
        if (sieve->next_row[axis] < direction->vector[axis]) {
            return false;
        }
    }
    return true;
}

// The row in hand takes the place of the one that it steps back to.
static uint64_t *marks_of(const Sieve *sieve, const Direction *direction) {
    return direction->marks.items + sieve->rows % direction->rows_back * sieve->row_words;
}

// Finds the wins by moves to other rows, and gives how many states of the row have no move at all.
static uint64_t take_marks(Sieve *sieve) {
    size_t words = sieve->row_words;
    uint64_t ended = sieve->region.sides[last_axis(sieve)];
    memset(sieve->wins.items, 0, words * sizeof(uint64_t));
    for (size_t index = 0; index < sieve->directions.count; index++) {
        const Direction *direction = &sieve->directions.items[index];
        uint64_t along = (uint64_t)direction->vector[last_axis(sieve)];
        bool fits = fits_row(sieve, direction);
        ended = fits && along < ended ? along : ended;
        if (direction->rows_back == 0) {
            continue;
        }
        if (direction->repeats && !fits) {
            memset(marks_of(sieve, direction), 0, words * sizeof(uint64_t));
        } else if (direction->repeats) {
            uint64_t *marks = marks_of(sieve, direction);
            shift_up(marks, marks, along > 0 ? words : 0, along, false);
            add_bits(sieve->wins.items, marks, words);
        } else if (fits) {
            const uint64_t *back =
                sieve->losing.items + (sieve->rows - direction->rows_back) * words;
            shift_up(sieve->wins.items, back, words, along, true);
        }
    }
    return ended;
}

uint64_t sieve_find(const uint64_t *row, bool wanted, uint64_t first, uint64_t end) {
    for (uint64_t place = first; place < end; place += SIEVE_WORD_BITS - place % SIEVE_WORD_BITS) {
        uint64_t word = wanted ? row[place / SIEVE_WORD_BITS] : ~row[place / SIEVE_WORD_BITS];
        word >>= place % SIEVE_WORD_BITS;
        if (word != 0) {
            place += (uint64_t)__builtin_ctzll(word);
            return place < end ? place : end;
        }
    }
    return end;
}

static void set_bit(uint64_t *row, uint64_t place) {
    row[place / SIEVE_WORD_BITS] |= UINT64_C(1) << (place % SIEVE_WORD_BITS);
}

// Marks the wins by moves within the row to a P-position. Gives whether all that follow are.
static bool mark_along_row(Sieve *sieve, uint64_t place, uint64_t side) {
    for (size_t index = 0; index < sieve->directions.count; index++) {
        const Direction *direction = &sieve->directions.items[index];
        uint64_t step = (uint64_t)direction->vector[last_axis(sieve)];
        if (direction->rows_back > 0) {
            continue;
        }
        if (direction->repeats && step == 1) {
            return true;
        }
        for (uint64_t win = place + step; win < side; win += direction->repeats ? step : side) {
            set_bit(sieve->wins.items, win);
        }
    }
    return false;
}

// An array's own growth would overshoot the last row by up to half.
static Status reserve_row(Budget *budget, Sieve *sieve) {
    BitArray *losing = &sieve->losing;
    if ((sieve->rows + 1) * sieve->row_words <= losing->capacity) {
        return STATUS_OK;
    }
    size_t row_size = sieve->row_words * sizeof *losing->items;
    size_t rows = smaller(budget_roomy_count(budget, 2 * sieve->rows + 1, row_size),
                          (size_t)count_rows(&sieve->region));
    uint64_t *items = budget_resize(budget, losing->items, losing->capacity,
                                    rows * sieve->row_words, sizeof *items);
    if (items == NULL) {
        return STATUS_MEMORY;
    }
    *losing = (BitArray){.items = items, .capacity = rows * sieve->row_words};
    return STATUS_OK;
}

Status sieve_add_row(Budget *budget, Sieve *sieve) {
    TRY(reserve_row(budget, sieve));
    size_t words = sieve->row_words;
    uint64_t side = sieve->region.sides[last_axis(sieve)];
    uint64_t *losing = sieve->losing.items + sieve->rows * words;
    memset(losing, 0, words * sizeof *losing);
    uint64_t ended = take_marks(sieve);
    uint64_t place = sieve_find(sieve->wins.items, false, sieve->misere ? ended : 0, side);
    for (; place < side; place = sieve_find(sieve->wins.items, false, place + 1, side)) {
        set_bit(losing, place);
        budget->work_left -= (int64_t)sieve->directions.count;
        if (mark_along_row(sieve, place, side)) {
            break;
        }
    }
    for (size_t index = 0; index < sieve->directions.count; index++) {
        const Direction *direction = &sieve->directions.items[index];
        if (direction->repeats && direction->rows_back > 0) {
            add_bits(marks_of(sieve, direction), losing, words);
        }
    }
    Region rows = sieve->region;
    rows.length--;
    (void)region_advance(&rows, false, sieve->next_row);
    sieve->rows++;
    return budget_spend(budget, sieve_row_work(sieve));
}

void sieve_free(Budget *budget, Sieve *sieve) {
    for (size_t index = 0; index < sieve->directions.count; index++) {
        ARRAY_FREE(budget, sieve->directions.items[index].marks);
    }
    ARRAY_FREE(budget, sieve->directions);
    ARRAY_FREE(budget, sieve->losing);
    ARRAY_FREE(budget, sieve->wins);
    *sieve = (Sieve){0};
}
