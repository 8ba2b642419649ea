#include "theory/heap/run.h"

#include <inttypes.h>

#include "base/sizes.h"
#include "theory/heap/checkpoint/saver.h"

// How far a search goes unasked. It is counted in work and not in time, so that a slow machine
// proves the same periods. Where no theorem applies, a long search has less to gain.
#define PROVING_WORK 1.5e9
#define OBSERVING_WORK 5e8
#define PROVING_HEAPS ((size_t)1 << 25)
#define OBSERVING_HEAPS ((size_t)1 << 17)

// A heap is tabulated unasked only if that should take less than about five minutes.
#define TABULATING_WORK 3e11

enum {
    LEAST_STAGE = 32,
    SPARE_HEAPS = 4096,
    // Values alone need no proof, so they look for one rarely, only to spare the rest of the work.
    VALUES_GROWTH = 4,
    STEEPEST_COST = 3, // No method's work grows faster than this power of the number of heaps.
};

// The next number of values in which to look for a proof. A search takes linear time, so searches
// an eighth apart cost little, and end soon after the window that a proof needs.
static size_t next_stage(const HeapTable *table) {
    size_t stage = table->searched + table->searched / 8 + LEAST_STAGE;
    return stage > table_count(table) ? stage : table_count(table);
}

static bool is_proved(const HeapTable *table) {
    return table->proof.theorem != NULL;
}

static bool is_provable(const HeapTable *table) {
    return proof_is_possible(&table->code, &table->summary);
}

static bool has_searched_enough(const HeapTable *table) {
    bool provable = is_provable(table);
    return table->searched >= table_count(table) &&
           (table->effort.total >= (provable ? PROVING_WORK : OBSERVING_WORK) ||
            table->searched >= (provable ? PROVING_HEAPS : OBSERVING_HEAPS));
}

static Status search_stage(Budget *budget, Saver *saver, HeapTable *table, size_t count) {
    TRY(saver_extend(budget, saver, table, count));
    return table_prove(budget, table, count);
}

static Status fill(Budget *budget, Saver *saver, HeapTable *table, size_t count) {
    TRY(table_reserve(budget, table, count));
    while (is_provable(table) && !is_proved(table) && table_count(table) < count) {
        size_t stage = VALUES_GROWTH * (table->searched + LEAST_STAGE);
        if (stage > count / 2) {
            break;
        }
        TRY(search_stage(budget, saver, table, stage));
    }
    return saver_extend(budget, saver, table, count);
}

Status run_values(Budget *budget, HeapTable *table, size_t count, const char *path) {
    budget->progress = (Progress){"values", table_count(table), count};
    Saver saver;
    TRY(saver_start(budget, &saver, table, path));
    return saver_finish(budget, &saver, table, fill(budget, &saver, table, count));
}

static Status search(Budget *budget, Saver *saver, HeapTable *table, size_t count, Proof *result) {
    if (count == 0) {
        while (!is_proved(table) && !has_searched_enough(table)) {
            TRY(search_stage(budget, saver, table, next_stage(table)));
        }
        count = table_count(table);
    }
    while (is_provable(table) && !is_proved(table) && table->searched < count) {
        TRY(search_stage(budget, saver, table, smaller(next_stage(table), count)));
    }
    // A proof from an earlier call counts only within the limit, so that calls do not interfere.
    if (is_proved(table) && table->proof.last_heap < count) {
        *result = table->proof;
        return STATUS_OK;
    }
    TRY(fill(budget, saver, table, count));
    *result = (Proof){.last_heap = count - 1};
    return period_observe(budget, table->values, count, &result->period);
}

Status run_period(Budget *budget, HeapTable *table, size_t count, const char *path, Proof *result) {
    budget->progress = (Progress){"period", table_count(table), count};
    Saver saver;
    TRY(saver_start(budget, &saver, table, path));
    return saver_finish(budget, &saver, table, search(budget, &saver, table, count, result));
}

// When the work grows as a power of the number of heaps, the latest heap costs that power times
// the mean.
static double work_to_reach(const HeapTable *table, uint64_t heap) {
    const Effort *effort = &table->effort;
    double mean = effort->tabulating / (double)(effort->heaps + 1);
    double work = effort->last_heap * (double)(heap - table_count(table));
    for (int power = 2; power <= STEEPEST_COST && effort->last_heap > (power - 0.3) * mean;
         power++) {
        work *= (double)heap / (double)table_count(table) / 2;
    }
    return work;
}

static Status refuse_heap(Budget *budget, const HeapTable *table, uint64_t heap,
                          bool lacks_memory) {
    size_t count = table_count(table);
    Period seen;
    TRY(period_observe(budget, table->values, count, &seen));
    if (seen.period == 0) {
        budget_explain(budget, "no period shows up to heap %zu", count - 1);
    } else {
        budget_explain(budget,
                       "a period of %zu with saltus %" PRIu64 " shows from heap %zu to %zu, but it "
                       "is not proved (game:assume can trust it)",
                       seen.period, seen.saltus, seen.preperiod, count - 1);
    }
    return BUDGET_FAIL(
        budget, lacks_memory ? STATUS_MEMORY : STATUS_UNSOLVED,
        "heap %" PRIu64 " is too large for a game with no proved period: %s, and %s; %s", heap,
        budget->message,
        lacks_memory ? "the memory budget cannot hold the values of all smaller heaps"
                     : "all smaller heaps would take long to compute (game:values(n) does that)",
        is_provable(table) ? "game:period{ limit = n } looks further"
                           : "no theorem here covers these rules");
}

static Status approach_heap(Budget *budget, HeapTable *table, uint64_t heap) {
    size_t count = table_count(table);
    if (has_searched_enough(table)) {
        const Sequence *values = table->values;
        bool fits = heap < values->capacity ||
                    budget_has_room(budget, heap + 1 - values->capacity, values->width);
        if (!fits || work_to_reach(table, heap) > TABULATING_WORK) {
            return refuse_heap(budget, table, heap, !fits);
        }
    }
    // A few heaps ahead, for callers that ask for one after another; but a user's predicate is
    // asked only about the amounts that matter.
    size_t ahead = table->code.is_endless ? 0 : count + smaller(count / 8, SPARE_HEAPS);
    uint64_t wanted = heap >= ahead ? heap + 1 : ahead;
    size_t stage = next_stage(table);
    if (wanted < stage) {
        return table_extend(budget, table, (size_t)wanted);
    }
    return search_stage(budget, &(Saver){0}, table, stage);
}

Status run_heap(Budget *budget, HeapTable *table, uint64_t heap, uint64_t *value) {
    while (!table_lookup(table, heap, value)) {
        if (is_proved(table)) {
            return BUDGET_FAIL(
                budget, STATUS_UNSOLVED,
                "the nim-value of heap %" PRIu64 " does not fit the limit of 2^63 - 1", heap);
        }
        budget->progress = (Progress){"values", table_count(table), heap + 1};
        TRY(approach_heap(budget, table, heap));
        TRY(table_count(table) > heap ? STATUS_OK : budget_pause(budget));
    }
    return STATUS_OK;
}
