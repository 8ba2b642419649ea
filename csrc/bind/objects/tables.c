// The questions that Lua asks of a whole game: its table of values, its period, and how to count.
#include "bind/host/arguments.h"
#include "bind/module.h"
#include "bind/objects/asking.h"
#include "bind/objects/game_object.h"
#include "bind/objects/values.h"

// How many numbers there are from 0 to the argument.
static uint64_t check_count(lua_State *L, int index) {
    return (uint64_t)arguments_natural(L, index, "the size") + 1;
}

// core.tabulate(game, misere, last, last_column [, checkpoint]) gives a view of values, row by row.
static int tabulate(lua_State *L) {
    Table table = {game_object_check(L, 1), lua_toboolean(L, 2), check_count(L, 3),
                   check_count(L, 4), luaL_optstring(L, 5, NULL)};
    ValuesView *view = values_push(L);
    Grounds grounds = 0;
    Search search;
    asking_begin(L, &search, false);
    Status status = plan_table(&search, table, &view->sequence, &grounds);
    if (status != STATUS_OK) {
        sequence_release(search.budget, view->sequence);
        view->sequence = NULL;
    }
    asking_end(L, &search, status, grounds);
    view->count = (size_t)(table.rows * table.columns);
    return 1;
}

// core.period(game, misere, of_values [, last [, checkpoint]]) gives nothing if no theory speaks of
// the period. Else it gives that theory's grounds, and then the period as values_push_proof does.
static int find_period(lua_State *L) {
    Game *game = game_object_check(L, 1);
    uint64_t count = lua_isnoneornil(L, 4) ? 0 : check_count(L, 4);
    Extent extent = {count < SIZE_MAX ? (size_t)count : SIZE_MAX, luaL_optstring(L, 5, NULL)};
    Proof proof = {0};
    Search search;
    asking_begin(L, &search, false);
    Theory *theory = plan_period(&search, game, lua_toboolean(L, 2), lua_toboolean(L, 3));
    if (theory == NULL) {
        asking_end(L, &search, STATUS_OK, 0);
        return 0;
    }
    asking_end(L, &search, theory->period(search.budget, theory, extent, &proof), theory->grounds);
    lua_pushinteger(L, theory->grounds);
    return 1 + values_push_proof(L, &proof);
}

// core.count_method(game, misere)
static int count_method(lua_State *L) {
    static const char *const METHODS[] = {
        [COUNT_BY_POSITIONS] = "positions",
        [COUNT_BY_HEAPS] = "heaps",
        [COUNT_BY_TABLE] = "table",
    };
    const Game *game = game_object_check(L, 1);
    Search search;
    asking_begin(L, &search, false);
    CountMethod method = plan_count(&search, game, lua_toboolean(L, 2));
    asking_end(L, &search, STATUS_OK, 0);
    lua_pushstring(L, METHODS[method]);
    return 1;
}

void tables_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"tabulate", tabulate},
        {"period", find_period},
        {"count_method", count_method},
        {NULL, NULL},
    };
    call_register(L, functions);
}
