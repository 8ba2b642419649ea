// The code runs on a thread of its own. Ctrl-C is a hook on the main thread, so it stays pending
// whatever the code catches, and is raised once the attempt is over.
#include "bind/host/attempt.h"

#include <lauxlib.h>

#include "bind/host/call.h"
#include "bind/host/errors.h"

enum {
    DEPTH_LIMIT = 8,
    GUARD_MASK = LUA_MASKCALL | LUA_MASKCOUNT,
    GUARD_INSTRUCTIONS = 1000,
    EVENTS_BETWEEN_POLLS = 64,
};

// One for each Lua state. Its user values are the threads, one for each depth.
typedef struct {
    Host *host;
    int depth;
    int events_left;
} Attempts;

static const char registry_key = 0;

static Status poll_from(lua_State *L, Host *host) {
    lua_State *outer = host->thread;
    host->thread = L;
    Status status = budget_poll(&host->budget);
    host->thread = outer;
    return status;
}

static void guard(lua_State *L, lua_Debug *event);

static void guard_if_coroutine(lua_State *L, const Host *host) {
    lua_State *thread = lua_tothread(L, -1);
    if (thread != NULL && thread != host->main_thread && lua_gethook(thread) == NULL) {
        lua_sethook(thread, guard, GUARD_MASK, GUARD_INSTRUCTIONS);
    }
    lua_pop(L, 1);
}

// New coroutines inherit the hook, but older ones do not. They are found as the first argument of
// coroutine.resume, or as the upvalue of a function made by coroutine.wrap.
static void follow_into_coroutine(lua_State *L, lua_Debug *call, const Host *host) {
    lua_getinfo(L, "f", call);
    if (lua_iscfunction(L, -1)) {
        if (lua_getupvalue(L, -1, 1) != NULL || lua_getlocal(L, call, 1) != NULL) {
            guard_if_coroutine(L, host);
        }
    }
    lua_pop(L, 1);
}

static void guard(lua_State *L, lua_Debug *event) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &registry_key);
    Attempts *attempts = lua_touserdata(L, -1);
    lua_pop(L, 1);
    Host *host = attempts->host;
    if (attempts->depth == 0) {
        lua_sethook(L, NULL, 0, 0); // A coroutine outlived the attempt.
        return;
    }
    if (event->event != LUA_HOOKCOUNT) {
        follow_into_coroutine(L, event, host);
    }
    if (host->polling || --attempts->events_left > 0) {
        return;
    }
    if (poll_from(L, host) != STATUS_OK) {
        // From now on every instruction fails, so that a pcall in a loop cannot go on.
        attempts->events_left = 0;
        lua_sethook(L, guard, GUARD_MASK, 1);
        errors_raise(L, "%s", host->budget.message);
    }
    attempts->events_left = EVENTS_BETWEEN_POLLS;
    if (lua_gethookcount(L) == 1) {
        lua_sethook(L, guard, GUARD_MASK, GUARD_INSTRUCTIONS);
    }
}

// Moves all but the first value to this depth's thread, above a message handler.
static lua_State *prepare_thread(lua_State *L, const Attempts *attempts) {
    lua_getiuservalue(L, lua_upvalueindex(1), attempts->depth + 1);
    lua_State *thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    int values = lua_gettop(L) - 1;
    lua_settop(thread, 0);
    if (!lua_checkstack(thread, values + 1)) {
        errors_raise(L, "not enough memory for Lua's stack");
    }
    lua_pushcfunction(thread, errors_to_text);
    lua_xmove(L, thread, values);
    lua_sethook(thread, guard, GUARD_MASK, GUARD_INSTRUCTIONS);
    return thread;
}

// core.attempt(seconds, f, ...) returns whether f returned, whether it was late, and its first two
// results or its error as text. It raises Ctrl-C, and the end of an enclosing call's time.
static int attempt(lua_State *L) {
    Attempts *attempts = lua_touserdata(L, lua_upvalueindex(1));
    Host *host = attempts->host;
    double seconds = luaL_checknumber(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    if (host->polling) {
        errors_raise(L, "games cannot be played from a progress function or a finaliser");
    }
    if (attempts->depth == DEPTH_LIMIT) {
        errors_raise(L, "players play games of their own more than %d levels deep", DEPTH_LIMIT);
    }
    lua_State *thread = prepare_thread(L, attempts);

    double outer_deadline = host->deadline;
    double outer_seconds = host->deadline_seconds;
    double deadline = budget_clock() + seconds;
    if (deadline < outer_deadline) {
        host->deadline = deadline;
        host->deadline_seconds = seconds;
    }
    // An error in the user's progress function must not pass for a failure of f.
    bool reports = host->reports;
    host->reports = false;
    attempts->depth++;
    bool returned = lua_pcall(thread, lua_gettop(thread) - 2, 2, 1) == LUA_OK;
    attempts->depth--;
    host->deadline = outer_deadline;
    host->deadline_seconds = outer_seconds;
    Status limits = returned ? STATUS_OK : poll_from(L, host);
    host->reports = reports;
    if (limits != STATUS_OK) {
        call_accept_interrupt(L, host->budget.message);
    }
    call_check(L, limits);

    int results = returned ? 2 : 1;
    lua_pushboolean(L, returned);
    lua_pushboolean(L, budget_clock() > deadline);
    lua_xmove(thread, L, results);
    return 2 + results;
}

static void push_attempts(lua_State *L) {
    // The module may be loaded again while hooks of the first load are set.
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &registry_key) != LUA_TNIL) {
        return;
    }
    lua_pop(L, 1);
    Attempts *attempts = lua_newuserdatauv(L, sizeof *attempts, DEPTH_LIMIT);
    *attempts = (Attempts){.host = call_host(L)};
    for (int depth = 1; depth <= DEPTH_LIMIT; depth++) {
        lua_newthread(L);
        lua_setiuservalue(L, -2, depth);
    }
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &registry_key);
}

void attempt_open(lua_State *L) {
    push_attempts(L);
    lua_pushcclosure(L, attempt, 1);
    lua_setfield(L, -2, "attempt");
}
