#include "bind/host/call.h"

#include <math.h>
#include <string.h>

#include "bind/host/errors.h"

#define HOST_KEY "nim.host"
#define DEFAULT_MEMORY ((size_t)2 << 30)
#define REPORT_INTERVAL 0.1

enum {
    PROGRESS_SLOT = 1,
    WATCH_INSTRUCTIONS = 20000,
    WORK_PER_INSTRUCTION = 8,
    COLLECTOR_STEP_BYTES = 1 << 22,
};

typedef struct {
    lua_Hook function;
    int mask;
    int count;
} Hook;

Host *call_host(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, HOST_KEY);
    Host *host = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return host;
}

Budget *call_budget(lua_State *L) {
    return &call_host(L)->budget;
}

SumBuffer *call_scratch(lua_State *L) {
    return call_host(L)->scratch;
}

void call_check(lua_State *L, Status status) {
    if (status == STATUS_OK) {
        return;
    }
    Host *host = call_host(L);
    host->failure = status;
    if (status == STATUS_RULE) {
        lua_pushstring(L, host->budget.message);
        lua_error(L);
    }
    errors_raise(L, "%s", host->budget.message);
}

// The stand-alone interpreter answers Ctrl-C by setting this hook on the main thread alone.
static bool interrupt_is_pending(const Host *host) {
    const int mask = LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT;
    return (lua_gethookmask(host->main_thread) & mask) == mask &&
           lua_gethookcount(host->main_thread) == 1;
}

void call_accept_interrupt(lua_State *L, const char *message) {
    Host *host = call_host(L);
    bool is_outermost = host->depth == 0 && lua_gethook(L) == NULL;
    if (is_outermost && interrupt_is_pending(host) && strstr(message, "interrupted!") != NULL) {
        lua_sethook(host->main_thread, NULL, 0, 0);
    }
}

static Status check_limits(Host *host, const lua_State *L) {
    if (L != host->main_thread && interrupt_is_pending(host)) {
        return BUDGET_FAIL(&host->budget, STATUS_STOPPED, "interrupted!");
    }
    if (isfinite(host->deadline) && budget_clock() > host->deadline) {
        return BUDGET_FAIL(&host->budget, STATUS_STOPPED,
                           "the time budget of %g seconds is used up; raise it with "
                           "nim.configure{ seconds = s }, and call again to go on",
                           host->deadline_seconds);
    }
    if (host->work_limit > 0 && host->budget.work_done > host->work_limit) {
        return BUDGET_FAIL(&host->budget, STATUS_STOPPED, "the allowance of work is used up");
    }
    return STATUS_OK;
}

// Stops Lua code that never returns to the core.
static void watch(lua_State *L, lua_Debug *event) {
    (void)event;
    Host *host = call_host(L);
    host->budget.work_done += (int64_t)WORK_PER_INSTRUCTION * lua_gethookcount(L);
    if (host->depth == 0) {
        lua_sethook(L, NULL, 0, 0); // A coroutine inherited the hook and outlived the call.
    } else if (check_limits(host, L) != STATUS_OK) {
        lua_sethook(L, watch, LUA_MASKCOUNT, 1); // So that a pcall in a loop cannot go on.
        errors_raise(L, "%s", host->budget.message);
    }
}

// Being called is enough to fire a pending Ctrl-C hook.
static int report_progress(lua_State *L) {
    Host *host = call_host(L);
    if (!host->reports) {
        return 0;
    }
    double now = budget_clock();
    if (host->started == 0) {
        host->started = now;
        host->next_report = now;
    }
    if (now < host->next_report) {
        return 0;
    }
    host->next_report = now + REPORT_INTERVAL;
    const Progress *progress = &host->budget.progress;
    lua_getfield(L, LUA_REGISTRYINDEX, HOST_KEY);
    lua_getiuservalue(L, -1, PROGRESS_SLOT);
    lua_createtable(L, 0, 4);
    lua_pushstring(L, progress->task == NULL ? "search" : progress->task);
    lua_setfield(L, -2, "task");
    lua_pushinteger(L, (lua_Integer)progress->done);
    lua_setfield(L, -2, "done");
    if (progress->total > 0) {
        lua_pushinteger(L, (lua_Integer)progress->total);
        lua_setfield(L, -2, "total");
    }
    lua_pushnumber(L, now - host->started);
    lua_setfield(L, -2, "seconds");
    lua_call(L, 1, 0);
    return 0;
}

static Status poll_host(Budget *budget) {
    Host *host = (Host *)budget;
    lua_State *L = host->thread;
    TRY(check_limits(host, L));
    if (!lua_checkstack(L, 4)) {
        return BUDGET_FAIL(budget, STATUS_MEMORY, "not enough memory for Lua's stack");
    }
    host->polling = true;
    lua_pushcfunction(L, report_progress);
    Status status = errors_protected_call(L, budget, 0, 0);
    host->polling = false;
    return status;
}

// The collector does not see our tables, so it would leave dead games lying for too long.
static void tell_collector(lua_State *L, Host *host) {
    size_t used = host->budget.memory_used;
    if (used < host->memory_told) {
        host->memory_told = used;
    } else if (used - host->memory_told > COLLECTOR_STEP_BYTES) {
        size_t kilobytes = (used - host->memory_told) / 1024;
        host->memory_told = used;
        if (lua_gc(L, LUA_GCISRUNNING) == 1) {
            lua_gc(L, LUA_GCSTEP, kilobytes < INT32_MAX ? (int)kilobytes : INT32_MAX);
        }
    }
}

static void start_clock(Host *host) {
    if (host->depth == 0) {
        host->started = 0;
        host->budget.progress = (Progress){0};
    }
    if (isfinite(host->seconds)) {
        double deadline = budget_clock() + host->seconds;
        if (deadline < host->deadline) {
            host->deadline = deadline;
            host->deadline_seconds = host->seconds;
        }
    }
}

// Calls the function of this closure with copies of the arguments, and leaves its results or error.
static int run_once(lua_State *L, Host *host, int arguments) {
    lua_State *outer_thread = host->thread;
    SumBuffer *outer_scratch = host->scratch;
    SumBuffer scratch = {0};
    Progress outer_progress = host->budget.progress;
    Hook outer = {lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L)};
    // A hook slows Lua down, so there is one only where nothing else could stop an endless loop.
    bool needs_watch = isfinite(host->deadline) || (L != host->main_thread && !outer.function);
    if (needs_watch && outer.function != watch && !interrupt_is_pending(host)) {
        lua_sethook(L, watch, LUA_MASKCOUNT, WATCH_INSTRUCTIONS);
    }
    lua_pushvalue(L, lua_upvalueindex(2));
    for (int index = 1; index <= arguments; index++) {
        lua_pushvalue(L, index);
    }
    host->thread = L;
    host->scratch = &scratch;
    host->failure = STATUS_OK;
    host->depth++;
    int outcome = lua_pcall(L, arguments, LUA_MULTRET, 0);
    host->depth--;
    host->thread = outer_thread;
    host->scratch = outer_scratch;
    sum_buffer_free(&host->budget, &scratch);
    host->budget.progress = outer_progress;
    if (lua_gethook(L) == watch && outer.function != watch) {
        lua_sethook(L, outer.function, outer.mask, outer.count);
    }
    return outcome;
}

static bool collection_frees_memory(lua_State *L, const Host *host) {
    size_t before = host->budget.memory_used;
    lua_gc(L, LUA_GCCOLLECT);
    return host->budget.memory_used < before;
}

static int run_in_frame(lua_State *L) {
    Host *host = lua_touserdata(L, lua_upvalueindex(1));
    int arguments = lua_gettop(L);
    if (host->polling) {
        errors_raise(L, "the solver cannot be called from a progress function or a finaliser "
                        "while it works");
    }
    if (host->depth >= CALL_DEPTH_LIMIT) {
        errors_raise(L,
                     "rules call the solver more than %d levels deep; solve smaller states "
                     "first, or name them as moves with to(...)",
                     CALL_DEPTH_LIMIT);
    }
    luaL_checkstack(L, arguments + 2, "too many arguments");
    if (host->depth == 0) {
        tell_collector(L, host);
    }
    double outer_deadline = host->deadline;
    double outer_seconds = host->deadline_seconds;
    start_clock(host);
    int outcome = run_once(L, host, arguments);
    for (bool has_collected = false; outcome != LUA_OK;) {
        if (host->failure != STATUS_AGAIN) {
            if (host->failure != STATUS_MEMORY || has_collected ||
                !collection_frees_memory(L, host)) {
                break;
            }
            has_collected = true;
        }
        lua_settop(L, arguments);
        outcome = run_once(L, host, arguments);
    }
    host->failure = STATUS_OK;
    host->deadline = outer_deadline;
    host->deadline_seconds = outer_seconds;
    if (outcome != LUA_OK) {
        call_accept_interrupt(L, lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "");
        return lua_error(L);
    }
    return lua_gettop(L) - arguments;
}

void call_register(lua_State *L, const luaL_Reg *functions) {
    for (; functions->name != NULL; functions++) {
        lua_getfield(L, LUA_REGISTRYINDEX, HOST_KEY);
        lua_pushcfunction(L, functions->func);
        lua_pushcclosure(L, run_in_frame, 2);
        lua_setfield(L, -2, functions->name);
    }
}

// core.within_budget(f, ...) makes a Lua function count as one call.
static int within_budget(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

// core.within_work(units, f) runs f, and gives false if it had to be stopped after that much work.
// Unlike a limit on time, this stops at the same place in every run.
static int within_work(lua_State *L) {
    Host *host = call_host(L);
    lua_Integer units = luaL_checkinteger(L, 1);
    lua_settop(L, 2);
    call_check(L, budget_poll(&host->budget));
    int64_t outer_limit = host->work_limit;
    int64_t limit = host->budget.work_done + units;
    host->work_limit = outer_limit > 0 && outer_limit < limit ? outer_limit : limit;
    Hook outer = {lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L)};
    if (!interrupt_is_pending(host)) {
        lua_sethook(L, watch, LUA_MASKCOUNT, WATCH_INSTRUCTIONS);
    }
    int outcome = lua_pcall(L, 0, 0, 0);
    if (lua_gethook(L) == watch) {
        lua_sethook(L, outer.function, outer.mask, outer.count);
    }
    host->work_limit = outer_limit;
    bool was_stopped = outcome != LUA_OK && host->budget.work_done > limit;
    if (outcome != LUA_OK && !was_stopped) {
        return lua_error(L);
    }
    lua_pushboolean(L, !was_stopped);
    return 1;
}

// core.report(task, done [, total [, seconds]]) polls the limits for a loop written in Lua.
static int report(lua_State *L) {
    Budget *budget = call_budget(L);
    budget->progress.task = luaL_checkstring(L, 1);
    budget->progress.done = (uint64_t)luaL_checkinteger(L, 2);
    budget->progress.total = (uint64_t)luaL_optinteger(L, 3, 0);
    Host *host = call_host(L);
    if (host->depth == 1 && host->reports) {
        host->started = budget_clock() - luaL_optnumber(L, 4, 0);
    }
    call_check(L, budget_poll(budget));
    return 0;
}

static int get_settings(lua_State *L) {
    const Host *host = call_host(L);
    size_t memory = host->budget.memory_limit;
    lua_pushinteger(L, memory > LUA_MAXINTEGER ? LUA_MAXINTEGER : (lua_Integer)memory);
    lua_pushnumber(L, host->seconds);
    lua_pushinteger(L, host->budget.threads);
    if (host->reports) {
        lua_getfield(L, LUA_REGISTRYINDEX, HOST_KEY);
        lua_getiuservalue(L, -1, PROGRESS_SLOT);
        lua_remove(L, -2);
    } else {
        lua_pushboolean(L, false);
    }
    return 4;
}

// nim.configure has checked the values.
static int set_settings(lua_State *L) {
    Host *host = call_host(L);
    lua_Unsigned memory = (lua_Unsigned)luaL_checkinteger(L, 1);
    host->budget.memory_limit = memory > SIZE_MAX ? SIZE_MAX : (size_t)memory;
    host->seconds = luaL_checknumber(L, 2);
    host->budget.threads = (int)luaL_checkinteger(L, 3);
    host->reports = lua_toboolean(L, 4);
    lua_getfield(L, LUA_REGISTRYINDEX, HOST_KEY);
    lua_pushvalue(L, 4);
    lua_setiuservalue(L, -2, PROGRESS_SLOT);
    return 0;
}

static int memory_used(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)call_budget(L)->memory_used);
    return 1;
}

static int read_clock(lua_State *L) {
    lua_pushnumber(L, budget_clock());
    return 1;
}

static void create_host(lua_State *L) {
    Host *host = lua_newuserdatauv(L, sizeof *host, 1);
    *host = (Host){.seconds = HUGE_VAL, .deadline = HUGE_VAL};
    host->budget.allocate = lua_getallocf(L, &host->budget.allocator);
    host->budget.poll = poll_host;
    host->budget.memory_limit = DEFAULT_MEMORY;
    host->budget.threads = 1;
    host->budget.work_left = BUDGET_POLL_INTERVAL;
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    host->main_thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, HOST_KEY);
}

void call_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"get_settings", get_settings},
        {"set_settings", set_settings},
        {"memory_used", memory_used},
        {"clock", read_clock},
        {NULL, NULL},
    };
    static const luaL_Reg framed[] = {
        {"within_budget", within_budget},
        {"within_work", within_work},
        {"report", report},
        {NULL, NULL},
    };
    // The module may be loaded again while objects of the first load are alive.
    if (call_host(L) == NULL) {
        create_host(L);
    }
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
