#include "theory/heap/seek.h"

#include "base/split_scan.h"
#include "theory/heap/run.h"

enum {
    PARTS_PER_SCAN = 1 << 18
};

// Each residue of the period has one last heap with the value, or none.
static Status seek_periodic_heap(Budget *budget, const HeapTable *table, uint64_t value,
                                 uint64_t last, uint64_t *heap) {
    const Period *period = &table->proof.period;
    for (size_t base = period->preperiod; base < period->preperiod + period->period; base++) {
        uint64_t own = sequence_get(table->values, base);
        uint64_t most = (last - base) / period->period;
        uint64_t rounds = period->saltus == 0 ? most : (value - own) / period->saltus;
        uint64_t candidate = base + rounds * period->period;
        if (own <= value && rounds <= most && own + rounds * period->saltus == value &&
            candidate > *heap) {
            *heap = candidate;
        }
        TRY(budget_spend(budget, 20));
    }
    return STATUS_OK;
}

Status seek_heap(Budget *budget, HeapTable *table, uint64_t value, uint64_t last, uint64_t *heap) {
    uint64_t ignored = 0;
    TRY(run_heap(budget, table, last, &ignored));
    *heap = 0;
    if (table->proof.theorem != NULL && last > table->proof.last_heap) {
        TRY(seek_periodic_heap(budget, table, value, last, heap));
        last = table->proof.period.preperiod;
    }
    for (; *heap == 0 && last > 0; last--) {
        *heap = sequence_get(table->values, (size_t)last) == value ? last : 0;
        TRY(budget_spend(budget, 2));
    }
    return STATUS_OK;
}

Status seek_part(Budget *budget, HeapTable *table, uint64_t total, uint64_t value, uint64_t first,
                 uint64_t last, uint64_t *part) {
    uint64_t small = 0;
    uint64_t large = 0;
    TRY(run_heap(budget, table, total - 1, &large));
    const Period *period = &table->proof.period;
    if (table->proof.theorem != NULL && period->saltus == 0) {
        // Once both parts are past the preperiod, one period shows every value that will come.
        uint64_t enough = (first > period->preperiod ? first : period->preperiod) + period->period;
        last = enough < last ? enough : last;
    }
    for (*part = 0; *part == 0 && first <= last;) {
        if (total <= table_count(table)) {
            uint64_t stop = last - first < PARTS_PER_SCAN ? last : first + PARTS_PER_SCAN;
            *part =
                split_scan_find(table->values, (size_t)total, value, (size_t)first, (size_t)stop);
            TRY(budget_spend(budget, (int64_t)((*part != 0 ? *part : stop) - first)));
            first = stop + 1;
        } else {
            bool known =
                table_lookup(table, first, &small) && table_lookup(table, total - first, &large);
            *part = known && (small ^ large) == value ? first : 0;
            TRY(budget_spend(budget, 20));
            first++;
        }
    }
    return STATUS_OK;
}

Status seek_may_split(Budget *budget, HeapTable *table, Sizes shape, size_t count, bool or_more,
                      uint64_t total, uint64_t value, bool *may) {
    *may = true;
    if (table->proof.theorem != NULL || total >= table_count(table)) {
        return STATUS_OK;
    }
    // Values that came from a checkpoint have no splits recorded yet.
    Tabulator *tabulator = &table->tabulator;
    TRY(tabulator_extend(budget, tabulator, &table->code, table->is_misere, table->values,
                         (size_t)total + 1));
    *may = breaker_may_split(&tabulator->breaker, shape, count, or_more, (size_t)total, value);
    return STATUS_OK;
}
