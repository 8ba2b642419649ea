// A run of a compiled rule on one state that takes longer than a slice. It has a machine and a list
// of its own, so that other states can be solved between its slices.
#ifndef NIM_GAME_LONG_RUN_H
#define NIM_GAME_LONG_RUN_H

#include "game/move_list.h"
#include "vm/machine.h"

typedef struct LongRun {
    int64_t entries[PROGRAM_LONGEST_STATE];
    Machine machine;
    MoveList list;
    uint64_t owner; // As in a Slice.
    struct LongRun *next;
} LongRun;

// A run that is at its start. `limit` is as for a MoveList.
Status long_run_new(Budget *budget, const Program *program, State state, size_t limit,
                    LongRun **run);

// Takes the run of a state out of a list, or gives NULL.
LongRun *long_runs_take(LongRun **runs, State state, size_t limit);

// Appends the moves that it has named.
Status long_run_copy_moves(Budget *budget, const LongRun *run, MoveList *list);

void long_run_free(Budget *budget, LongRun *run);
void long_runs_drop(Budget *budget, LongRun **runs, uint64_t owner);

#endif
