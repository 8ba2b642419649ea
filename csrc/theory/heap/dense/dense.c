// The first splits of a heap are marked one by one, and give most of its options. The rest are
// sifted with vectors for the lowest values that are still missing.
//
// Threads take heaps in turn. Each makes a draft from the heaps that were settled when it began.
// Drafts are settled in order, by adding the few moves that they missed.
#include "theory/heap/dense/dense.h"

#include "base/processor.h"

#include <string.h>

enum {
    MOST_DRAFTS = 2 * (MOST_WORKERS + 1),
    WORK_A_RUN = 1 << 20, // Of one thread, between polls.
    MARKED_OFFSETS = 1024,
    MARKED_PAIRS_A_UNIT = 3, // Of work.
    SIFTED_PAIRS_A_UNIT = 16,
};

typedef struct {
    _Alignas(CACHE_LINE) atomic_size_t ready_for; // The heap, once its draft is made; else 0.
    size_t heap;
    size_t first_offset; // Moves with smaller offsets are not marked yet.
    size_t sifted_below; // For smaller values, no other move is left to look at.
    uint8_t *seen;
} Draft;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): what threads write has its own line.
typedef struct {
    const Extension *game;
    const Dense *dense;
    size_t marked_offsets; // Moves with smaller offsets are all marked one by one.
    size_t draft_count;
    _Alignas(CACHE_LINE) atomic_size_t next;
    atomic_size_t settled;
    atomic_size_t end;
    atomic_bool pausing;
    Draft drafts[MOST_DRAFTS];
} DenseRun;

// The splits that take `amount`, and have offsets from `first` up to `end`.
static Pairs pairs_of(const DenseRun *run, size_t heap, size_t amount, size_t first, size_t end) {
    if (amount >= smaller(heap, end)) {
        return (Pairs){0};
    }
    size_t total = heap - amount;
    size_t first_part = first > amount ? first - amount : 1;
    size_t end_part = smaller(end - amount, (total - run->game->rules.unequal) / 2 + 1);
    if (first_part >= end_part) {
        return (Pairs){0};
    }
    const Dense *dense = run->dense;
    return (Pairs){dense->forwards.items + first_part,
                   dense->backwards.items + dense->end - (total - first_part),
                   end_part - first_part};
}

static void mark_takes(const DenseRun *run, const Draft *draft, size_t first, size_t end) {
    Amounts takes = run->game->rules.leave_one;
    for (size_t index = 0; index < takes.count && (size_t)takes.items[index] < end; index++) {
        size_t amount = (size_t)takes.items[index];
        if (amount >= first) {
            draft->seen[run->dense->backwards.items[run->dense->end - (draft->heap - amount)]] = 1;
        }
    }
}

static int64_t mark_splits(const DenseRun *run, const Draft *draft, size_t first, size_t end) {
    Amounts splits = run->game->rules.leave_two;
    size_t marked = 0;
    for (size_t index = 0; index < splits.count; index++) {
        Pairs pairs = pairs_of(run, draft->heap, (size_t)splits.items[index], first, end);
        if (pairs.count > 0) {
            run->game->kernels->mark_pairs(draft->seen, pairs);
            marked += pairs.count;
        }
    }
    return (int64_t)(marked / MARKED_PAIRS_A_UNIT);
}

// Short stretches come first, so that the values found in them are not found again and again.
static int64_t sift_splits(const DenseRun *run, const Draft *draft, size_t lowest) {
    Amounts splits = run->game->rules.leave_two;
    size_t last_offset = (draft->heap + amounts_largest(splits)) / 2;
    size_t sifted = 0;
    for (size_t first = run->marked_offsets; first <= last_offset;) {
        size_t end = first + smaller(first, MOST_SIFTED_PAIRS);
        for (size_t index = 0; index < splits.count; index++) {
            Pairs pairs = pairs_of(run, draft->heap, (size_t)splits.items[index], first, end);
            if (!run->game->kernels->sift_pairs(draft->seen, pairs, lowest)) {
                return (int64_t)(sifted / SIFTED_PAIRS_A_UNIT);
            }
            sifted += pairs.count;
        }
        first = end;
    }
    return (int64_t)(sifted / SIFTED_PAIRS_A_UNIT);
}

static size_t least_missing(const DenseRun *run, Draft *draft, int64_t *work) {
    for (;;) {
        const uint8_t *missing = memchr(draft->seen, 0, run->game->bound + 1);
        size_t value = (size_t)(missing - draft->seen);
        if (value < draft->sifted_below) {
            return value;
        }
        *work += sift_splits(run, draft, value);
        draft->sifted_below = value + SIFTED_VALUES;
    }
}

static bool draft_next(DenseRun *run, int64_t *work) {
    size_t settled = atomic_load(&run->settled);
    size_t heap = atomic_load(&run->next);
    if (heap >= smaller(settled + run->draft_count, atomic_load(&run->end)) ||
        !atomic_compare_exchange_strong(&run->next, &heap, heap + 1)) {
        return false;
    }
    Draft *draft = &run->drafts[heap % run->draft_count];
    draft->heap = heap;
    draft->first_offset = heap - settled + 1;
    draft->sifted_below = run->marked_offsets == SIZE_MAX ? SIZE_MAX : 0;
    memset(draft->seen, 0, run->game->bound);
    draft->seen[0] = can_take_all(&run->game->rules, heap);
    mark_takes(run, draft, draft->first_offset, heap);
    *work += 100 + mark_splits(run, draft, draft->first_offset, run->marked_offsets);
    least_missing(run, draft, work);
    atomic_store(&draft->ready_for, heap);
    return true;
}

static bool settle_next(DenseRun *run, int64_t *work) {
    size_t heap = atomic_load(&run->settled);
    Draft *draft = &run->drafts[heap % run->draft_count];
    size_t ready_for = atomic_load(&draft->ready_for);
    if (ready_for != heap || !atomic_compare_exchange_strong(&draft->ready_for, &ready_for, 0)) {
        return false;
    }
    mark_takes(run, draft, 1, draft->first_offset);
    *work += mark_splits(run, draft, 1, draft->first_offset);
    size_t value = least_missing(run, draft, work);
    if (value == run->game->bound) {
        atomic_store(&run->end, heap);
        return true;
    }
    sequence_set(run->game->values, heap, value);
    run->dense->backwards.items[run->dense->end - heap] = (uint16_t)value;
    atomic_store(&run->settled, heap + 1);
    return true;
}

static int64_t take_part(void *context, size_t task) {
    (void)task;
    DenseRun *run = context;
    int64_t work = 0;
    unsigned turns = 0;
    while (atomic_load(&run->settled) < atomic_load(&run->end)) {
        bool has_settled = settle_next(run, &work);
        if (!has_settled && atomic_load(&run->pausing)) {
            break;
        }
        if (has_settled || draft_next(run, &work)) {
            turns = 0;
        } else {
            workers_pause(&turns);
        }
        if (work > WORK_A_RUN) {
            atomic_store(&run->pausing, true);
        }
    }
    return work;
}

static Status make_drafts(Budget *budget, Dense *dense, DenseRun *run) {
    // Sifting looks at a byte before the marks, and far past the bound.
    size_t size = CACHE_LINE + run->game->bound + SIFTED_VALUES + CACHE_LINE + 2;
    TRY(ARRAY_RESERVE(budget, dense->marks, run->draft_count * size));
    memset(dense->marks.items, 0, run->draft_count * size);
    for (size_t index = 0; index < run->draft_count; index++) {
        run->drafts[index].seen = dense->marks.items + index * size + CACHE_LINE;
    }
    return STATUS_OK;
}

Status dense_extend(Budget *budget, Dense *dense, const Extension *game, size_t end,
                    Workers *workers) {
    DenseRun run = {
        .game = game,
        .dense = dense,
        .marked_offsets = game->kernels->sift_pairs == NULL ? SIZE_MAX : MARKED_OFFSETS,
        .draft_count = workers->count == 0 ? 1 : (size_t)2 * (workers->count + 1),
        .next = game->values->count,
        .settled = game->values->count,
        .end = end,
    };
    TRY(make_drafts(budget, dense, &run));
    while (game->values->count < atomic_load(&run.end)) {
        atomic_store(&run.pausing, false);
        workers_post(workers, take_part, &run, workers->count);
        int64_t work = take_part(&run, 0);
        workers_abandon(workers);
        game->values->count = atomic_load(&run.settled);
        TRY(extension_spend(budget, game, work));
    }
    return STATUS_OK;
}

Status dense_reset(Budget *budget, Dense *dense, const Extension *game, size_t end) {
    TRY(ARRAY_RESERVE(budget, dense->forwards, end / 2 + 1));
    TRY(ARRAY_RESERVE(budget, dense->backwards, end + 1));
    dense->end = end;
    for (size_t heap = 0; heap < game->values->count; heap++) {
        uint16_t value = (uint16_t)sequence_get(game->values, heap);
        dense->backwards.items[end - heap] = value;
        if (heap <= end / 2) {
            dense->forwards.items[heap] = value;
        }
    }
    return STATUS_OK;
}

double dense_cost(const Extension *game) {
    double pairs = (double)game->rules.leave_two.count * (double)game->values->count / 2;
    if (game->kernels->sift_pairs == NULL) {
        return pairs / MARKED_PAIRS_A_UNIT;
    }
    double siftings = 1 + (double)game->bound / 8 / SIFTED_VALUES;
    return 300 + (double)game->bound + siftings * pairs / SIFTED_PAIRS_A_UNIT;
}

void dense_free(Budget *budget, Dense *dense) {
    ARRAY_FREE(budget, dense->forwards);
    ARRAY_FREE(budget, dense->backwards);
    ARRAY_FREE(budget, dense->marks);
}
