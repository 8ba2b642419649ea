#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "theory/heap/checkpoint/checkpoint.h"

#define DRAFT_SUFFIX ".partial"

enum {
    PATH_SIZE = 4096,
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
    // Asked again, since a running computation may have replaced the file meanwhile.
    Status status =
        fstat(fileno(stream), &file) == 0
            ? checkpoint_decode(budget, stream, (uint64_t)file.st_size, path, checkpoint)
            : fail_with_errno(budget, "read", path);
    (void)fclose(stream);
    return status;
}

// The draft has a fixed name, so that killed runs leave one at most. A lock keeps two processes
// from filling it at once; where the file system has no locks, it is written without.
static bool claim_draft(int descriptor, const char *draft) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(descriptor, F_SETLK, &lock) != 0 && (errno == EACCES || errno == EAGAIN)) {
        return false;
    }
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 && stat(draft, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

// Closes the descriptor, and with it the lock, only after the draft has its final name or is gone.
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

Status checkpoint_write(Budget *budget, const char *path, const Checkpoint *checkpoint) {
    char draft[PATH_SIZE];
    if (snprintf(draft, sizeof draft, "%s" DRAFT_SUFFIX, path) >= PATH_SIZE) {
        errno = ENAMETOOLONG;
        return fail_with_errno(budget, "write", path);
    }
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    int descriptor = open(draft, flags, READ_AND_WRITE_FOR_ALL);
    if (descriptor < 0) {
        return fail_with_errno(budget, "write", path);
    }
    if (!claim_draft(descriptor, draft)) {
        (void)close(descriptor);
        return BUDGET_FAIL(budget, STATUS_ARGUMENT,
                           "cannot write the checkpoint '%s': another process is writing it", path);
    }
    if (!publish_draft(descriptor, draft, path, checkpoint)) {
        return fail_with_errno(budget, "write", path);
    }
    return STATUS_OK;
}
