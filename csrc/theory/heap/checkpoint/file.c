#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "theory/heap/checkpoint/checkpoint.h"

#define DRAFT_SUFFIX ".partial"
#define LOCK_SUFFIX ".lock"

enum {
    READ_AND_WRITE_FOR_ALL = 0666,
};

static Status fail_with_errno(Budget *budget, const char *verb, const char *path) {
    char reason[128] = "unknown error";
    (void)strerror_r(errno, reason, sizeof reason);
    return BUDGET_FAIL(budget, STATUS_ARGUMENT, "cannot %s the checkpoint '%s': %s", verb, path,
                       reason);
}

Status checkpoint_read(Budget *budget, const char *path, Checkpoint *checkpoint) {
    struct stat file;
    if (stat(path, &file) != 0) {
        return errno == ENOENT ? STATUS_OK : fail_with_errno(budget, "read", path);
    }
    if (!S_ISREG(file.st_mode)) {
        return BUDGET_FAIL(budget, STATUS_ARGUMENT, "the checkpoint '%s' is not a regular file",
                           path);
    }
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return fail_with_errno(budget, "read", path);
    }
    Status status = checkpoint_decode(budget, stream, (uint64_t)file.st_size, path, checkpoint);
    (void)fclose(stream);
    return status;
}

static bool add_suffix(char *name, const char *path, const char *suffix) {
    errno = ENAMETOOLONG;
    return snprintf(name, CHECKPOINT_PATH_SIZE, "%s%s", path, suffix) < CHECKPOINT_PATH_SIZE;
}

// A run that ends removes the lock file, so the one that was opened may have lost its name.
static bool is_still_named(int descriptor, const char *name) {
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 && stat(name, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

// The checkpoint itself is replaced at each save, so the lock is on a file beside it. Where that
// cannot be made, no checkpoint can be written either; and a file system may have no locks.
Status checkpoint_claim(Budget *budget, const char *path, CheckpointClaim *claim) {
    char name[CHECKPOINT_PATH_SIZE];
    claim->lock = -1;
    if ((realpath(path, claim->path) == NULL && !add_suffix(claim->path, path, "")) ||
        !add_suffix(name, claim->path, LOCK_SUFFIX)) {
        return fail_with_errno(budget, "write", path);
    }
    int lock = open(name, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, READ_AND_WRITE_FOR_ALL);
    if (lock < 0) {
        return STATUS_OK;
    }
    bool is_taken = flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (is_taken || !is_still_named(lock, name)) {
        (void)close(lock);
        return BUDGET_FAIL(budget, STATUS_ARGUMENT,
                           "the checkpoint '%s' is in use by another run; wait for that one, or "
                           "name another file",
                           path);
    }
    claim->lock = lock;
    return STATUS_OK;
}

void checkpoint_release(CheckpointClaim *claim) {
    char name[CHECKPOINT_PATH_SIZE];
    if (claim->lock >= 0 && add_suffix(name, claim->path, LOCK_SUFFIX)) {
        (void)unlink(name);
        (void)close(claim->lock);
    }
    claim->lock = -1;
}

static bool publish_draft(int descriptor, const char *draft, const char *path,
                          const Checkpoint *checkpoint) {
    FILE *stream = ftruncate(descriptor, 0) == 0 ? fdopen(descriptor, "wb") : NULL;
    bool published = stream != NULL && checkpoint_encode(stream, checkpoint) &&
                     fflush(stream) == 0 && fsync(descriptor) == 0 && rename(draft, path) == 0;
    int reason = errno;
    if (!published) {
        (void)unlink(draft);
    }
    (void)(stream != NULL ? fclose(stream) : close(descriptor));
    errno = reason;
    return published;
}

// The draft has a fixed name, so that killed runs leave one at most.
Status checkpoint_write(Budget *budget, const char *path, const Checkpoint *checkpoint) {
    char draft[CHECKPOINT_PATH_SIZE];
    if (!add_suffix(draft, path, DRAFT_SUFFIX)) {
        return fail_with_errno(budget, "write", path);
    }
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    int descriptor = open(draft, flags, READ_AND_WRITE_FOR_ALL);
    if (descriptor < 0) {
        return fail_with_errno(budget, "write", path);
    }
    if (!publish_draft(descriptor, draft, path, checkpoint)) {
        return fail_with_errno(budget, "write", path);
    }
    return STATUS_OK;
}
