// Counting positions by their nim-values.
#include "bind/host/call.h"
#include "bind/module.h"
#include "position/zero_sums.h"

// Copies a table from coefficients to their numbers of characters into a userdata on the stack.
static void read_lines(lua_State *L, int table, ZeroSums *question) {
    luaL_checktype(L, table, LUA_TTABLE);
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        count++;
    }
    SpectrumLine *lines = lua_newuserdatauv(L, count * sizeof *lines, 0);
    size_t index = 0;
    for (lua_pushnil(L); index < count && lua_next(L, table); lua_pop(L, 1)) {
        lines[index++] = (SpectrumLine){lua_tointeger(L, -2), (uint64_t)lua_tointeger(L, -1)};
    }
    question->lines = lines;
    question->line_count = index;
}

// core.count_zero_sums(weights, bits, sizes, heaps, sorted, modulus) gives the count, or nil when
// it does not fit. nim.count has checked the values.
static int count_zero_sums(lua_State *L) {
    ZeroSums question = {
        .bits = (int)(luaL_checkinteger(L, 2) & 63),
        .sizes = (uint64_t)luaL_checkinteger(L, 3),
        .heaps = (uint64_t)luaL_checkinteger(L, 4),
        .sorted = lua_toboolean(L, 5),
        .modulus = (uint64_t)luaL_checkinteger(L, 6),
    };
    luaL_argcheck(L, !question.sorted || question.heaps <= UINT32_MAX, 4, "too many heaps");
    read_lines(L, 1, &question);
    int64_t count = 0;
    errors_check(L, zero_sums_count(host_budget(L), &question, &count));
    if (count < 0) {
        return 0;
    }
    lua_pushinteger(L, count);
    return 1;
}

void count_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"count_zero_sums", count_zero_sums},
        {NULL, NULL},
    };
    call_register(L, functions);
}
