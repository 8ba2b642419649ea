// Rules that are Lua functions.
#include <string.h>

#include "bind/host/arguments.h"
#include "bind/module.h"
#include "bind/rules/callback.h"

// The user values of the userdata, which is a bare Rules.
enum {
    SLOT_RULE = 1,
    SLOT_SIMPLIFY,
    SLOT_RESULT,
    SLOT_HORIZON,
};

// A rule that returns its moves would otherwise seem to have none.
static Answer read_return(lua_State *L, const Callback *call) {
    if (lua_istable(L, -1) && !callback_named_moves(call)) {
        lua_pushnil(L);
        if (lua_next(L, -2) != 0) {
            errors_raise(L, "the rule returned a table and named no move; call `to` once for each "
                            "move, as in to(n - 1)");
        }
    }
    return ANSWER(0);
}

static Answer read_outcome(lua_State *L, const Callback *call) {
    (void)call;
    const char *text = luaL_tolstring(L, -1, NULL);
    for (int outcome = OUTCOME_P; outcome <= OUTCOME_D; outcome++) {
        if (strcmp(text, outcome_text((Outcome)outcome)) == 0) {
            return ANSWER(outcome);
        }
    }
    errors_raise(L, "result must return \"N\", \"P\" or \"D\", got %s", text);
}

static Callback callback_of(Game *game, State state, int slot, ResultReader read) {
    return (Callback){
        .owner = game->rules, .slot = slot, .read = read, .game = game, .state = state};
}

static Status name_moves(Budget *budget, Callback call, MoveList *list) {
    Answer answer = ANSWER_UNKNOWN;
    call.list = list;
    TRY(callback_run(budget, &call, &answer));
    list->grounds = grounds_weaker(list->grounds, answer.grounds);
    return STATUS_OK;
}

static Status list_moves(Budget *budget, Game *game, State state, MoveList *list) {
    return name_moves(budget, callback_of(game, state, SLOT_RULE, read_return), list);
}

static Status simplify(Budget *budget, Game *game, State state, MoveList *list) {
    return name_moves(budget, callback_of(game, state, SLOT_SIMPLIFY, callback_read_flag), list);
}

static Status ask_result(Budget *budget, Game *game, State state, Answer *outcome) {
    Callback call = callback_of(game, state, SLOT_RESULT, read_outcome);
    return callback_run(budget, &call, outcome);
}

static Status ask_horizon(Budget *budget, Game *game, State state, Answer *is_there) {
    Callback call = callback_of(game, state, SLOT_HORIZON, callback_read_flag);
    return callback_run(budget, &call, is_there);
}

// core.lua_rules(fields): `fields` has the functions and the flags below.
static int new_rules(lua_State *L) {
    static const char *const SHAPES[] = {"heap", "tuple", "string", NULL};
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_getfield(L, 1, "shape");
    Shape shape = (Shape)luaL_checkoption(L, -1, NULL, SHAPES);
    Rules *rules = lua_newuserdatauv(L, sizeof *rules, SLOT_HORIZON);
    callback_keep(L, "rule", SLOT_RULE);
    *rules = (Rules){
        .list_moves = list_moves,
        .shape = shape,
        .unordered = arguments_flag(L, 1, "unordered"),
        .tests_order = arguments_flag(L, 1, "tests_order"),
        .loopy = arguments_flag(L, 1, "loopy"),
        .summable = arguments_flag(L, 1, "summable"),
        .has_misere = arguments_flag(L, 1, "misere"),
        .cancels_pairs = shape == SHAPE_HEAP && arguments_flag(L, 1, "cancels_pairs"),
    };
    rules->simplify = callback_keep(L, "simplify", SLOT_SIMPLIFY) ? simplify : NULL;
    rules->result = callback_keep(L, "result", SLOT_RESULT) ? ask_result : NULL;
    rules->horizon = callback_keep(L, "horizon", SLOT_HORIZON) ? ask_horizon : NULL;
    host_register_object(L, host_get(L));
    return 1;
}

void lua_rules_open(lua_State *L) {
    lua_pushcfunction(L, new_rules);
    lua_setfield(L, -2, "lua_rules");
}
