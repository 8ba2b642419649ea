// Rules that are Lua functions. Once they have been compiled, their programs run in their place.
#include <math.h>
#include <string.h>

#include "bind/host/arguments.h"
#include "bind/module.h"
#include "bind/rules/callback.h"
#include "bind/rules/compiler.h"
#include "bind/rules/prover.h"
#include "game/compiled_run.h"
#include "game/pairs.h"

#define SECONDS_BEFORE_COMPILING 0.002
#define SHARE_OF_TIME_LEFT 0.125

enum {
    TIMED_CALL = 7, // One in so many, since the clock is slow.
    // Where an allowance of work ends must not depend on the clock, so under one these count.
    METERED_CALLS = 256,
};

// The userdata is a bare Rules, and its user values are the functions.
static int slot_of(Role role) {
    return (int)role + 1;
}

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

// Compiling takes a millisecond or so, which a small question should not have to pay.
static Status run_in_lua(Budget *budget, Game *game, Role role, State state, MoveList *list,
                         Answer *answer) {
    static const ResultReader READERS[] = {
        [ROLE_RULE] = read_return,
        [ROLE_SIMPLIFY] = callback_read_flag,
        [ROLE_RESULT] = read_outcome,
        [ROLE_HORIZON] = callback_read_flag,
    };
    Callback call = {game->rules, slot_of(role), READERS[role], game, state, .list = list};
    Learnt *learnt = &game->learnt;
    bool is_due = compiled_is_due(budget, game, state.length);
    learnt->host_calls += is_due ? 1 : 0;
    if (is_due && budget->is_metered && learnt->host_calls >= METERED_CALLS) {
        TRY(compiled_ensure(budget, game, state.length, HUGE_VAL));
    }
    if (!is_due || budget->is_metered || learnt->host_calls % TIMED_CALL != 1) {
        return callback_run(budget, &call, answer);
    }
    double started = budget_clock();
    TRY(callback_run(budget, &call, answer));
    learnt->host_seconds += (budget_clock() - started) * (learnt->host_calls > 1 ? TIMED_CALL : 1);
    if (learnt->host_seconds < SECONDS_BEFORE_COMPILING + 2 * learnt->seconds_tried) {
        return STATUS_OK;
    }
    learnt->seconds_tried = learnt->host_seconds; // An attempt that a budget ends counts too.
    double spare = SHARE_OF_TIME_LEFT * (((Host *)budget)->deadline.time - budget_clock());
    return compiled_ensure(budget, game, state.length, fmin(learnt->host_seconds, fmax(spare, 0)));
}

static Status name_moves(Budget *budget, Game *game, Role role, State state, MoveList *list) {
    bool has_run = false;
    if (!list->has_repeats) {
        TRY(compiled_name_moves(budget, game, role, state, list, &has_run));
    }
    if (has_run) {
        return STATUS_OK;
    }
    Answer answer = ANSWER_UNKNOWN;
    TRY(run_in_lua(budget, game, role, state, list, &answer));
    list->grounds = grounds_weaker(list->grounds, answer.grounds);
    return STATUS_OK;
}

static Status ask(Budget *budget, Game *game, Role role, State state, Answer *answer) {
    bool has_run = false;
    TRY(compiled_answer(budget, game, role, state, answer, &has_run));
    return has_run ? STATUS_OK : run_in_lua(budget, game, role, state, NULL, answer);
}

static Status list_moves(Budget *budget, Game *game, State state, MoveList *list) {
    return name_moves(budget, game, ROLE_RULE, state, list);
}

static Status list_turns(Budget *budget, Game *game, State head, MoveList *list) {
    size_t first_group = list->groups.count;
    list->turns_coins = true;
    Status status = list_moves(budget, game, head, list);
    list->turns_coins = false;
    TRY(status);
    return pairs_check_moves(budget, game, head, list, first_group);
}

static Status simplify(Budget *budget, Game *game, State state, MoveList *list) {
    return name_moves(budget, game, ROLE_SIMPLIFY, state, list);
}

static Status split_graph(Budget *budget, Game *game, State state, MoveList *list) {
    return graph_parts_name(budget, &((Host *)budget)->solver.graph_parts, game, state, list);
}

static Status ask_result(Budget *budget, Game *game, State state, Answer *outcome) {
    return ask(budget, game, ROLE_RESULT, state, outcome);
}

static Status ask_horizon(Budget *budget, Game *game, State state, Answer *is_there) {
    return ask(budget, game, ROLE_HORIZON, state, is_there);
}

// core.lua_rules(fields): `fields` has the functions and the flags below.
static int new_rules(lua_State *L) {
    static const char *const SHAPES[] = {"heap", "tuple", "string", "graph", NULL};
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_getfield(L, 1, "shape");
    Shape shape = (Shape)luaL_checkoption(L, -1, NULL, SHAPES);
    Rules *rules = lua_newuserdatauv(L, sizeof *rules, slot_of(ROLE_HORIZON));
    callback_keep(L, "rule", slot_of(ROLE_RULE));
    *rules = (Rules){
        .compile = shape >= SHAPE_STRING ? NULL : compiler_compile,
        .recognise = arguments_flag(L, 1, "may_be_code") ? compiler_recognise : NULL,
        .prove = arguments_flag(L, 1, "may_have_theorem") ? prover_prove : NULL,
        .shape = shape,
        .unordered = arguments_flag(L, 1, "unordered"),
        .tests_order = arguments_flag(L, 1, "tests_order"),
        .loopy = arguments_flag(L, 1, "loopy"),
        .summable = arguments_flag(L, 1, "summable"),
        .has_misere = arguments_flag(L, 1, "misere"),
        .cancels_pairs = arguments_flag(L, 1, "cancels_pairs"),
    };
    rules->list_moves = rules->cancels_pairs && shape == SHAPE_HEAP ? list_turns : list_moves;
    rules->simplify = callback_keep(L, "simplify", slot_of(ROLE_SIMPLIFY)) ? simplify : NULL;
    rules->simplify = arguments_flag(L, 1, "splits_graphs") ? split_graph : rules->simplify;
    rules->result = callback_keep(L, "result", slot_of(ROLE_RESULT)) ? ask_result : NULL;
    rules->horizon = callback_keep(L, "horizon", slot_of(ROLE_HORIZON)) ? ask_horizon : NULL;
    host_register_object(L, host_get(L));
    return 1;
}

void lua_rules_open(lua_State *L) {
    lua_pushcfunction(L, new_rules);
    lua_setfield(L, -2, "lua_rules");
}
