#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "theory/heap/checkpoint/checkpoint.h"

#define DRAFT_SUFFIX ".partial"
#define LOCK_SUFFIX ".lock"

enum {
    PATH_SIZE = 4096,
    MOST_LINKS = 40,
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
    return snprintf(name, PATH_SIZE, "%s%s", path, suffix) < PATH_SIZE;
}

// Unlike realpath, this follows a symbolic link to a file that is still to be made.
static bool follow_links(char *name, const char *path) {
    bool fits = add_suffix(name, path, "");
    for (int links = 0; fits && links < MOST_LINKS; links++) {
        char target[PATH_SIZE];
        ssize_t length = readlink(name, target, sizeof target - 1);
        if (length < 0) {
            return true;
        }
        target[length] = '\0';
        const char *slash = strrchr(name, '/');
        size_t folder = target[0] == '/' || slash == NULL ? 0 : (size_t)(slash + 1 - name);
        fits =
            (size_t)snprintf(name + folder, PATH_SIZE - folder, "%s", target) < PATH_SIZE - folder;
    }
    errno = fits ? ELOOP : ENAMETOOLONG;
    return false;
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
    char name[PATH_SIZE];
    *claim = (CheckpointClaim){.lock = -1};
    if (!follow_links(name, path)) {
        return fail_with_errno(budget, "write", path);
    }
    claim->path = budget_allocate(budget, strlen(name) + 1, 1);
    if (claim->path == NULL) {
        return STATUS_MEMORY;
    }
    memcpy(claim->path, name, strlen(name) + 1);
    if (!add_suffix(name, claim->path, LOCK_SUFFIX)) {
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

void checkpoint_release(Budget *budget, CheckpointClaim *claim) {
    char name[PATH_SIZE];
    if (claim->lock >= 0 && add_suffix(name, claim->path, LOCK_SUFFIX)) {
        (void)unlink(name);
        (void)close(claim->lock);
    }
    if (claim->path != NULL) {
        budget_free(budget, claim->path, strlen(claim->path) + 1, 1);
    }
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
    char draft[PATH_SIZE];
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
