// Equality and keys of positions.
#include <string.h>

#include "bind/host/call.h"
#include "bind/module.h"
#include "bind/objects/position.h"
#include "game/canonical.h"

static Status compare_sums(Budget *budget, Sum left, Sum right, bool *is_equal) {
    Canonical left_form = {0};
    Canonical right_form = {0};
    Status status = canonical_make(budget, left, &left_form);
    if (status == STATUS_OK) {
        status = canonical_make(budget, right, &right_form);
    }
    *is_equal = status == STATUS_OK && canonical_equal(&left_form, &right_form);
    ARRAY_FREE(budget, left_form);
    ARRAY_FREE(budget, right_form);
    return status;
}

static int equal(lua_State *L) {
    bool is_equal = false;
    if (position_test(L, 1) != NULL && position_test(L, 2) != NULL) {
        Position left = position_check(L, 1);
        Position right = position_check(L, 2);
        if (left.misere == right.misere) {
            errors_check(L, compare_sums(host_budget(L), left.sum, right.sum, &is_equal));
        }
    }
    lua_pushboolean(L, is_equal);
    return 1;
}

static Status sort_into(Budget *budget, Sum sum, SumBuffer *sorted) {
    Canonical canonical = {0};
    Status status = canonical_make(budget, sum, &canonical);
    for (size_t index = 0; index < canonical.count && status == STATUS_OK; index++) {
        Member member = canonical.items[index];
        status = sum_buffer_add(budget, sorted, member.game, member.state);
    }
    ARRAY_FREE(budget, canonical);
    return status;
}

// Ends with `separator`, so that no two lists of numbers give the same text.
static void add_number(luaL_Buffer *key, int64_t number, char separator) {
    uint64_t digits = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    char text[24];
    char *start = text + sizeof text;
    *--start = separator;
    do {
        *--start = (char)('0' + digits % 10);
        digits /= 10;
    } while (digits > 0);
    if (number < 0) {
        *--start = '-';
    }
    luaL_addlstring(key, start, (size_t)(text + sizeof text - start));
}

static int push_key(lua_State *L, Sum sum, bool misere) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    luaL_addchar(&text, misere ? 'm' : 'n');
    for (size_t index = 0; index < sum.count; index++) {
        const Game *game = sum.parts[index].game;
        if (index == 0 || game != sum.parts[index - 1].game) {
            add_number(&text, (int64_t)strlen(game->identity), ':');
            luaL_addstring(&text, game->identity);
        }
        State state = sum_state(sum, index);
        for (size_t at = 0; at < state.length; at++) {
            add_number(&text, state.words[at], ',');
        }
        luaL_addchar(&text, ';');
    }
    luaL_pushresult(&text);
    return 1;
}

static int key(lua_State *L) {
    Position position = position_check(L, 1);
    errors_check(L, sort_into(host_budget(L), position.sum, call_scratch(L)));
    return push_key(L, sum_buffer_view(call_scratch(L)), position.misere);
}

// Tells apart the orders of components, which players can see.
static int ordered_key(lua_State *L) {
    Position position = position_check(L, 1);
    return push_key(L, position.sum, position.misere);
}

void compare_open(lua_State *L) {
    static const luaL_Reg framed[] = {
        {"equal", equal},
        {"key", key},
        {"ordered_key", ordered_key},
        {NULL, NULL},
    };
    call_register(L, framed);
}
