// The frame around each call from Lua: its deadline, Ctrl-C, progress, and a second try after a
// full collection when memory ran out.
#ifndef NIM_BIND_HOST_CALL_H
#define NIM_BIND_HOST_CALL_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

#include "game/sum.h"

// Rules may call the solver, but Lua allows only 200 nested C calls.
enum {
    CALL_DEPTH_LIMIT = 48
};

// One for each Lua state.
typedef struct {
    Budget budget;     // First, so that the poll can find its host.
    lua_State *thread; // The thread of the innermost running call.
    lua_State *main_thread;
    SumBuffer *scratch; // Of that call too.
    double seconds;
    double started;
    double deadline;
    double deadline_seconds; // The setting that made the deadline.
    double next_report;
    int64_t work_limit; // On the budget's work_done, or 0 for none.
    size_t memory_told; // How much of our memory the collector has heard of.
    int depth;
    Status failure; // Of the innermost call.
    bool polling;
    bool reports;
} Host;

Host *call_host(lua_State *L);
Budget *call_budget(lua_State *L);

// Like luaL_setfuncs, but each function runs inside a call frame, where it may spend work. Such a
// function runs again after STATUS_MEMORY if a collection frees something, and after STATUS_AGAIN.
// It cannot run from a progress function or a finaliser that interrupts a poll, so engines need not
// be re-entrant there.
void call_register(lua_State *L, const luaL_Reg *functions);

// An empty buffer that is freed when the running call ends, even by an error.
SumBuffer *call_scratch(lua_State *L);

// Raises the budget's message unless the status is STATUS_OK.
void call_check(lua_State *L, Status status);

// Before an error with this message leaves a coroutine's outermost call. If it is Ctrl-C, the main
// thread will not raise it a second time.
void call_accept_interrupt(lua_State *L, const char *message);

// Adds the settings and the host itself to the module table on top of the stack.
void call_open(lua_State *L);

#endif
