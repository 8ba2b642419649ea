#include "bind/host/hooks.h"

#include <lualib.h>
#include <math.h>

#include "bind/host/errors.h"
#include "bind/module.h"

#define SECONDS_TO_YIELD 0.05

enum {
    CHECK_INSTRUCTIONS = 1000
};

// The hook for a thread that had none, and for one that had.
static void on_event(lua_State *L, lua_Debug *event);
static void on_shared_event(lua_State *L, lua_Debug *event);

static bool is_watched(lua_State *L) {
    lua_Hook hook = lua_gethook(L);
    return hook == on_event || hook == on_shared_event;
}

// Whether the host has asked to stop, and its hook has not yet run. The stand-alone interpreter
// answers Ctrl-C by setting this hook on the main thread alone. A script's own hook may have the
// same mask and count, but not the same function.
static bool hooks_interrupt_is_pending(const Host *host) {
    const int mask = LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT;
    lua_State *L = host->main_thread;
    return (lua_gethookmask(L) & mask) == mask && lua_gethookcount(L) == 1 && !is_watched(L) &&
           lua_gethook(L) != host->script_hook;
}

static bool is_in_call(const Host *host) {
    return host->calls > 0 || host->attempts > 0;
}

void hooks_accept_interrupt(Host *host, Status kind) {
    if (kind == STATUS_INTERRUPT && !is_in_call(host) && hooks_interrupt_is_pending(host)) {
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
    return host->budget.instructions > host->allowance.instructions ? refuse_work(host) : STATUS_OK;
}

Status hooks_check_limits(Host *host, const lua_State *L) {
    TRY(check_from_hook(host, L));
    return budget_work(&host->budget) > host->allowance.work ? refuse_work(host) : STATUS_OK;
}

static int usual_count(const Watch *watch) {
    bool is_sooner = (watch->mask & LUA_MASKCOUNT) != 0 && watch->count < CHECK_INSTRUCTIONS;
    return is_sooner ? watch->count : CHECK_INSTRUCTIONS;
}

static void watch_thread(Host *host, lua_State *L, Watch *watch, int mask) {
    watch->thread = L;
    watch->outer = host->watches;
    host->watches = watch;
    lua_sethook(L, watch->hook == NULL ? on_event : on_shared_event, watch->mask | mask,
                usual_count(watch));
}

static Watch hook_of(lua_State *L) {
    return (Watch){
        .hook = lua_gethook(L), .mask = lua_gethookmask(L), .count = lua_gethookcount(L)};
}

// Calls are watched only for a deadline, since that slows a rule down further.
void hooks_begin(Host *host, lua_State *L, Watch *watch) {
    watch->thread = NULL;
    if (is_watched(L) || (L == host->main_thread && hooks_interrupt_is_pending(host))) {
        return;
    }
    *watch = hook_of(L);
    watch_thread(host, L, watch,
                 LUA_MASKCOUNT | (isfinite(host->deadline.time) ? LUA_MASKCALL : 0));
}

static Watch *find_watch(const Host *host, const lua_State *L) {
    Watch *watch = host->watches;
    while (watch != NULL && watch->thread != L) {
        watch = watch->outer;
    }
    return watch;
}

// The thread's hook, or the one that ours stands in for.
static Watch foreign_hook(const Host *host, lua_State *L) {
    if (!is_watched(L)) {
        return hook_of(L);
    }
    const Watch *watch = find_watch(host, L);
    return watch != NULL ? *watch : (Watch){0};
}

int hooks_awaited_instructions(const Host *host, lua_State *L) {
    Watch foreign = foreign_hook(host, L);
    return (foreign.mask & LUA_MASKCOUNT) != 0 ? foreign.count : 0;
}

// The debug library keeps a script's hook in a table of the registry, under its thread.
static void copy_script_hook(lua_State *from, lua_State *to) {
    if (lua_getfield(from, LUA_REGISTRYINDEX, "_HOOKKEY") == LUA_TTABLE) {
        lua_pushthread(to);
        lua_xmove(to, from, 1);
        lua_pushthread(from);
        lua_rawget(from, -3);
        lua_rawset(from, -3);
    }
    lua_pop(from, 1);
}

void hooks_begin_for(Host *host, lua_State *L, lua_State *thread, Watch *watch) {
    bool is_stopping = L == host->main_thread && hooks_interrupt_is_pending(host);
    *watch = is_stopping ? (Watch){0} : foreign_hook(host, L);
    if (watch->hook != NULL && watch->hook == host->script_hook) {
        copy_script_hook(L, thread);
    }
    watch_thread(host, thread, watch, LUA_MASKCOUNT | LUA_MASKCALL);
}

void hooks_end(Host *host, const Watch *watch) {
    if (watch->thread == NULL) {
        return;
    }
    host->watches = watch->outer;
    if (is_watched(watch->thread)) {
        lua_sethook(watch->thread, watch->hook, watch->mask, watch->count);
    }
}

// New coroutines inherit the hook, but older ones do not. They are found as the first argument of
// coroutine.resume, or as the upvalue of a function made by coroutine.wrap.
static void follow_into_coroutine(lua_State *L, lua_Debug *call) {
    lua_getinfo(L, "f", call);
    if (lua_iscfunction(L, -1) &&
        (lua_getupvalue(L, -1, 1) != NULL || lua_getlocal(L, call, 1) != NULL)) {
        lua_State *thread = lua_tothread(L, -1);
        const Host *host = thread != NULL && lua_gethook(thread) == NULL ? host_get(L) : NULL;
        if (host != NULL && is_in_call(host) && thread != host->main_thread) {
            lua_sethook(thread, on_event, LUA_MASKCOUNT | LUA_MASKCALL, CHECK_INSTRUCTIONS);
        }
    }
}

// An error ends a coroutine for good, and a rule may need its generator in a later call. So a
// user's coroutine gets a moment to yield, and the error is raised in the thread that resumed it.
static bool waits_for_yield(Host *host, const lua_State *L) {
    if (host->watches == NULL || find_watch(host, L) != NULL) {
        return false;
    }
    lua_State *resumer = host->watches->thread;
    if (is_watched(resumer)) {
        lua_sethook(resumer, lua_gethook(resumer), lua_gethookmask(resumer), 1);
    }
    // The moment starts here, since a busy machine may hold the process well past the deadline.
    if (host->deadline.noticed == 0) {
        host->deadline.noticed = budget_clock();
    }
    return budget_clock() < host->deadline.noticed + SECONDS_TO_YIELD;
}

static void count_and_check(lua_State *L, Host *host, int usual) {
    int counted = lua_gethookcount(L);
    host->budget.instructions += counted;
    Status status = check_from_hook(host, L);
    if (status == STATUS_TIME && waits_for_yield(host, L)) {
        return;
    }
    // After a failure every instruction is checked, so that a pcall in a loop cannot go on.
    int count = status == STATUS_OK ? usual : 1;
    if (count != counted) {
        lua_sethook(L, lua_gethook(L), lua_gethookmask(L), count);
    }
    errors_check(L, status);
}

bool hooks_chore_is_due(const Host *host, lua_State *L) {
    return L == host->chore.thread && lua_isyieldable(L) && budget_clock() >= host->chore.end;
}

// The last thing that a hook may do.
static void suspend_chore_if_due(lua_State *L, const Host *host) {
    if (hooks_chore_is_due(host, L)) {
        lua_yield(L, 0);
    }
}

// Lua takes back what a hook leaves on the stack.
static void on_event(lua_State *L, lua_Debug *event) {
    if (event->event == LUA_HOOKCALL || event->event == LUA_HOOKTAILCALL) {
        follow_into_coroutine(L, event); // These are many, so they do not look up the host.
        return;
    }
    Host *host = host_get(L);
    if (!is_in_call(host)) {
        lua_sethook(L, NULL, 0, 0); // A coroutine got the hook, and has outlived the call.
    } else if (event->event == LUA_HOOKCOUNT) {
        count_and_check(L, host, CHECK_INSTRUCTIONS);
        suspend_chore_if_due(L, host);
    }
}

static bool is_wanted(lua_State *L, const lua_Debug *event, Watch *watch) {
    if (event->event != LUA_HOOKCOUNT) {
        bool is_call = event->event == LUA_HOOKCALL || event->event == LUA_HOOKTAILCALL;
        return !is_call || (watch->mask & LUA_MASKCALL) != 0;
    }
    watch->instructions += lua_gethookcount(L);
    bool is_due = (watch->mask & LUA_MASKCOUNT) != 0 && watch->instructions >= watch->count;
    if (is_due || (watch->mask & LUA_MASKCOUNT) == 0) {
        watch->instructions = 0;
    }
    return is_due;
}

static void on_shared_event(lua_State *L, lua_Debug *event) {
    Host *host = host_get(L);
    Watch *watch = find_watch(host, L);
    if (watch != NULL && event->event == LUA_HOOKCOUNT) {
        count_and_check(L, host, usual_count(watch));
    } else {
        on_event(L, event);
    }
    if (watch != NULL && is_wanted(L, event, watch)) {
        watch->hook(L, event);
    }
    if (watch != NULL && event->event == LUA_HOOKCOUNT && lua_status(L) == LUA_OK) {
        suspend_chore_if_due(L, host);
    }
}

// Lua's debug library has one C function for every hook that a script sets. To learn it, a private
// copy of the library sets a hook on a thread that never runs.
void hooks_open(lua_State *L) {
    lua_State *thread = lua_newthread(L);
    lua_pushcfunction(L, luaopen_debug);
    lua_call(L, 0, 1);
    lua_getfield(L, -1, "sethook");
    lua_pushvalue(L, -3);
    lua_pushvalue(L, -2);
    lua_pushliteral(L, "c");
    lua_call(L, 3, 0);
    host_get(L)->script_hook = lua_gethook(thread);
    lua_pop(L, 2);
}
