// core.attempt runs Lua code that may fail or never end, on a thread of its own. Ctrl-C is a hook
// on the main thread, so it stays pending whatever the code catches, and is raised once it is over.
#include "bind/host/call.h"
#include "bind/host/hooks.h"
#include "bind/module.h"

enum {
    DEPTH_LIMIT = 8
};

// Moves all but the first value to this depth's thread. The threads are the function's upvalues.
static lua_State *prepare_thread(lua_State *L, Host *host) {
    lua_State *thread = lua_tothread(L, lua_upvalueindex(host->attempts + 1));
    int values = lua_gettop(L) - 1;
    lua_settop(thread, 0);
    if (!lua_checkstack(thread, values + LUA_MINSTACK)) {
        errors_check(L, call_refuse_stack(&host->budget));
    }
    errors_push_text_handler(thread);
    lua_xmove(L, thread, values);
    return thread;
}

// core.attempt(seconds, f, ...) returns whether f returned, whether it was late, and its first two
// results, or its error as text and the kind of that as core.try gives it. It raises Ctrl-C, and
// the end of an enclosing call's time.
static int attempt(lua_State *L) {
    Host *host = host_get(L);
    double seconds = luaL_checknumber(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    if (host->is_locked) {
        errors_raise(L, "games cannot be played from a progress function or a finaliser");
    }
    if (host->attempts == DEPTH_LIMIT) {
        errors_raise(L, "players play games of their own more than %d levels deep", DEPTH_LIMIT);
    }
    lua_State *thread = prepare_thread(L, host);
    Watch watch;
    hooks_begin_for(host, L, thread, &watch);
    Deadline outer_deadline = host->deadline;
    Deadline own_deadline = {.time = budget_clock() + seconds, .seconds = seconds};
    host->deadline = own_deadline.time < outer_deadline.time ? own_deadline : outer_deadline;
    // An error in the user's progress function must not pass for a failure of f.
    bool reports = host->reports;
    host->reports = false;
    int64_t stops = host->stops;
    host->attempts++;
    Status status = errors_call(thread, host, lua_gettop(thread) - 2, 2);
    host->attempts--;
    hooks_end(host, &watch);
    host->reports = reports;
    host->deadline = outer_deadline;

    lua_pushboolean(L, status == STATUS_OK);
    lua_pushboolean(L, budget_clock() > own_deadline.time);
    lua_xmove(thread, L, lua_gettop(thread) - 1);
    if (status != STATUS_OK) {
        errors_push_kind(L, host);
    }
    if (status != STATUS_OK || host->stops != stops) {
        Status limits = hooks_check_limits(host, L);
        hooks_accept_interrupt(host, limits);
        errors_check(L, limits);
    }
    return 4;
}

void attempt_open(lua_State *L) {
    for (int depth = 0; depth < DEPTH_LIMIT; depth++) {
        lua_newthread(L);
    }
    lua_pushcclosure(L, attempt, DEPTH_LIMIT);
    lua_setfield(L, -2, "attempt");
}
