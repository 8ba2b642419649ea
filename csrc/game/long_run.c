#include "game/long_run.h"

Status long_run_new(Budget *budget, const Program *program, State state, size_t limit,
                    LongRun **run) {
    *run = budget_allocate_zeroed(budget, 1, sizeof **run);
    if (*run == NULL) {
        return STATUS_MEMORY;
    }
    Machine *machine = &(*run)->machine;
    Status status = machine_init(budget, machine, program, 1);
    if (status != STATUS_OK) {
        long_run_free(budget, *run);
        return status;
    }
    state_copy((*run)->entries, state);
    state_copy(machine->registers, state);
    machine_start(machine, 1);
    (*run)->list.limit = limit;
    return STATUS_OK;
}

LongRun *long_runs_take(LongRun **runs, State state, size_t limit) {
    for (; *runs != NULL; runs = &(*runs)->next) {
        LongRun *run = *runs;
        State own = {run->entries, state.length};
        if (run->list.limit == limit && state_compare(own, state) == 0) {
            *runs = run->next;
            return run;
        }
    }
    return NULL;
}

Status long_run_copy_moves(Budget *budget, const LongRun *run, MoveList *list) {
    size_t first_part = list->store.parts.count;
    TRY(sum_buffer_add_all(budget, &list->store, sum_buffer_view(&run->list.store)));
    for (size_t index = 0; index < run->list.groups.count; index++) {
        MoveGroup group = run->list.groups.items[index];
        group.first_part += first_part;
        TRY(ARRAY_PUSH(budget, list->groups, group));
    }
    return STATUS_OK;
}

void long_run_free(Budget *budget, LongRun *run) {
    machine_free(budget, &run->machine);
    move_list_free(budget, &run->list);
    budget_free(budget, run, 1, sizeof *run);
}

void long_runs_drop(Budget *budget, LongRun **runs, uint64_t owner) {
    while (*runs != NULL) {
        LongRun *run = *runs;
        if (run->owner == owner) {
            *runs = run->next;
            long_run_free(budget, run);
        } else {
            runs = &run->next;
        }
    }
}
