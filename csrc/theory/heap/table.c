#include "theory/heap/table.h"

#include "base/sizes.h"

enum {
    AMOUNTS_PER_CALL = 1 << 12,
    WORK_PER_AMOUNT = 20,
    WORK_BETWEEN_PAUSES = 1 << 19,
};

void table_init(HeapTable *table) {
    table->code.is_endless = table->next_member != NULL;
    table->summary = code_summarise(&table->code);
}

void table_forget(Budget *budget, HeapTable *table) {
    if (table->sources_running > 0) {
        return;
    }
    tabulator_free(budget, &table->tabulator);
    sequence_release(budget, table->values);
    if (table->code.is_endless) {
        code_free(budget, &table->code);
    }
    *table = (HeapTable){.code = table->code,
                         .is_misere = table->is_misere,
                         .next_member = table->next_member,
                         .summary = table->summary};
}

void table_free(Budget *budget, HeapTable *table) {
    table_forget(budget, table);
    code_free(budget, &table->code);
}

size_t table_count(const HeapTable *table) {
    return table->values == NULL ? 0 : table->values->count;
}

Status table_list_members(Budget *budget, HeapTable *table, size_t count) {
    while (table->code.is_endless && (uint64_t)table->members_known_to + 1 < count) {
        int64_t first = table->members_known_to + 1;
        uint64_t left = count - (uint64_t)first;
        int64_t last = first - 1 + (left < AMOUNTS_PER_CALL ? (int64_t)left : AMOUNTS_PER_CALL);
        int64_t member = 0;
        table->sources_running++;
        Status status = table->next_member(budget, table, first, last, &member);
        table->sources_running--;
        TRY(status);
        if (table->members_known_to >= first) {
            continue; // The user's code has asked for more of them itself.
        }
        if (member != 0) {
            tabulator_free(budget, &table->tabulator);
            TRY(code_list_amount(budget, &table->code, member));
        }
        table->members_known_to = member != 0 ? member : last;
        TRY(budget_spend(budget, 100 + WORK_PER_AMOUNT * (table->members_known_to - first)));
    }
    return STATUS_OK;
}

Status table_reserve(Budget *budget, HeapTable *table, size_t count) {
    if (table->values == NULL) {
        TRY(sequence_new(budget, &table->values));
    }
    return sequence_reserve(budget, table->values, count, 0);
}

static Status repeat_period(Budget *budget, const Period *period, Sequence *values, size_t count) {
    while (values->count < count) {
        uint64_t value = sequence_get(values, values->count - period->period) + period->saltus;
        if (period->saltus > 0) {
            TRY(sequence_reserve(budget, values, count, value));
        }
        sequence_set(values, values->count++, value);
        budget->progress.done = values->count;
        TRY(budget_spend(budget, 3));
    }
    return STATUS_OK;
}

static Status extend_at_once(Budget *budget, HeapTable *table, size_t count) {
    if (table->proof.theorem != NULL) {
        return repeat_period(budget, &table->proof.period, table->values, count);
    }
    int64_t start = budget_work(budget);
    TRY(table_list_members(budget, table, count));
    size_t known = table_count(table);
    if (known >= count) {
        return STATUS_OK;
    }
    Status status = tabulator_extend(budget, &table->tabulator, &table->code, table->is_misere,
                                     table->values, count);
    double work = (double)(budget_work(budget) - start);
    size_t added = table_count(table) - known;
    table->effort.total += work;
    table->effort.tabulating += work;
    table->effort.heaps += added;
    if (added > 0) {
        table->effort.last_heap = work / (double)added;
    }
    return status;
}

// Each new member makes the tabulator start afresh, so a slice lists them all before any value.
static Status list_members_in_slices(Budget *budget, HeapTable *table, size_t count) {
    while (budget->slice != NULL && table->code.is_endless &&
           (uint64_t)table->members_known_to + 1 < count) {
        size_t stage = (size_t)table->members_known_to + 1 + AMOUNTS_PER_CALL;
        TRY(table_list_members(budget, table, smaller(stage, count)));
        budget_watch_slice(budget);
        TRY(budget_pause(budget));
    }
    return STATUS_OK;
}

Status table_extend(Budget *budget, HeapTable *table, size_t count) {
    TRY(table_reserve(budget, table, count));
    TRY(list_members_in_slices(budget, table, count));
    while (budget->slice != NULL) {
        size_t known = table_count(table);
        double heaps = WORK_BETWEEN_PAUSES / (table->effort.last_heap + 1);
        size_t step = 1 + smaller((size_t)heaps, known);
        if (known + step >= count) {
            break;
        }
        TRY(extend_at_once(budget, table, known + step));
        budget_watch_slice(budget);
        TRY(budget_pause(budget));
    }
    return extend_at_once(budget, table, count);
}

Status table_prove(Budget *budget, HeapTable *table, size_t count) {
    if (table->proof.theorem != NULL || count <= table->searched) {
        return STATUS_OK;
    }
    int64_t start = budget_work(budget);
    if (proof_is_possible(&table->code, &table->summary)) {
        TRY(proof_find(budget, &table->summary, &table->code, table->values, count, &table->proof));
    }
    table->effort.total += (double)(budget_work(budget) - start);
    table->searched = count;
    if (table->proof.theorem != NULL) {
        tabulator_free(budget, &table->tabulator);
    }
    return STATUS_OK;
}

Status table_assume(Budget *budget, HeapTable *table, Period period) {
    size_t first_round = period.preperiod + period.period;
    TRY(table_extend(budget, table, first_round));
    tabulator_free(budget, &table->tabulator);
    table->proof = (Proof){"an assumption", period, first_round - 1};
    return STATUS_OK;
}

void table_adopt(Budget *budget, HeapTable *table, Sequence *values) {
    tabulator_free(budget, &table->tabulator);
    sequence_release(budget, table->values);
    table->values = sequence_retain(values);
}

bool table_lookup(const HeapTable *table, uint64_t heap, uint64_t *value) {
    if (heap < table_count(table)) {
        *value = sequence_get(table->values, (size_t)heap);
        return true;
    }
    return table->proof.theorem != NULL &&
           period_value(&table->proof.period, table->values, heap, value);
}
