#include "theory/chomp/theory.h"

#include "base/bits.h"
#include "base/sizes.h"

enum {
    // It stands for all larger values too. The smaller ones, and so the outcomes, stay exact.
    LARGE_VALUE = 254,
    NO_BAR = 255, // The value of bar 0, since nobody eats the poison.
    LONGEST_ROW = 1 << 14,
    // A table may hold so many bars for each that the one asked about can become.
    MOST_WASTE = 64,
    SMALL_TABLE = 1 << 12,
    MARK_WORDS = 4,
};

// A bit for each value.
typedef struct {
    uint64_t words[MARK_WORDS];
} ValueMarks;

#define MOST_BARS 0x1p40

typedef struct {
    size_t height;
    uint32_t rows[CHOMP_MOST_ROWS];
} Bar;

// A bar plays as its mirror image in the diagonal, so the one with fewer rows stands for both.
static bool read_bar(State state, Bar *bar) {
    *bar = (Bar){0};
    if (state.length == 0 || state.length > LONGEST_ROW || state.words[0] > LONGEST_ROW) {
        return false;
    }
    bool is_tall = (int64_t)state.length > state.words[0];
    bar->height = is_tall ? (size_t)state.words[0] : state.length;
    if (bar->height > CHOMP_MOST_ROWS) {
        return false;
    }
    for (size_t row = 0; row < state.length; row++) {
        if (state.words[row] < 1 || (row > 0 && state.words[row] > state.words[row - 1])) {
            return false;
        }
        for (int64_t column = 0; is_tall && column < state.words[row]; column++) {
            bar->rows[column]++;
        }
        if (!is_tall) {
            bar->rows[row] = (uint32_t)state.words[row];
        }
    }
    return true;
}

// How many bars of up to so many rows have a first row shorter than this. It is exact to MOST_BARS.
static double shorter_bars(size_t rows, uint32_t length) {
    double count = length == 0 ? 0 : 1;
    for (size_t row = 1; row <= rows; row++) {
        count = count * (double)(length - 1 + row) / (double)row;
    }
    return count;
}

static double number_of(const Bar *bar, size_t height) {
    double number = 0;
    for (size_t row = 0; row < bar->height; row++) {
        number += shorter_bars(height - row, bar->rows[row]);
    }
    return number;
}

static Status count_followers(Budget *budget, const Bar *bar, double *count) {
    size_t width = (size_t)bar->rows[0] + 1;
    // For each length, the ways to go on below a row of that length.
    double *ways = budget_allocate(budget, width, sizeof *ways);
    if (ways == NULL) {
        return STATUS_MEMORY;
    }
    for (size_t length = 0; length < width; length++) {
        ways[length] = 1;
    }
    for (size_t row = bar->height; row-- > 0;) {
        for (size_t length = 1; length < width; length++) {
            ways[length] = ways[length - 1] + (length <= bar->rows[row] ? ways[length] : 0);
        }
    }
    *count = ways[width - 1];
    budget_free(budget, ways, width, sizeof *ways);
    return budget_spend(budget, (int64_t)(width * bar->height));
}

static void step_to_next_bar(uint32_t *rows, size_t height) {
    size_t row = height - 1;
    for (; row > 0 && rows[row] == rows[row - 1]; row--) {
        rows[row] = 0;
    }
    rows[row]++;
}

// `shares` has what each row adds to the number of a bar: for each length, those of all rows.
// The values that are seen stay in registers, since a store for each would hold up the next load.
static uint8_t value_of_next(const BarTable *table, size_t height, const size_t *shares,
                             const ValueMarks *marks) {
    ValueMarks seen = marks[NO_BAR];
    size_t own_shares[CHOMP_MOST_ROWS];
    const uint32_t *rows = table->last;
    for (size_t row = 0; row < height; row++) {
        own_shares[row] = shares[rows[row] * height + row];
    }
    size_t bitten = height; // How many rows reach the column.
    for (uint32_t column = 0; column < rows[0]; column++, shares += height) {
        while (bitten > 1 && rows[bitten - 1] <= column) {
            bitten--;
        }
        const uint8_t *after = table->values.items + table->values.count;
        for (size_t row = bitten; row-- > 0;) {
            after -= own_shares[row] - shares[row];
            UNROLLED for (unsigned word = 0; word < MARK_WORDS; word++) {
                seen.words[word] |= marks[*after].words[word];
            }
        }
    }
    UNROLLED for (unsigned word = 0; word < MARK_WORDS; word++) {
        if (seen.words[word] != UINT64_MAX) {
            size_t least = word * BITS_NARROW + bits_first((Bits){~seen.words[word], 0});
            return (uint8_t)smaller(least, LARGE_VALUE);
        }
    }
    return LARGE_VALUE;
}

static Status fill(Budget *budget, BarTable *table, size_t height, size_t count,
                   const size_t *shares) {
    if (table->values.count == 0) {
        table->values.items[table->values.count++] = NO_BAR;
    }
    ValueMarks marks[NO_BAR + 1] = {0};
    for (unsigned value = 0; value < NO_BAR; value++) {
        marks[value].words[value / BITS_NARROW] = UINT64_C(1) << value % BITS_NARROW;
    }
    bool reports = budget->progress.task == NULL;
    while (table->values.count < count) {
        step_to_next_bar(table->last, height);
        uint8_t value = value_of_next(table, height, shares, marks);
        table->values.items[table->values.count++] = value;
        budget->progress.done += reports ? 1 : 0;
        TRY(budget_spend_or_pause(budget, (int64_t)(table->last[0] * height)));
    }
    return STATUS_OK;
}

static Status extend(Budget *budget, BarTable *table, const Bar *bar, size_t count) {
    size_t height = bar->height;
    size_t share_count = ((size_t)bar->rows[0] + 1) * height;
    TRY(ARRAY_RESERVE(budget, table->values, count));
    size_t *shares = budget_allocate(budget, share_count, sizeof *shares);
    if (shares == NULL) {
        return STATUS_MEMORY;
    }
    for (size_t at = 0; at < share_count; at++) {
        shares[at] = (size_t)shorter_bars(height - at % height, (uint32_t)(at / height));
    }
    Status status = fill(budget, table, height, count, shares);
    budget_free(budget, shares, share_count, sizeof *shares);
    return status;
}

// Gives NO_BAR where a table would be too large, or mostly of bars that play no part.
static Status look_up(Budget *budget, ChompTheory *own, State state, uint8_t *value) {
    Bar bar;
    *value = NO_BAR;
    if (!read_bar(state, &bar)) {
        return STATUS_OK;
    }
    for (size_t height = bar.height; height <= CHOMP_MOST_ROWS; height++) {
        const ByteArray *values = &own->tables[height].values;
        if (values->count > 0 && number_of(&bar, height) < (double)values->count) {
            *value = values->items[(size_t)number_of(&bar, height)];
            return STATUS_OK;
        }
    }
    BarTable *table = &own->tables[bar.height];
    double count = number_of(&bar, bar.height) + 1;
    double missing = count - (double)table->values.count;
    double followers = 0;
    if (count > MOST_BARS || missing > (double)budget_memory_left(budget) / 4 * 3) {
        return STATUS_OK;
    }
    TRY(count_followers(budget, &bar, &followers));
    if (missing <= SMALL_TABLE + MOST_WASTE * followers) {
        TRY(extend(budget, table, &bar, (size_t)count));
        *value = table->values.items[(size_t)count - 1];
    }
    return STATUS_OK;
}

static Status value(Budget *budget, Theory *theory, Game *game, State state, Answer *answer) {
    (void)game;
    uint8_t found = NO_BAR;
    TRY(look_up(budget, (ChompTheory *)theory, state, &found));
    *answer = found < LARGE_VALUE ? ANSWER(found) : ANSWER_UNKNOWN;
    return STATUS_OK;
}

static Status losing(Budget *budget, Theory *theory, Game *game, State state, Answer *answer) {
    (void)game;
    uint8_t found = NO_BAR;
    TRY(look_up(budget, (ChompTheory *)theory, state, &found));
    *answer = found == NO_BAR ? ANSWER_UNKNOWN : outcome_of_value(ANSWER(found));
    return STATUS_OK;
}

static void forget(Budget *budget, Theory *theory) {
    ChompTheory *own = (ChompTheory *)theory;
    for (size_t height = 0; height <= CHOMP_MOST_ROWS; height++) {
        ARRAY_FREE(budget, own->tables[height].values);
        own->tables[height] = (BarTable){0};
    }
}

void chomp_theory_init(ChompTheory *own) {
    *own = (ChompTheory){
        .theory = {.value = value, .losing = losing, .forget = forget, .follows_rules = true}};
}
