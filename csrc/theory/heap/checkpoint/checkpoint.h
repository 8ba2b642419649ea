// Files that hold the values of a game beside its rules. docs/codes.md gives the format.
#ifndef NIM_THEORY_HEAP_CHECKPOINT_CHECKPOINT_H
#define NIM_THEORY_HEAP_CHECKPOINT_CHECKPOINT_H

#include <stdio.h>

#include "base/array.h"
#include "base/sequence.h"

typedef struct {
    ByteArray rules;
    Sequence *values;
    // For reading: a file with no more values than `known` is checked, but they are not kept.
    size_t known;
    size_t count; // Of the values in the file.
} Checkpoint;

void checkpoint_free(Budget *budget, Checkpoint *checkpoint);

// Reads a whole stream of `size` bytes into an empty Checkpoint, which must be freed even after a
// failure. `path` names it in messages.
Status checkpoint_decode(Budget *budget, FILE *stream, uint64_t size, const char *path,
                         Checkpoint *checkpoint);

// False, with errno set, when the stream fails or the format cannot hold the values.
bool checkpoint_encode(FILE *stream, const Checkpoint *checkpoint);

// As checkpoint_decode. The rules stay empty when there is no such file.
Status checkpoint_read(Budget *budget, const char *path, Checkpoint *checkpoint);

// Replaces the file in one step, or leaves it as it was. Never polls.
Status checkpoint_write(Budget *budget, const char *path, const Checkpoint *checkpoint);

// The sole right to a checkpoint, for the length of a run. It dies with the process.
typedef struct {
    char *path; // To write to: a symbolic link is followed.
    int lock;
} CheckpointClaim;

// Refuses a checkpoint that another run has claimed. It must be released even then.
Status checkpoint_claim(Budget *budget, const char *path, CheckpointClaim *claim);
void checkpoint_release(Budget *budget, CheckpointClaim *claim);

#endif
