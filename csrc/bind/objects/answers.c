// The questions that Lua asks of a position. Those that take `bare` then use the rules alone.
#include "bind/module.h"
#include "bind/objects/asking.h"
#include "bind/objects/move.h"
#include "bind/objects/position.h"
#include "bind/objects/states.h"
#include "solve/best_move.h"
#include "solve/misere_sums.h"
#include "solve/search/tameness.h"

static Answer find_outcome(lua_State *L, Status (*plan)(Search *, Position, Verdict *)) {
    Position position = position_check(L, 1);
    Verdict verdict = {0};
    Search search;
    asking_begin(L, &search, lua_toboolean(L, 2));
    Status status = plan(&search, position, &verdict);
    status = status == STATUS_OK ? plan_require(search.budget, verdict.answer) : status;
    asking_end_about(L, &search, position.sum, status, verdict.answer.grounds);
    return verdict.answer;
}

// core.outcome(position [, bare]) also gives the grounds, as a number.
static int outcome(lua_State *L) {
    Answer answer = find_outcome(L, plan_outcome);
    lua_pushstring(L, outcome_text((Outcome)answer.value));
    lua_pushinteger(L, answer.grounds);
    return 2;
}

// core.loses(position) says whether it is P, which may be easier to find than its outcome.
static int loses(lua_State *L) {
    lua_pushboolean(L, find_outcome(L, plan_losing).value == OUTCOME_P);
    return 1;
}

// Lists the grounds of each component, or -1 for one that plays no part.
static Status list_grounds(Search *search, Position position, Verdict *verdict, IntegerArray *parts,
                           Answer *tameness) {
    size_t lone = 0;
    TRY(plan_outcome(search, position, verdict));
    TRY(sum_find_lone(search->budget, position.sum, &lone));
    for (size_t index = 0; index < position.sum.count; index++) {
        Grounds grounds = 0;
        bool counts = lone == position.sum.count || lone == index;
        if (counts) {
            TRY(plan_grounds_of_part(search, position, verdict, index, &grounds));
        }
        TRY(ARRAY_PUSH(search->budget, *parts, counts ? (int64_t)grounds : -1));
    }
    bool is_tame = verdict->method == METHOD_TAMENESS;
    return is_tame ? misere_tameness(search, position.sum, tameness) : STATUS_OK;
}

// core.account(position) gives the method that finds the outcome, the grounds of each component,
// and whether a tame position is firm.
static int account(lua_State *L) {
    static const char *const METHODS[] = {
        [METHOD_THEORY] = "theory", [METHOD_SEARCH] = "search",     [METHOD_GRAPH] = "graph",
        [METHOD_VALUES] = "values", [METHOD_TAMENESS] = "tameness", [METHOD_QUOTIENT] = "quotient",
    };
    Position position = position_check(L, 1);
    IntegerArray *parts = &call_scratch(L)->words;
    Verdict verdict = {0};
    Answer tameness = ANSWER_UNKNOWN;
    Search search;
    asking_begin(L, &search, false);
    asking_end(L, &search, list_grounds(&search, position, &verdict, parts, &tameness), 0);
    lua_pushstring(L, METHODS[verdict.method]);
    states_push_array(L, (State){parts->items, parts->count});
    lua_pushboolean(L, tameness_is_firm(tameness.value));
    return 3;
}

static const char *const STANDINGS[] = {"searched", "proved", "cited", "assumed", NULL};

// core.pack_grounds(standing, theory_number)
static int pack_grounds(lua_State *L) {
    Standing standing = (Standing)luaL_checkoption(L, 1, NULL, STANDINGS);
    lua_pushinteger(L, grounds_of_theory(standing, (uint64_t)luaL_checkinteger(L, 2)));
    return 1;
}

// core.unpack_grounds(grounds) gives their standing, the theory's own grounds, and whether a search
// lies between the theory and the answer.
static int unpack_grounds(lua_State *L) {
    Grounds grounds = (Grounds)luaL_checkinteger(L, 1);
    lua_pushstring(L, STANDINGS[grounds_standing(grounds)]);
    lua_pushinteger(L, grounds & ~(Grounds)GROUNDS_SEARCH_BIT);
    lua_pushboolean(L, (grounds & GROUNDS_SEARCH_BIT) != 0);
    return 3;
}

// core.grounds_of(f) gives the weakest grounds of all that f asks, and then its first result.
static int grounds_of(lua_State *L) {
    Host *host = host_get(L);
    Grounds outer = host->weakest;
    host->weakest = 0;
    lua_settop(L, 1);
    errors_push_handler(L);
    lua_pushvalue(L, 1);
    Status status = errors_call(L, host, 0, 1);
    Grounds grounds = host->weakest;
    host->weakest = grounds_weaker(outer, grounds);
    if (status != STATUS_OK) {
        errors_throw(L, status);
    }
    lua_pushinteger(L, grounds);
    lua_insert(L, -2);
    return 2;
}

// core.rest_on(grounds), for an answer that Lua has taken from a theory.
static int rest_on(lua_State *L) {
    asking_rest_on(host_get(L), (Grounds)luaL_checkinteger(L, 1));
    return 0;
}

// core.unsigned_grundy(position [, bare]) gives all 64 bits.
static int unsigned_grundy(lua_State *L) {
    Position position = position_check(L, 1);
    Answer value = ANSWER_UNKNOWN;
    Search search;
    asking_begin(L, &search, lua_toboolean(L, 2));
    Status status = plan_value(&search, position, &value);
    asking_end_about(L, &search, position.sum, status, value.grounds);
    lua_pushinteger(L, (lua_Integer)value.value);
    return 1;
}

// core.grundy(position [, bare])
static int grundy(lua_State *L) {
    unsigned_grundy(L);
    if (lua_tointeger(L, -1) < 0) {
        errors_raise_as(L, STATUS_UNSOLVED,
                        "the nim-value is too large: it does not fit the limit of 2^63 - 1");
    }
    return 1;
}

// core.is_infinite(position) says whether its nim-value in normal play is known not to be finite.
static int is_infinite(lua_State *L) {
    Sum sum = position_check(L, 1).sum;
    Total total = {0};
    Search search;
    asking_begin(L, &search, false);
    Status status = sum_is_loopy(sum) ? total_of_sum(&search, sum, &total) : STATUS_OK;
    asking_end(L, &search, status, total.grounds);
    lua_pushboolean(L, total.unvalued > 0 && !total.is_undecided);
    return 1;
}

// core.winning_move(position [, bare])
static int winning_move(lua_State *L) {
    Position position = position_check(L, 1);
    SumBuffer *result = call_scratch(L);
    Choice choice = choice_of(position);
    Search search;
    asking_begin(L, &search, lua_toboolean(L, 2));
    Status status = choice_make(&search, &choice);
    *result = choice.result; // The frame frees it.
    winning_free(search.budget, &choice.cursor);
    asking_end_about(L, &search, position.sum, status, choice.cursor.grounds);
    move_push(L, 1, choice.index, sum_buffer_view(result));
    return 1;
}

static int is_over(lua_State *L) {
    bool over = false;
    errors_check(L, sum_is_over(host_budget(L), position_check(L, 1).sum, &over));
    lua_pushboolean(L, over);
    return 1;
}

static int remoteness(lua_State *L) {
    Position position = position_check(L, 1);
    Answer code = ANSWER_UNKNOWN;
    Search search;
    asking_begin(L, &search, false);
    Status status = plan_remoteness(&search, position, &code);
    asking_end_about(L, &search, position.sum, status, code.grounds);
    if (remoteness_outcome(code.value) == OUTCOME_D) {
        lua_pushnil(L);
    } else {
        lua_pushinteger(L, (lua_Integer)remoteness_moves(code.value));
    }
    return 1;
}

// core.genus(position) gives the misère values, and whether the position is tame.
static int genus(lua_State *L) {
    Sum sum = position_check(L, 1).sum;
    IntegerArray *values = &call_scratch(L)->words;
    Answer tameness = ANSWER_UNKNOWN;
    Search search;
    asking_begin(L, &search, false);
    Status status = plan_genus(&search, sum, values, &tameness);
    asking_end_about(L, &search, sum, status, tameness.grounds);
    states_push_array(L, (State){values->items, values->count});
    lua_pushboolean(L, tameness.value != TAMENESS_WILD);
    return 2;
}

void answers_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"pack_grounds", pack_grounds},
        {"unpack_grounds", unpack_grounds},
        {NULL, NULL},
    };
    static const luaL_Reg framed[] = {
        {"outcome", outcome},
        {"loses", loses},
        {"grounds_of", grounds_of},
        {"rest_on", rest_on},
        {"account", account},
        {"grundy", grundy},
        {"unsigned_grundy", unsigned_grundy},
        {"is_infinite", is_infinite},
        {"winning_move", winning_move},
        {"is_over", is_over},
        {"remoteness", remoteness},
        {"genus", genus},
        {NULL, NULL},
    };
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
