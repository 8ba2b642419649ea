#include "theory/quotient/reader.h"

enum {
    // More than copying takes, so that a bound on work also bounds the table's memory.
    WORK_OF_RUN = 300,
};

static size_t own_count(const MoveTable *table) {
    return table->ends.count - table->first_own;
}

static Status add_nim_heap(Budget *budget, MoveTable *table) {
    uint32_t heap = (uint32_t)table->ends.count;
    if (heap > 0) {
        TRY(ARRAY_PUSH(budget, table->runs, ((MoveRun){RUN_RANGE, 0, heap - 1})));
    }
    return ARRAY_PUSH(budget, table->ends, (uint32_t)table->runs.count);
}

static Status add_sum(Budget *budget, MoveTable *table, const Game *game, Sum sum, bool *fits) {
    MoveRun run = {RUN_SUM, (uint32_t)table->parts.count, 0};
    if (sum.count > UINT32_MAX - table->parts.count) {
        return BUDGET_FAIL(budget, STATUS_UNSOLVED, "a quotient cannot hold 2^32 parts of moves");
    }
    for (size_t index = 0; index < sum.count; index++) {
        State part = sum_state(sum, index);
        *fits = sum.parts[index].game == game && (uint64_t)part.words[0] < own_count(table);
        if (!*fits) {
            return STATUS_OK;
        }
        TRY(ARRAY_PUSH(budget, table->parts, (uint32_t)(table->first_own + (size_t)part.words[0])));
    }
    run.high = (uint32_t)table->parts.count;
    TRY(budget_spend(budget, 20 * (int64_t)sum.count));
    return ARRAY_PUSH(budget, table->runs, run);
}

static Status add_bulk(Budget *budget, MoveTable *table, Bulk bulk, bool *fits) {
    uint64_t base = (uint64_t)bulk.base.words[0];
    uint64_t largest = bulk.form == FORM_RANGE ? base + bulk.size - 1 : base - 1;
    *fits = largest < own_count(table);
    if (!*fits) {
        return STATUS_OK;
    }
    MoveRun run = {RUN_SPLITS, (uint32_t)bulk.size, (uint32_t)base};
    if (bulk.form == FORM_RANGE) {
        run = (MoveRun){RUN_RANGE, (uint32_t)(table->first_own + base),
                        (uint32_t)(table->first_own + largest)};
    }
    return ARRAY_PUSH(budget, table->runs, run);
}

static Status copy_moves(Budget *budget, MoveTable *table, Game *game, MoveList *list, bool *fits) {
    int64_t heap = (int64_t)own_count(table);
    State state = {&heap, 1};
    bool at_horizon = false;
    TRY(game_is_at_horizon(budget, game, state, &at_horizon));
    *fits = !at_horizon;
    if (!*fits) {
        return STATUS_OK;
    }
    TRY(game_list_moves(budget, game, state, list));
    if (list->groups.count > UINT32_MAX - table->runs.count) {
        return BUDGET_FAIL(budget, STATUS_UNSOLVED, "a quotient cannot hold 2^32 moves");
    }
    for (size_t index = 0; index < list->groups.count && *fits; index++) {
        if (move_list_is_bulk(list, index)) {
            TRY(add_bulk(budget, table, move_list_bulk(list, index), fits));
        } else {
            TRY(add_sum(budget, table, game, move_list_single(list, index), fits));
        }
        TRY(budget_spend(budget, WORK_OF_RUN));
    }
    return *fits ? ARRAY_PUSH(budget, table->ends, (uint32_t)table->runs.count) : STATUS_OK;
}

Status reader_add_heap(Budget *budget, MoveTable *table, Game *game, bool *added) {
    size_t run_count = table->runs.count;
    size_t part_count = table->parts.count;
    MoveList list = {.is_misere = true};
    *added = true;
    Status status = table->ends.count < table->first_own
                        ? add_nim_heap(budget, table)
                        : copy_moves(budget, table, game, &list, added);
    table->grounds = grounds_weaker(table->grounds, list.grounds);
    move_list_free(budget, &list);
    if (status != STATUS_OK || !*added) {
        table->runs.count = run_count;
        table->parts.count = part_count;
    }
    return status;
}
