// The module nimber.terminal: what the command needs from the system and Lua cannot reach.

// sched_getaffinity is a GNU extension.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include <lauxlib.h>
#include <lua.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "bind/terminal/files.h"
#include "bind/terminal/signals.h"

enum {
    USUAL_COLUMNS = 80,
    USUAL_ROWS = 24,
    INPUT_WAIT_MILLISECONDS = 200,
};

static int is_terminal(lua_State *L) {
    lua_pushboolean(L, isatty(files_check_descriptor(L)));
    return 1;
}

static int size(lua_State *L) {
    struct winsize window = {0};
    if (ioctl(files_check_descriptor(L), TIOCGWINSZ, &window) != 0 || window.ws_col == 0) {
        window = (struct winsize){.ws_col = USUAL_COLUMNS, .ws_row = USUAL_ROWS};
    }
    lua_pushinteger(L, window.ws_col);
    lua_pushinteger(L, window.ws_row);
    return 2;
}

// The wait is short, or a Ctrl-C that came just before it would lie unanswered.
static int wait_for_input(lua_State *L) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    lua_pushboolean(L, poll(&input, 1, INPUT_WAIT_MILLISECONDS) > 0);
    return 1;
}

// Calls what package.loadlib has found under the name of a C procedure `void f(void)`.
static int call_procedure(lua_State *L) {
    luaL_argexpected(L, lua_iscfunction(L, 1), 1, "C function");
    ((void (*)(void))lua_tocfunction(L, 1))();
    return 0;
}

static int cores(lua_State *L) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    // A scheduler or a container may have granted only some of them.
    cpu_set_t granted;
    if (sched_getaffinity(0, sizeof granted, &granted) == 0) {
        count = CPU_COUNT(&granted);
    }
#endif
    lua_pushinteger(L, count < 1 ? 1 : count);
    return 1;
}

static int read_clock(lua_State *L) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
    return 1;
}

__attribute__((visibility("default"))) int luaopen_nimber_terminal(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"is_terminal", is_terminal},
        {"size", size},
        {"wait_for_input", wait_for_input},
        {"call_procedure", call_procedure},
        {"cores", cores},
        {"clock", read_clock},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    files_open(L);
    signals_open(L);
    return 1;
}
