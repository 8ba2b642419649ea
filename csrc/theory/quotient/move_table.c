#include "theory/quotient/move_table.h"

typedef struct {
    const Valuation *valuation;
    uint64_t *met;
    PairArray *values;
} DistinctPairs;

static uint32_t run_length(MoveRun run) {
    if (run.form == RUN_SUM) {
        return 1;
    }
    return run.form == RUN_SPLITS ? run.low : run.high - run.low + 1;
}

static inline Status collect(Budget *budget, const DistinctPairs *collector, Pair value) {
    size_t index = valuation_index(collector->valuation, value);
    if (set_has(collector->met, index)) {
        return STATUS_OK;
    }
    set_add(collector->met, index);
    return ARRAY_PUSH(budget, *collector->values, value);
}

static Status collect_run(Budget *budget, const MoveTable *table, MoveRun run,
                          const DistinctPairs *collector) {
    const Valuation *valuation = collector->valuation;
    if (run.form == RUN_SPLITS) {
        size_t first = table->first_own;
        for (size_t smaller = 1; smaller <= run.low; smaller++) {
            Pair value =
                valuation_multiply(valuation, valuation_of_heap(valuation, first + smaller),
                                   valuation_of_heap(valuation, first + run.high - smaller));
            TRY(collect(budget, collector, value));
        }
    } else if (run.form == RUN_RANGE) {
        for (size_t heap = run.low; heap <= run.high; heap++) {
            TRY(collect(budget, collector, valuation_of_heap(valuation, heap)));
        }
    } else {
        Pair value = {IDENTITY, IDENTITY};
        for (size_t part = run.low; part < run.high; part++) {
            value = valuation_multiply(valuation, value,
                                       valuation_of_heap(valuation, table->parts.items[part]));
        }
        TRY(collect(budget, collector, value));
    }
    return budget_spend(budget, 5 * (int64_t)run_length(run));
}

Status move_table_evaluate(Budget *budget, const MoveTable *table, size_t heap,
                           const Valuation *valuation, PairArray *values) {
    size_t words = set_words(valuation_size(valuation));
    uint64_t *met = budget_allocate_zeroed(budget, words, sizeof *met);
    if (met == NULL) {
        return STATUS_MEMORY;
    }
    DistinctPairs collector = {valuation, met, values};
    Status status = STATUS_OK;
    size_t end = table->ends.items[heap];
    for (size_t run = move_table_start(table, heap); run < end && status == STATUS_OK; run++) {
        status = collect_run(budget, table, table->runs.items[run], &collector);
    }
    budget_free(budget, met, words, sizeof *met);
    return status;
}

void move_table_free(Budget *budget, MoveTable *table) {
    ARRAY_FREE(budget, table->runs);
    ARRAY_FREE(budget, table->parts);
    ARRAY_FREE(budget, table->ends);
}
