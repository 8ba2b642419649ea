// The arithmetic of nim.field.
#include <lauxlib.h>

#include "base/nimber.h"
#include "bind/host/errors.h"
#include "bind/module.h"

static int multiply(lua_State *L) {
    const NimberField *field = lua_touserdata(L, lua_upvalueindex(1));
    uint64_t a = (uint64_t)luaL_checkinteger(L, 1);
    uint64_t b = (uint64_t)luaL_checkinteger(L, 2);
    lua_pushinteger(L, (lua_Integer)nimber_multiply(field, a, b));
    return 1;
}

static int inverse(lua_State *L) {
    const NimberField *field = lua_touserdata(L, lua_upvalueindex(1));
    uint64_t a = (uint64_t)luaL_checkinteger(L, 1);
    if (a == 0) {
        errors_raise(L, "division by zero: the nimber 0 has no inverse");
    }
    lua_pushinteger(L, (lua_Integer)nimber_inverse(field, a));
    return 1;
}

void field_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"field_multiply", multiply},
        {"field_inverse", inverse},
        {NULL, NULL},
    };
    nimber_field_init(lua_newuserdatauv(L, sizeof(NimberField), 0));
    luaL_setfuncs(L, functions, 1);
}
