#include "bind/host/hooks.h"

#include <math.h>

#include "bind/host/errors.h"

enum {
    CHECK_INSTRUCTIONS = 20000,
    // A C function may take long, so calls bring the next check nearer.
    INSTRUCTIONS_PER_CALL = 300,
};

static void on_event(lua_State *L, lua_Debug *event);

// The stand-alone interpreter answers Ctrl-C by setting this hook on the main thread alone.
bool hooks_interrupt_is_pending(const Host *host) {
    const int mask = LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT;
    lua_State *L = host->main_thread;
    return (lua_gethookmask(L) & mask) == mask && lua_gethookcount(L) == 1 &&
           lua_gethook(L) != on_event;
}

void hooks_accept_interrupt(Host *host, Status kind) {
    bool is_outermost = host->calls == 0 && host->attempts == 0;
    if (kind == STATUS_INTERRUPT && is_outermost && hooks_interrupt_is_pending(host)) {
        lua_sethook(host->main_thread, NULL, 0, 0);
    }
}

static Status refuse_work(Host *host) {
    return BUDGET_FAIL(&host->budget, STATUS_WORK, "the allowance of work is used up");
}

// Leaves out the work, so that where an allowance ends does not depend on when the hook runs.
static Status check_from_hook(Host *host, const lua_State *L) {
    if (L != host->main_thread && hooks_interrupt_is_pending(host)) {
        return BUDGET_FAIL(&host->budget, STATUS_INTERRUPT, "interrupted!");
    }
    if (isfinite(host->deadline.time) && budget_clock() > host->deadline.time) {
        return BUDGET_FAIL(&host->budget, STATUS_TIME,
                           "the time budget of %g seconds is used up; raise it with "
                           "nim.configure{ seconds = s }, and call again to go on",
                           host->deadline.seconds);
    }
    return host->instructions > host->allowance.instructions ? refuse_work(host) : STATUS_OK;
}

Status hooks_check_limits(Host *host, const lua_State *L) {
    TRY(check_from_hook(host, L));
    return budget_work(&host->budget) > host->allowance.work ? refuse_work(host) : STATUS_OK;
}

static Watch *find_watch(const Host *host, const lua_State *L) {
    Watch *watch = host->watches;
    while (watch != NULL && watch->thread != L) {
        watch = watch->outer;
    }
    return watch;
}

static bool counts_instructions(const Watch *watch) {
    return watch != NULL && (watch->mask & LUA_MASKCOUNT) != 0;
}

static int usual_count(const Watch *watch) {
    bool is_sooner = counts_instructions(watch) && watch->count < CHECK_INSTRUCTIONS;
    return is_sooner ? watch->count : CHECK_INSTRUCTIONS;
}

void hooks_begin(Host *host, lua_State *L, Watch *watch) {
    *watch = (Watch){0};
    bool is_stopping = L == host->main_thread && hooks_interrupt_is_pending(host);
    if (lua_gethook(L) == on_event || is_stopping) {
        return;
    }
    *watch = (Watch){L, lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L), 0, host->watches};
    host->watches = watch;
    lua_sethook(L, on_event, watch->mask | LUA_MASKCOUNT, usual_count(watch));
}

void hooks_end(Host *host, const Watch *watch) {
    if (watch->thread == NULL) {
        return;
    }
    host->watches = watch->outer;
    if (lua_gethook(watch->thread) == on_event) {
        lua_sethook(watch->thread, watch->hook, watch->mask, watch->count);
    }
}

void hooks_guard(lua_State *thread) {
    lua_sethook(thread, on_event, LUA_MASKCALL | LUA_MASKCOUNT, CHECK_INSTRUCTIONS);
}

// New coroutines inherit the hook, but older ones do not. They are found as the first argument of
// coroutine.resume, or as the upvalue of a function made by coroutine.wrap.
static void follow_into_coroutine(lua_State *L, lua_Debug *call, const Host *host) {
    int top = lua_gettop(L);
    lua_getinfo(L, "f", call);
    if (lua_iscfunction(L, -1) &&
        (lua_getupvalue(L, -1, 1) != NULL || lua_getlocal(L, call, 1) != NULL)) {
        lua_State *thread = lua_tothread(L, -1);
        if (thread != NULL && thread != host->main_thread && lua_gethook(thread) == NULL) {
            hooks_guard(thread);
        }
    }
    lua_settop(L, top);
}

static void pass_on(lua_State *L, lua_Debug *event, Watch *watch) {
    if (event->event == LUA_HOOKCOUNT) {
        if (!counts_instructions(watch)) {
            return;
        }
        watch->instructions += lua_gethookcount(L);
        if (watch->instructions < watch->count) {
            return;
        }
        watch->instructions -= watch->count;
    }
    watch->hook(L, event);
}

static void stop_if_over(lua_State *L, Host *host, const Watch *watch) {
    Status status = check_from_hook(host, L);
    // After a failure every instruction is checked, so that a pcall in a loop cannot go on.
    int count = status == STATUS_OK ? usual_count(watch) : 1;
    if (lua_gethook(L) == on_event && lua_gethookcount(L) != count) {
        lua_sethook(L, on_event, lua_gethookmask(L), count);
    }
    errors_check(L, status);
    host->next_check = host->instructions + CHECK_INSTRUCTIONS;
}

static void on_event(lua_State *L, lua_Debug *event) {
    Host *host = host_get(L);
    if (host->calls == 0 && host->attempts == 0) {
        lua_sethook(L, NULL, 0, 0); // A coroutine inherited the hook and outlived the call.
        return;
    }
    Watch *watch = find_watch(host, L);
    if (event->event == LUA_HOOKCOUNT) {
        host->instructions += lua_gethookcount(L);
    } else if (watch == NULL &&
               (event->event == LUA_HOOKCALL || event->event == LUA_HOOKTAILCALL)) {
        host->next_check -= INSTRUCTIONS_PER_CALL;
        follow_into_coroutine(L, event, host);
    }
    if (watch != NULL) {
        pass_on(L, event, watch);
    }
    if (host->instructions >= host->next_check) {
        stop_if_over(L, host, watch);
    }
}
