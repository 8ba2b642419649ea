#include "theory/quotient/growth.h"

#include "base/sizes.h"

// Beyond this, all counts are alike.
#define COUNTLESS 1e16

enum {
    LONGEST = 1024, // Of the table of partitions, in steps of a unit of tokens.
    SMALLEST_PART = 8,
};

static double least(double a, double b) {
    return a < b ? a : b;
}

static void judge_digits(Growth *growth, const Quotient *quotient) {
    growth->smallest = INT64_MAX;
    for (size_t amount = quotient->last_digit + 1; amount-- > 0;) {
        uint8_t digit = quotient->digits[amount];
        if ((digit & DIGIT_LEAVES_TWO) != 0) {
            growth->splits = true;
            growth->loss = amount;
        }
        size_t least_left = digit & DIGIT_LEAVES_NOTHING ? 0 : digit & DIGIT_LEAVES_ONE ? 1 : 2;
        if (digit != 0 && amount + least_left < growth->smallest) {
            growth->smallest = amount + least_left;
        }
    }
}

// How many moves of a run leave several heaps, and how many tokens they leave.
static size_t count_splits(const MoveTable *moves, MoveRun run, size_t *tokens) {
    if (run.form != RUN_SUM) {
        *tokens = run.high;
        return run.form == RUN_SPLITS ? run.low : 0;
    }
    size_t heaps = 0;
    *tokens = 0;
    for (size_t part = run.low; part < run.high; part++) {
        heaps += moves->parts.items[part] > 0 ? 1 : 0;
        *tokens += moves->parts.items[part];
    }
    return heaps > 1 ? 1 : 0;
}

static void judge_moves(Growth *growth, const MoveTable *moves) {
    size_t heap = moves->ends.count - 1;
    size_t splits = 0;
    size_t kept = 0;
    for (size_t at = move_table_start(moves, heap); at < moves->ends.items[heap]; at++) {
        size_t tokens = 0;
        size_t count = count_splits(moves, moves->runs.items[at], &tokens);
        splits += count;
        kept = count > 0 ? larger(kept, tokens) : kept;
    }
    growth->splits = splits > larger(2, heap / 4);
    growth->loss = growth->splits ? heap - smaller(kept, heap) : 0;
    while (growth->smallest < heap && !move_table_has_moves(moves, (size_t)growth->smallest)) {
        growth->smallest++;
    }
}

void growth_judge(Growth *growth, const Quotient *quotient) {
    size_t read_count = quotient->digits != NULL ? 0 : quotient->learner.moves.ends.count;
    if (growth->is_judged && growth->read_count == read_count) {
        return;
    }
    *growth = (Growth){read_count, true, .smallest = 1, .partitions = growth->partitions};
    growth->partitions.count = 0;
    if (quotient->digits != NULL) {
        judge_digits(growth, quotient);
    } else if (read_count > 0) {
        judge_moves(growth, &quotient->learner.moves);
    }
}

// For each total up to `length`, how many lists of parts from `smallest` up add up to no more.
static Status tabulate_partitions(Budget *budget, Growth *growth, size_t length, size_t smallest) {
    TRY(ARRAY_RESERVE(budget, growth->partitions, length + 1));
    double *counts = growth->partitions.items;
    for (size_t total = 0; total <= length; total++) {
        counts[total] = 1;
    }
    for (size_t part = smallest; part <= length; part++) {
        for (size_t total = part; total <= length; total++) {
            counts[total] += counts[total - part];
        }
    }
    growth->partitions.count = length + 1;
    return STATUS_OK;
}

// How many sums can be cut from this many tokens, where each heap also uses up a split's loss.
static Status count_partitions(Budget *budget, Growth *growth, double tokens, double *count) {
    uint64_t smallest = growth->smallest + growth->loss;
    uint64_t unit = (smallest + SMALLEST_PART - 1) / SMALLEST_PART;
    *count = COUNTLESS;
    if (tokens > (double)LONGEST * (double)unit) {
        return STATUS_OK;
    }
    size_t length = (size_t)(tokens / (double)unit);
    if (length >= growth->partitions.count) {
        size_t longer = smaller(2 * length + 1, LONGEST);
        TRY(tabulate_partitions(budget, growth, longer, (size_t)(smallest / unit)));
    }
    *count = growth->partitions.items[length];
    return STATUS_OK;
}

static Status count_sorted(Budget *budget, Growth *growth, State heaps, double most_followers,
                           double *positions) {
    double product = 1;
    double tokens = 0;
    double copies = 0;
    for (size_t at = 0; at < heaps.length; at++) {
        if (heaps.words[at] < 0 || (uint64_t)heaps.words[at] < growth->smallest) {
            continue;
        }
        double size = (double)heaps.words[at] + (double)growth->loss;
        double followers = least(size + 1, most_followers);
        if (growth->splits) {
            TRY(count_partitions(budget, growth, size, &followers));
        }
        // Equal heaps are interchangeable, so their followers are chosen without order.
        copies = at > 0 && heaps.words[at] == heaps.words[at - 1] ? copies + 1 : 1;
        product *= (followers + copies - 1) / copies;
        tokens += size;
    }
    double all_sums = COUNTLESS;
    if (growth->splits) {
        TRY(count_partitions(budget, growth, tokens, &all_sums));
    }
    *positions = least(least(product, all_sums), COUNTLESS);
    return STATUS_OK;
}

Status growth_positions(Budget *budget, Growth *growth, State heaps, double most_followers,
                        double *positions) {
    int64_t *sorted = budget_allocate(budget, heaps.length + 1, sizeof *sorted);
    if (sorted == NULL) {
        return STATUS_MEMORY;
    }
    state_copy(sorted, heaps);
    words_sort(sorted, heaps.length);
    State state = {sorted, heaps.length};
    Status status = count_sorted(budget, growth, state, most_followers, positions);
    budget_free(budget, sorted, heaps.length + 1, sizeof *sorted);
    return status;
}
