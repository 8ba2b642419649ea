// A chore is Lua code of the module's own, such as the compiler, that runs for a moment at a time.
// It has a thread to itself, which the hook suspends, and counts its work apart from all other.
#include "bind/host/arguments.h"
#include "bind/host/call.h"
#include "bind/host/hooks.h"
#include "bind/module.h"

#define CHORE_TYPE "nim.Chore"

// Its user value is the thread.
typedef struct {
    int64_t work;
    int64_t instructions;
    Allowance allowance;
    bool is_metered;
} Meters;

// core.new_chore(f)
static int new_chore(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    Meters *meters = lua_newuserdatauv(L, sizeof *meters, 1);
    *meters = (Meters){.allowance = {INT64_MAX, INT64_MAX}};
    luaL_setmetatable(L, CHORE_TYPE);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_setiuservalue(L, -2, 1);
    return 1;
}

static void swap_meters(Host *host, Meters *meters) {
    Budget *budget = &host->budget;
    Meters others = {budget_work(budget), budget->instructions, host->allowance,
                     budget->is_metered};
    budget->work_done += meters->work - others.work;
    budget->instructions = meters->instructions;
    host->allowance = meters->allowance;
    budget->is_metered = meters->is_metered;
    *meters = others;
}

// core.resume_chore(chore, seconds) gives whether it has ended, and raises what it raises.
static int resume_chore(lua_State *L) {
    Meters *meters = arguments_object(L, 1, CHORE_TYPE);
    Host *host = host_get(L);
    ChoreTurn outer = host->chore;
    double end = budget_clock() + luaL_checknumber(L, 2);
    lua_getiuservalue(L, 1, 1);
    lua_State *thread = lua_tothread(L, -1);
    Watch watch;
    hooks_begin_for(host, L, thread, &watch);
    host->chore = (ChoreTurn){thread, end};
    swap_meters(host, meters);
    int results = 0;
    int outcome = lua_resume(thread, L, 0, &results);
    swap_meters(host, meters);
    host->chore = outer;
    hooks_end(host, &watch);
    if (outcome != LUA_OK && outcome != LUA_YIELD) {
        lua_xmove(thread, L, 1);
        errors_throw(L, outcome == LUA_ERRMEM ? STATUS_MEMORY : host->error.kind);
    }
    lua_pushboolean(L, outcome == LUA_OK);
    return 1;
}

// core.suspend_chore() does so if one is running, and its time is up.
static int suspend_chore(lua_State *L) {
    return hooks_chore_is_due(host_get(L), L) ? lua_yield(L, 0) : 0;
}

// core.new_serial() gives a new number. A chore could be suspended in the middle of counting.
static int new_serial(lua_State *L) {
    lua_pushinteger(L, ++host_get(L)->last_serial);
    return 1;
}

// core.seconds_left() until a time budget or an allowance stops the running code.
static int seconds_left(lua_State *L) {
    lua_pushnumber(L, host_get(L)->deadline.time - budget_clock());
    return 1;
}

void chore_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"new_chore", new_chore},
        {"suspend_chore", suspend_chore},
        {"new_serial", new_serial},
        {"seconds_left", seconds_left},
        {NULL, NULL},
    };
    static const luaL_Reg framed[] = {{"resume_chore", resume_chore}, {NULL, NULL}};
    arguments_new_type(L, CHORE_TYPE);
    lua_pop(L, 1);
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
