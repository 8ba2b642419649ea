#include "bind/host/call.h"

#include <math.h>

#include "bind/host/hooks.h"
#include "bind/module.h"

#define REPORT_INTERVAL 0.1
#define IDLE_LOOP "for _ = 1, ... do end"

enum {
    COLLECTOR_STEP_BYTES = 1 << 22,
    SLICED_COLLECTOR_BYTES = 1 << 17, // While there are tasks, whose caller has frames to keep.
    WORK_PER_CALL = 200,
    IDLE_INSTRUCTIONS = 10000,
};

SumBuffer *call_scratch(lua_State *L) {
    return host_get(L)->scratch;
}

// Being called is enough to fire a pending Ctrl-C hook. A hook that only counts instructions gets
// some from a loop in Lua.
static int report_progress(lua_State *L) {
    Host *host = host_get(L);
    int count = hooks_awaited_instructions(host, L);
    if (count > 0) {
        host_push(L);
        lua_getiuservalue(L, -1, HOST_IDLE_LOOP);
        lua_pushinteger(L, count < IDLE_INSTRUCTIONS ? count : IDLE_INSTRUCTIONS);
        lua_call(L, 1, 0);
    }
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
    host_push(L);
    lua_getiuservalue(L, -1, HOST_PROGRESS);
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
    TRY(hooks_check_limits(host, L));
    if (!lua_checkstack(L, 4)) {
        return call_refuse_stack(budget);
    }
    host->is_locked = true;
    errors_push_text_handler(L);
    lua_pushcfunction(L, report_progress);
    Status status = errors_call_for_core(L, host, 0, NULL);
    host->is_locked = false;
    // Raising an error is how a progress function stops the call.
    return status == STATUS_OK || status_is_limit(status) ? status : STATUS_INTERRUPT;
}

// The collector does not see our tables, so dead games may be holding the memory. The first cycle
// may finalise objects that were revived and are in use; those of the second are garbage for sure.
static void reclaim_memory(Budget *budget) {
    Host *host = (Host *)budget;
    if (host->calls == 0 || host->is_locked) {
        return;
    }
    solver_drop_unfinished(&host->solver);
    host->is_locked = true;
    lua_gc(host->thread, LUA_GCCOLLECT);
    host->frees_garbage = true;
    lua_gc(host->thread, LUA_GCCOLLECT);
    host->frees_garbage = false;
    host->is_locked = false;
}

// Without this, dead games would lie until Lua's own memory called for a collection.
static void tell_collector(lua_State *L, Host *host) {
    size_t used = host->budget.memory_used;
    if (used < host->memory_told) {
        host->memory_told = used;
    } else if (used - host->memory_told > COLLECTOR_STEP_BYTES) {
        size_t bytes = host->tasks > 0 ? SLICED_COLLECTOR_BYTES : used - host->memory_told;
        size_t kilobytes = bytes / 1024;
        host->memory_told += bytes;
        if (lua_gc(L, LUA_GCISRUNNING) == 1) {
            lua_gc(L, LUA_GCSTEP, kilobytes < INT32_MAX ? (int)kilobytes : INT32_MAX);
        }
    }
}

// Calls the function under the arguments, and leaves its results or its error.
static Status run_framed(lua_State *L, Host *host, int arguments) {
    lua_State *outer_thread = host->thread;
    SumBuffer *outer_scratch = host->scratch;
    Deadline outer_deadline = host->deadline;
    Progress outer_progress = host->budget.progress;
    SumBuffer scratch = {0};
    Watch watch = {0};
    if (isfinite(host->seconds)) {
        host_limit_time(host, host->seconds);
    }
    // Ctrl-C reaches only the main thread by itself.
    if (isfinite(host->deadline.time) || L != host->main_thread) {
        hooks_begin(host, L, &watch);
    }
    host->thread = L;
    host->scratch = &scratch;
    host->budget.work_left -= WORK_PER_CALL;
    host->calls++;
    Status status = errors_call(L, host, arguments, LUA_MULTRET);
    host->calls--;
    hooks_end(host, &watch);
    sum_buffer_free(&host->budget, &scratch);
    host->thread = outer_thread;
    host->scratch = outer_scratch;
    host->deadline = outer_deadline;
    host->budget.progress = outer_progress;
    return status;
}

static int give_results(lua_State *L, int outcome, lua_KContext count) {
    (void)L;
    (void)outcome;
    return (int)count;
}

static int run_in_frame(lua_State *L) {
    Host *host = lua_touserdata(L, lua_upvalueindex(1));
    if (host->is_locked) {
        errors_raise(L, "the solver cannot be called from a progress function or a finaliser "
                        "while it works");
    }
    if (host->finalised) {
        errors_raise(L, "the solver is used after it was finalised");
    }
    if (host->calls >= CALL_DEPTH_LIMIT) {
        errors_raise(L,
                     "rules call the solver more than %d levels deep; solve smaller states "
                     "first, or name them as moves with to(...)",
                     CALL_DEPTH_LIMIT);
    }
    if (host->calls == 0) {
        tell_collector(L, host);
        host->started = 0;
        host->budget.progress = (Progress){0};
    }
    int arguments = lua_gettop(L);
    luaL_checkstack(L, arguments + 2, "too many arguments");
    errors_push_handler(L);
    lua_pushvalue(L, lua_upvalueindex(2));
    for (int index = 1; index <= arguments; index++) {
        lua_pushvalue(L, index);
    }
    Status status = run_framed(L, host, arguments);
    if (status != STATUS_OK) {
        hooks_accept_interrupt(host, status);
        errors_throw(L, status);
    }
    int results = lua_gettop(L) - arguments - 1;
    // The hook would seldom find a chore outside the core, where it can be suspended.
    return hooks_chore_is_due(host, L) ? lua_yieldk(L, 0, results, give_results) : results;
}

void call_register(lua_State *L, const luaL_Reg *functions) {
    for (; functions->name != NULL; functions++) {
        host_push(L);
        lua_pushcfunction(L, functions->func);
        lua_pushcclosure(L, run_in_frame, 2);
        lua_setfield(L, -2, functions->name);
    }
}

Status call_refuse_stack(Budget *budget) {
    budget_explain(budget, "not enough memory for Lua's stack");
    budget->system_refused = true;
    return STATUS_MEMORY;
}

// Its upvalues are those of run_in_frame, and then the stand-in.
static int run_in_frame_or_chore(lua_State *L) {
    const Host *host = lua_touserdata(L, lua_upvalueindex(1));
    bool may_suspend = L == host->chore.thread && lua_isyieldable(L);
    return may_suspend ? lua_tocfunction(L, lua_upvalueindex(3))(L) : run_in_frame(L);
}

void call_register_with_stand_in(lua_State *L, luaL_Reg function, lua_CFunction stand_in) {
    host_push(L);
    lua_pushcfunction(L, function.func);
    lua_pushcfunction(L, stand_in);
    lua_pushcclosure(L, run_in_frame_or_chore, 3);
    lua_setfield(L, -2, function.name);
}

// core.announce(task, done [, total]) sets the progress until the call around it ends. The task
// must be a constant, since no copy is made.
static int announce(lua_State *L) {
    Budget *budget = host_budget(L);
    budget->progress.task = luaL_checkstring(L, 1);
    budget->progress.done = (uint64_t)luaL_checkinteger(L, 2);
    budget->progress.total = (uint64_t)luaL_optinteger(L, 3, 0);
    return 0;
}

// core.report(task, done [, total [, seconds]]) polls the limits for a loop written in Lua.
static int report(lua_State *L) {
    Budget *budget = host_budget(L);
    Host *host = host_get(L);
    announce(L);
    if (host->calls == 1 && host->reports) {
        host->started = budget_clock() - luaL_optnumber(L, 4, 0);
    }
    errors_check(L, budget_poll(budget));
    return 0;
}

void call_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"report", report},
        {NULL, NULL},
    };
    host_push(L);
    if (luaL_loadbuffer(L, IDLE_LOOP, sizeof IDLE_LOOP - 1, "=nim") != LUA_OK) {
        lua_error(L);
    }
    lua_setiuservalue(L, -2, HOST_IDLE_LOOP);
    lua_pop(L, 1);
    host_budget(L)->poll = poll_host;
    host_budget(L)->reclaim = reclaim_memory;
    call_register(L, functions);
    lua_pushcfunction(L, announce);
    lua_setfield(L, -2, "announce");
}
