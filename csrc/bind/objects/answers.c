#include "bind/objects/answers.h"

#include <string.h>

#include "bind/host/arguments.h"
#include "bind/host/errors.h"
#include "bind/objects/game_object.h"
#include "bind/objects/move.h"
#include "bind/objects/position.h"
#include "bind/objects/states.h"
#include "bind/objects/values.h"
#include "position/best_move.h"
#include "position/table.h"
#include "solve/search/genus.h"
#include "solve/search/tameness.h"

static Verdict solve_outcome(lua_State *L, bool bare) {
    Position position = position_check(L, 1);
    Verdict verdict = {0};
    Search search;
    runtime_begin_search(L, &search, bare);
    runtime_end_search(L, &search, verdict_outcome(&search, position, &verdict));
    call_check(L, verdict_require(search.budget, verdict.outcome));
    return verdict;
}

static int outcome(lua_State *L) {
    lua_pushstring(L, outcome_text((Outcome)solve_outcome(L, false).outcome.value));
    return 1;
}

static int bare_outcome(lua_State *L) {
    lua_pushstring(L, outcome_text((Outcome)solve_outcome(L, true).outcome.value));
    return 1;
}

static int basis(lua_State *L) {
    static const char *const NAMES[] = {
        [BASIS_SEARCH] = "search",     [BASIS_THEORY] = "theory",     [BASIS_VALUES] = "values",
        [BASIS_TAMENESS] = "tameness", [BASIS_QUOTIENT] = "quotient",
    };
    lua_pushstring(L, NAMES[solve_outcome(L, false).basis]);
    return 1;
}

static uint64_t solve_value(lua_State *L, bool bare) {
    Position position = position_check(L, 1);
    uint64_t value = 0;
    Search search;
    runtime_begin_search(L, &search, bare);
    runtime_end_search(L, &search, verdict_value(&search, position, &value));
    return value;
}

static int push_value(lua_State *L, uint64_t value) {
    if (value > INT64_MAX) {
        errors_raise(L, "the nim-value is too large: it does not fit the limit of 2^63 - 1");
    }
    lua_pushinteger(L, (lua_Integer)value);
    return 1;
}

static int grundy(lua_State *L) {
    return push_value(L, solve_value(L, false));
}

static int bare_grundy(lua_State *L) {
    return push_value(L, solve_value(L, true));
}

// Gives all 64 bits, or nil where the solver itself refuses. Other failures are raised.
static int try_grundy(lua_State *L) {
    Position position = position_check(L, 1);
    uint64_t value = 0;
    Search search;
    runtime_begin_search(L, &search, false);
    Status status = verdict_value(&search, position, &value);
    bool is_refused = status == STATUS_REFUSED ||
                      (status == STATUS_MEMORY && strstr(search.budget->message, "budget") != NULL);
    runtime_end_search(L, &search, is_refused ? STATUS_OK : status);
    lua_pushinteger(L, (lua_Integer)value);
    return is_refused ? 0 : 1;
}

static int push_best_move(lua_State *L, bool bare) {
    Position position = position_check(L, 1);
    SumBuffer *result = call_scratch(L);
    size_t index = 0;
    Search search;
    runtime_begin_search(L, &search, bare);
    runtime_end_search(L, &search, best_move(&search, position, &index, result));
    move_push(L, 1, index, sum_buffer_view(result));
    return 1;
}

static int winning_move(lua_State *L) {
    return push_best_move(L, false);
}

static int bare_winning_move(lua_State *L) {
    return push_best_move(L, true);
}

static int is_over(lua_State *L) {
    bool over = false;
    call_check(L, sum_is_over(call_budget(L), position_check(L, 1).sum, &over));
    lua_pushboolean(L, over);
    return 1;
}

static int remoteness(lua_State *L) {
    Position position = position_check(L, 1);
    uint64_t code = 0;
    Search search;
    runtime_begin_search(L, &search, false);
    runtime_end_search(L, &search, verdict_remoteness(&search, position, &code));
    if (remoteness_outcome(code) == OUTCOME_D) {
        lua_pushnil(L);
    } else {
        lua_pushinteger(L, (lua_Integer)remoteness_moves(code));
    }
    return 1;
}

// core.genus(position) gives the misère values, and whether the position is tame.
static int genus(lua_State *L) {
    Sum sum = position_check(L, 1).sum;
    if (sum_is_loopy(sum)) {
        errors_raise(L, "a position of a loopy game has no genus");
    }
    IntegerArray *values = &call_scratch(L)->words;
    Answer tameness = ANSWER_UNKNOWN;
    Search search;
    runtime_begin_search(L, &search, false);
    runtime_end_search(L, &search, genus_of_sum(&search, sum, values, &tameness));
    call_check(L, verdict_require(search.budget, tameness));
    states_push_array(L, (State){values->items, values->count});
    lua_pushboolean(L, tameness.value != TAMENESS_WILD);
    return 2;
}

// core.tabulate(rules, misere, last [, last_column]) gives a view of values, a grid row by row.
static int tabulate(lua_State *L) {
    Table table = {.game = &rules_check(L, 1)->game, .misere = lua_toboolean(L, 2), .columns = 1};
    table.rows = (uint64_t)arguments_natural(L, 3, "the size") + 1;
    if (table.game->shape != SHAPE_HEAP) {
        table.columns = (uint64_t)arguments_natural(L, 4, "the size") + 1;
    }
    ValuesView *view = values_push(L);
    call_check(L, sequence_new(call_budget(L), &view->sequence));
    Search search;
    runtime_begin_search(L, &search, false);
    Status status = table_fill(&search, table, view->sequence);
    if (status != STATUS_OK) {
        sequence_release(search.budget, view->sequence);
        view->sequence = NULL;
    }
    runtime_end_search(L, &search, status);
    view->count = (size_t)(table.rows * table.columns);
    return 1;
}

void answers_open(lua_State *L) {
    static const luaL_Reg framed[] = {
        {"outcome", outcome},
        {"bare_outcome", bare_outcome},
        {"basis", basis},
        {"grundy", grundy},
        {"bare_grundy", bare_grundy},
        {"try_grundy", try_grundy},
        {"winning_move", winning_move},
        {"bare_winning_move", bare_winning_move},
        {"is_over", is_over},
        {"remoteness", remoteness},
        {"genus", genus},
        {"tabulate", tabulate},
        {NULL, NULL},
    };
    call_register(L, framed);
}
