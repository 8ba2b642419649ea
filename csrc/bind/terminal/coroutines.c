#include "bind/terminal/coroutines.h"

#include <lauxlib.h>
#include <stdatomic.h>

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static _Atomic(lua_State *) running;
static void (*tell_of_return)(lua_State *thread);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

lua_State *coroutines_running(void) {
    return running;
}

// In each function of this file, the first upvalue is Lua's own function that it stands in for.
static int call_original(lua_State *L, lua_State *coroutine) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_State *outer = atomic_exchange(&running, coroutine);
    int outcome = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    running = outer;
    tell_of_return(L);
    return outcome == LUA_OK ? lua_gettop(L) : lua_error(L);
}

static int resume(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    return call_original(L, lua_tothread(L, 1));
}

static int resume_wrapped(lua_State *L) {
    return call_original(L, lua_tothread(L, lua_upvalueindex(2)));
}

static int wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    lua_getupvalue(L, -1, 1); // Its coroutine.
    lua_pushcclosure(L, resume_wrapped, 2);
    return 1;
}

static void stand_in(lua_State *L, const char *name, lua_CFunction function) {
    lua_getglobal(L, "coroutine");
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, function, 1);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void coroutines_follow(lua_State *L, void (*on_return)(lua_State *thread)) {
    tell_of_return = on_return;
    stand_in(L, "resume", resume);
    stand_in(L, "wrap", wrap);
}
