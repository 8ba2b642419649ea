// Keeps a checkpoint in step with a table during one run. Without a path it only extends the table.
#ifndef NIM_THEORY_HEAP_CHECKPOINT_SAVER_H
#define NIM_THEORY_HEAP_CHECKPOINT_SAVER_H

#include "theory/heap/checkpoint/checkpoint.h"
#include "theory/heap/table.h"

typedef struct {
    const char *path;
    CheckpointClaim claim;
    size_t saved_count;
    size_t step; // Heaps between two looks at the clock.
    double next_save;
} Saver;

// Gives the table the values of the file, if it exists. A refused file is never written. After a
// success, saver_finish must follow.
Status saver_start(Budget *budget, Saver *saver, HeapTable *table, const char *path);

// As table_extend, saving now and then.
Status saver_extend(Budget *budget, Saver *saver, HeapTable *table, size_t count);

// Saves what is new, however the run ended, and returns the run's status unless only saving failed.
Status saver_finish(Budget *budget, Saver *saver, const HeapTable *table, Status status);

#endif
