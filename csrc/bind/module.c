// The private module nim.core.
#include "bind/module.h"

#include <lauxlib.h>
#include <stdint.h>

#if LUA_VERSION_NUM != 504
#error "nim needs Lua 5.4; with LuaRocks, pass --lua-version 5.4"
#endif

// A smaller integer would drop the high bits of a heap, and a smaller float those of a count.
#if LUA_MAXINTEGER < INT64_MAX || LUA_FLOAT_TYPE == LUA_FLOAT_FLOAT
#error "nim needs a Lua with 64-bit integers and floats; this one was built with 32 bits"
#endif

#if defined(__GNUC__)
__attribute__((visibility("default")))
#endif
int luaopen_nim_core(lua_State *L);

int luaopen_nim_core(lua_State *L) {
    luaL_checkversion(L); // The Lua that loads the module may not be the one it was built for.
    lua_newtable(L);
    host_open(L);
    hooks_open(L);
    call_open(L);
    allowance_open(L);
    attempt_open(L);
    chore_open(L);
    errors_open(L);
    arguments_open(L);
    values_open(L);
    game_object_open(L);
    position_open(L);
    compare_open(L);
    move_open(L);
    iterator_open(L);
    listing_open(L);
    answers_open(L);
    task_open(L);
    tables_open(L);
    big_open(L);
    primes_open(L);
    count_open(L);
    field_open(L);
    graph_object_open(L);
    // Kinds of rules.
    to_open(L);
    lua_rules_open(L);
    compiler_open(L);
    prover_open(L);
    standard_functions_open(L);
    // Automata.
    atom_object_open(L);
    automaton_object_open(L);
    samples_open(L);
    operation_open(L);
    plain_object_open(L);
    // Theories.
    lua_theory_open(L);
    heap_table_open(L);
    quotient_open(L);
    solvers_open(L);
    return 1;
}
