// Lua code that runs as one call, or within an allowance of work.
#include "bind/host/call.h"
#include "bind/host/hooks.h"
#include "bind/module.h"

// core.within_budget(f, ...) makes a Lua function count as one call.
static int within_budget(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    Host *host = host_get(L);
    int64_t stops = host->stops;
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    errors_check(L, hooks_check_caught(host, L, stops));
    return lua_gettop(L);
}

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

// Takes the units and the instructions at the indices 1 and 3. Gives the allowance as it was.
static Allowance narrow_allowance(lua_State *L, Host *host) {
    lua_Integer units = luaL_checkinteger(L, 1);
    lua_Integer steps = luaL_optinteger(L, 3, units);
    Allowance outer = host->allowance;
    host->allowance = (Allowance){least(outer.work, budget_work(&host->budget) + units),
                                  least(outer.instructions, host->budget.instructions + steps)};
    return outer;
}

static int report_allowance(lua_State *L, Host *host, Status status) {
    if (status == STATUS_WORK) {
        errors_check(L, hooks_check_limits(host, L)); // The outer allowance may be the one.
    } else if (status != STATUS_OK) {
        errors_throw(L, status);
    }
    lua_pushboolean(L, status == STATUS_OK);
    return 1;
}

// core.within_work(units, f [, instructions]) runs f, and gives false if it had to be stopped after
// that much work, or so many instructions of Lua: by default as many. Unlike a limit on time, this
// stops at the same place in every run.
static int within_work(lua_State *L) {
    Host *host = host_get(L);
    lua_settop(L, 3);
    errors_check(L, budget_poll(&host->budget));
    Allowance outer = narrow_allowance(L, host);
    Watch watch;
    errors_push_handler(L);
    lua_pushvalue(L, 2);
    hooks_begin(host, L, &watch);
    bool was_metered = host->budget.is_metered;
    host->budget.is_metered = true;
    Status status = errors_call(L, host, 0, 0);
    host->budget.is_metered = was_metered;
    hooks_end(host, &watch);
    host->allowance = outer;
    return report_allowance(L, host, status);
}

// A chore cannot be suspended inside a frame, and it has one around it already. So there these two
// stand in for the functions above, and keep what they must restore on Lua's stack.

static int end_within_budget(lua_State *L, int outcome, lua_KContext context) {
    (void)outcome;
    (void)context;
    return lua_gettop(L);
}

static int within_budget_of_chore(lua_State *L) {
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, end_within_budget);
    return lua_gettop(L);
}

static int end_within_work(lua_State *L, int outcome, lua_KContext was_metered) {
    Host *host = host_get(L);
    host->budget.is_metered = was_metered != 0;
    host->allowance = (Allowance){lua_tointeger(L, 4), lua_tointeger(L, 5)};
    return report_allowance(L, host, errors_kind_of(L, host, outcome));
}

static int within_work_of_chore(lua_State *L) {
    Host *host = host_get(L);
    lua_settop(L, 3);
    Allowance outer = narrow_allowance(L, host);
    lua_pushinteger(L, outer.work);
    lua_pushinteger(L, outer.instructions);
    errors_push_handler(L);
    lua_pushvalue(L, 2);
    lua_KContext was_metered = host->budget.is_metered;
    host->budget.is_metered = true;
    host->error.is_current = false;
    return end_within_work(L, lua_pcallk(L, 0, 0, -2, was_metered, end_within_work), was_metered);
}

// core.work_done() grows by the units of core.within_work.
static int work_done(lua_State *L) {
    lua_pushinteger(L, budget_work(host_budget(L)));
    return 1;
}

void allowance_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"work_done", work_done}, {NULL, NULL}};
    call_register(L, functions);
    call_register_with_stand_in(L, (luaL_Reg){"within_budget", within_budget},
                                within_budget_of_chore);
    call_register_with_stand_in(L, (luaL_Reg){"within_work", within_work}, within_work_of_chore);
}
