#include "bind/runtime.h"

#include "bind/host/errors.h"
#include "bind/rules/to.h"

#define RUNTIME_KEY "nim.runtime"

Runtime *runtime_get(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, RUNTIME_KEY);
    Runtime *runtime = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (runtime->finalised) {
        errors_raise(L, "the solver is used after it was finalised");
    }
    return runtime;
}

void runtime_begin_search(lua_State *L, Search *search, bool bare) {
    search_begin(search, &runtime_get(L)->solver, bare);
}

void runtime_end_search(lua_State *L, Search *search, Status status) {
    search_end(search);
    call_check(L, status);
}

static int finalise(lua_State *L) {
    Runtime *runtime = lua_touserdata(L, 1);
    runtime->finalised = true;
    runtime->solver.searches = 0; // os.exit may close the state from inside a rule.
    solver_drop_joint(&runtime->solver);
    return 0;
}

static void push_table_with(lua_State *L, const char *key) {
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, key);
}

void runtime_open(lua_State *L) {
    // The module may be loaded again while objects of the first load are alive.
    bool exists = lua_getfield(L, LUA_REGISTRYINDEX, RUNTIME_KEY) != LUA_TNIL;
    lua_pop(L, 1);
    if (exists) {
        return;
    }
    Runtime *runtime = lua_newuserdatauv(L, sizeof *runtime, 0);
    *runtime = (Runtime){.solver.budget = call_budget(L), .host = call_host(L)};
    lua_pushcfunction(L, finalise);
    push_table_with(L, "__gc");
    lua_setmetatable(L, -2);

    lua_newtable(L);
    lua_pushliteral(L, "v");
    push_table_with(L, "__mode");
    lua_setmetatable(L, -2);
    runtime->games = luaL_ref(L, LUA_REGISTRYINDEX);

    lua_createtable(L, TO_POOL_SIZE, 0);
    for (int index = 0; index < TO_POOL_SIZE; index++) {
        runtime->collectors[index] = to_push(L);
        lua_rawseti(L, -2, index + 1);
    }
    runtime->tos = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_setfield(L, LUA_REGISTRYINDEX, RUNTIME_KEY);
}
