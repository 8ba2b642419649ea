// The private module nim.core. Each binding adds its own functions to the table.
#include <lauxlib.h>
#include <lua.h>

#include "bind/host/arguments.h"
#include "bind/host/attempt.h"
#include "bind/host/call.h"
#include "bind/host/errors.h"
#include "bind/objects/answers.h"
#include "bind/objects/compare.h"
#include "bind/objects/count.h"
#include "bind/objects/field.h"
#include "bind/objects/game_object.h"
#include "bind/objects/iterator.h"
#include "bind/objects/move.h"
#include "bind/objects/position.h"
#include "bind/objects/values.h"
#include "bind/runtime.h"
#include "bind/theories/heap_table.h"
#include "bind/theories/quotient_table.h"

#if LUA_VERSION_NUM != 504
#error "nim needs Lua 5.4; with LuaRocks, pass --lua-version 5.4"
#endif

#if defined(__GNUC__)
__attribute__((visibility("default")))
#endif
int luaopen_nim_core(lua_State *L);

int luaopen_nim_core(lua_State *L) {
    lua_newtable(L);
    call_open(L);
    attempt_open(L);
    errors_open(L);
    arguments_open(L);
    runtime_open(L);
    values_open(L);
    rules_open(L);
    position_open(L);
    compare_open(L);
    move_open(L);
    iterator_open(L);
    answers_open(L);
    field_open(L);
    heap_table_open(L);
    quotient_open(L);
    count_open(L);
    return 1;
}
