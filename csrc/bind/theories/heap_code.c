#include "bind/theories/heap_code.h"

#include "bind/host/call.h"

void heap_code_read(lua_State *L, int index, Code *code) {
    Budget *budget = host_budget(L);
    int top = lua_gettop(L);
    if (lua_getfield(L, index, "code") == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(L, -1, &length);
        errors_check(L, code_parse(budget, text, length, code));
    }
    lua_getfield(L, index, "all_but");
    if (lua_toboolean(L, -1)) {
        errors_check(L, code_allow_all(budget, code));
    }
    if (lua_getfield(L, index, "amounts") == LUA_TTABLE) {
        for (lua_Integer place = 1; lua_rawgeti(L, -1, place) != LUA_TNIL; place++) {
            errors_check(L, code_list_amount(budget, code, lua_tointeger(L, -1)));
            lua_pop(L, 1);
        }
    }
    lua_settop(L, top);
}

static void push_digit(lua_State *L, const Digit *digit, int uniform_from) {
    static const char *const names[] = {
        [SIZES_ANY] = "any",
        [SIZES_DISTINCT] = "distinct",
        [SIZES_UNEQUAL] = "unequal",
        [SIZES_EQUAL] = "equal",
    };
    lua_newtable(L);
    for (int count = 0; count <= uniform_from; count++) {
        lua_pushstring(L, names[digit_sizes(digit, (size_t)count)]); // nil for SIZES_NONE.
        lua_rawseti(L, -2, count);
    }
}

// Sets the fields `amounts` and `digits`. A run of equal digits shares one table.
static void set_terms(lua_State *L, const Code *code, int uniform_from) {
    lua_newtable(L);
    lua_newtable(L);
    for (size_t index = 0; index < code->terms.count; index++) {
        const Term *term = &code->terms.items[index];
        lua_pushinteger(L, term->amount);
        lua_rawseti(L, -3, (lua_Integer)index + 1);
        if (index > 0 && digit_equals(&term->digit, &term[-1].digit)) {
            lua_rawgeti(L, -1, term[-1].amount);
        } else {
            push_digit(L, &term->digit, uniform_from);
        }
        lua_rawseti(L, -2, term->amount);
    }
    lua_setfield(L, -3, "digits");
    lua_setfield(L, -2, "amounts");
}

void heap_code_push(lua_State *L, const Code *code) {
    CodeSummary summary = code_summarise(code);
    lua_newtable(L);
    set_terms(L, code, summary.uniform_from);
    lua_newtable(L);
    for (size_t index = 0; index < code->tail.count; index++) {
        push_digit(L, &code->tail.items[index], summary.uniform_from);
        lua_rawseti(L, -2, (lua_Integer)index + 1);
    }
    lua_setfield(L, -2, "tail");
    lua_pushinteger(L, summary.uniform_from);
    lua_setfield(L, -2, "uniform_from");
    lua_pushinteger(L, summary.most_heaps);
    lua_setfield(L, -2, "most_heaps");
    lua_pushboolean(L, summary.is_all_but);
    lua_setfield(L, -2, "is_all_but");
}
