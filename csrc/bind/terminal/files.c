#include "bind/terminal/files.h"

#include <errno.h>
#include <fcntl.h>
#include <lauxlib.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_NAME ".nimber-XXXXXX"

enum {
    READ_AND_WRITE_FOR_ALL = 0666,
    PERMISSION_BITS = 0777,
};

static FILE *check_stream(lua_State *L) {
    const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    return stream->closef == NULL ? NULL : stream->f;
}

int files_check_descriptor(lua_State *L) {
    FILE *stream = check_stream(L);
    return stream == NULL ? -1 : fileno(stream);
}

// Whether any write to a file has failed. `print` does not say so itself.
static int has_failed(lua_State *L) {
    FILE *stream = check_stream(L);
    lua_pushboolean(L, stream == NULL || ferror(stream));
    return 1;
}

// "regular", "missing", or "special" for a device, a pipe or a folder. Links are followed.
static int file_kind(lua_State *L) {
    struct stat file;
    if (stat(luaL_checkstring(L, 1), &file) == 0) {
        lua_pushstring(L, S_ISREG(file.st_mode) ? "regular" : "special");
    } else if (errno == ENOENT) {
        lua_pushliteral(L, "missing");
    } else {
        return luaL_fileresult(L, false, NULL);
    }
    return 1;
}

// The text of a symbolic link, or nil for any other path.
static int read_link(lua_State *L) {
    char target[PATH_MAX];
    ssize_t length = readlink(luaL_checkstring(L, 1), target, sizeof target);
    if (length < 0) {
        return luaL_fileresult(L, false, NULL);
    }
    lua_pushlstring(L, target, (size_t)length);
    return 1;
}

// Locks a file until it is closed. Gives false if another process has it; a file system that has
// no locks is no reason to stop.
static int lock_file(lua_State *L) {
    int descriptor = files_check_descriptor(L);
    // A program that a user's script starts must not keep the lock alive.
    (void)fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    lua_pushboolean(L, flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
    return 1;
}

// Makes an empty file in the folder of `path`, and puts its name in `draft`.
static int create_draft(const char *path, char draft[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash == NULL ? 0 : (int)(slash - path) + 1;
    if (snprintf(draft, PATH_MAX, "%.*s" DRAFT_NAME, folder_length, path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    return mkstemp(draft);
}

// Whether the folder of a path takes a new file, as `replace_file` needs.
static int try_draft(lua_State *L) {
    char draft[PATH_MAX];
    int descriptor = create_draft(luaL_checkstring(L, 1), draft);
    return luaL_fileresult(L, descriptor >= 0 && close(descriptor) == 0 && unlink(draft) == 0,
                           NULL);
}

// Some file systems have no owners or permissions, so a refusal here is no error.
static void inherit_permissions(int draft, const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        (void)umask(mask);
        (void)fchmod(draft, READ_AND_WRITE_FOR_ALL & ~mask);
        return;
    }
    // Only root may give a file away, but its group can often be kept.
    bool has_group =
        fchown(draft, old.st_uid, old.st_gid) == 0 || fchown(draft, (uid_t)-1, old.st_gid) == 0;
    (void)has_group;
    (void)fchmod(draft, old.st_mode & PERMISSION_BITS);
}

static bool write_whole(int descriptor, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0) {
            return false;
        }
        bytes += written;
        size -= (size_t)written;
    }
    return fsync(descriptor) == 0;
}

// replace_file(path, content) leaves the old file or the new one, whatever fails. It is one call,
// so that Ctrl-C cannot come between its steps and leave the draft behind.
static int replace_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    size_t size = 0;
    const char *content = luaL_checklstring(L, 2, &size);
    char draft[PATH_MAX];
    int descriptor = create_draft(path, draft);
    if (descriptor < 0) {
        return luaL_fileresult(L, false, NULL);
    }
    inherit_permissions(descriptor, path);
    bool is_replaced = write_whole(descriptor, content, size) && rename(draft, path) == 0;
    int reason = errno;
    (void)close(descriptor);
    if (!is_replaced) {
        (void)unlink(draft);
    }
    errno = reason;
    return luaL_fileresult(L, is_replaced, NULL);
}

void files_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"has_failed", has_failed},
        {"file_kind", file_kind},
        {"read_link", read_link},
        {"lock_file", lock_file},
        {"try_draft", try_draft},
        {"replace_file", replace_file},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
