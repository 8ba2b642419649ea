// The one owner of Lua's hooks. A hook is what stops Lua code that never returns to the core. It
// slows Lua down, so there is one only where nothing else could do that.
#ifndef NIM_BIND_HOST_HOOKS_H
#define NIM_BIND_HOST_HOOKS_H

#include "bind/host/host.h"

// The hook that a thread had before ours. Its events are passed on to it.
typedef struct Watch {
    lua_State *thread; // NULL if ours was not put in its place.
    lua_Hook hook;
    int mask;
    int count;
    int instructions; // Since its last count event.
    struct Watch *outer;
} Watch;

// Watches a thread, unless it is watched already. Nothing may raise an error between these two.
void hooks_begin(Host *host, lua_State *L, Watch *watch);
void hooks_end(Host *host, const Watch *watch);

// Like hooks_begin, for a thread of the module's own that is to run on behalf of `L`, and shares
// its events with the hook of `L`. This call itself may raise an error.
void hooks_begin_for(Host *host, lua_State *L, lua_State *thread, Watch *watch);

// Fails if the time or the allowance is used up, or if Ctrl-C waits where `L` would not see it.
Status hooks_check_limits(Host *host, const lua_State *L);

// For Lua code that has returned, with `host->stops` from before it ran. Fails if it caught the
// error of a limit that still holds, as coroutine.resume does: its result is then incomplete.
static inline Status hooks_check_caught(Host *host, const lua_State *L, int64_t stops) {
    return host->stops == stops ? STATUS_OK : hooks_check_limits(host, L);
}

// Whether the thread is that of a chore which should be suspended now, and can be.
bool hooks_chore_is_due(const Host *host, lua_State *L);

// How many instructions lie between the count events of a hook that is not ours; 0 for none.
int hooks_awaited_instructions(const Host *host, lua_State *L);

// Before an error leaves a call. If it is Ctrl-C, and leaves a coroutine's outermost call, the main
// thread will not raise it a second time.
void hooks_accept_interrupt(Host *host, Status kind);

#endif
