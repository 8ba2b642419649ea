#include "bind/rules/clauses.h"

#include <string.h>

#include "bind/host/arguments.h"
#include "bind/host/errors.h"
#include "bind/objects/states.h"
#include "bind/rules/to.h"
#include "game/blame.h"

enum {
    STACK_SLOTS = 4,
    WORK_PER_CALL = 100,
    WORK_PER_WORD = 40,
};

// Each reader takes the function's result from the top of the stack.
typedef Answer (*Reader)(lua_State *L, const Rules *rules, const char *name);

static Answer read_nothing(lua_State *L, const Rules *rules, const char *name) {
    (void)L, (void)rules, (void)name;
    return ANSWER(0);
}

static Answer read_refusal(lua_State *L, const Rules *rules, const char *name) {
    (void)rules, (void)name;
    return lua_isboolean(L, -1) && !lua_toboolean(L, -1) ? ANSWER_UNKNOWN : ANSWER(0);
}

static Answer read_flag(lua_State *L, const Rules *rules, const char *name) {
    (void)rules, (void)name;
    return ANSWER(lua_toboolean(L, -1));
}

static Answer read_value(lua_State *L, const Rules *rules, const char *name) {
    if (!lua_toboolean(L, -1)) {
        return ANSWER_UNKNOWN;
    }
    if (lua_isinteger(L, -1) && (rules->has_unsigned_values || lua_tointeger(L, -1) >= 0)) {
        return ANSWER(lua_tointeger(L, -1));
    }
    const char *what = lua_pushfstring(L, "the result of %s", name);
    return ANSWER(arguments_natural(L, lua_gettop(L) - 1, what));
}

static Answer read_losing(lua_State *L, const Rules *rules, const char *name) {
    (void)rules;
    if (lua_isnil(L, -1)) {
        return ANSWER_UNKNOWN;
    }
    if (!lua_isboolean(L, -1)) {
        errors_raise(L, "%s must return true, false or nil, got a %s", name, luaL_typename(L, -1));
    }
    return ANSWER(lua_toboolean(L, -1) ? OUTCOME_P : OUTCOME_N);
}

static Answer read_outcome(lua_State *L, const Rules *rules, const char *name) {
    (void)rules;
    const char *text = luaL_tolstring(L, -1, NULL);
    for (int outcome = OUTCOME_P; outcome <= OUTCOME_D; outcome++) {
        if (strcmp(text, outcome_text((Outcome)outcome)) == 0) {
            return ANSWER(outcome);
        }
    }
    errors_raise(L, "%s must return \"N\", \"P\" or \"D\", got %s", name, text);
}

static const struct {
    const char *name;
    Reader read;
} CLAUSES[CLAUSE_COUNT] = {
    [CLAUSE_MOVES] = {"rule", read_nothing},
    [CLAUSE_SIMPLIFY] = {"simplify", read_nothing},
    [CLAUSE_REACH] = {"theory.reach", read_refusal},
    [CLAUSE_MISERE_REACH] = {"theory.misere.reach", read_refusal},
    [CLAUSE_QUOTIENT_REACH] = {"quotient.reach", read_refusal},
    [CLAUSE_GRUNDY] = {"theory.grundy", read_value},
    [CLAUSE_MISERE_GRUNDY] = {"theory.misere.grundy", read_value},
    [CLAUSE_LOSING] = {"theory.losing", read_losing},
    [CLAUSE_MISERE_LOSING] = {"theory.misere.losing", read_losing},
    [CLAUSE_QUOTIENT_LOSING] = {"quotient.losing", read_losing},
    [CLAUSE_RESULT] = {"result", read_outcome},
    [CLAUSE_FICKLE] = {"theory.misere.fickle", read_flag},
    [CLAUSE_HORIZON] = {"horizon", read_flag},
};

const char *clauses_name(Clause clause) {
    return CLAUSES[clause].name;
}

static bool takes_heaps(Clause clause) {
    return clause == CLAUSE_QUOTIENT_REACH || clause == CLAUSE_QUOTIENT_LOSING;
}

typedef struct {
    const Rules *rules;
    const Query *query;
    int to; // The number of the `to` in the pool, or 0.
    Answer answer;
} Consultation;

// Runs protected, since even pushing the arguments can fail.
static int run_clause(lua_State *L) {
    Consultation *consultation = lua_touserdata(L, 1);
    const Rules *rules = consultation->rules;
    const Query *query = consultation->query;
    lua_rawgeti(L, LUA_REGISTRYINDEX, rules->runtime->tos);
    rules_push(L, &rules->game);
    lua_getiuservalue(L, 3, (int)query->clause + 1);
    int arguments = 0;
    if (consultation->to != 0) {
        lua_rawgeti(L, 2, consultation->to);
        arguments++;
    }
    if (query->clause == CLAUSE_REACH || query->clause == CLAUSE_MISERE_REACH) {
        lua_pushinteger(L, (lua_Integer)query->argument);
        arguments++;
    }
    if (takes_heaps(query->clause)) {
        states_push_array(L, query->state);
        lua_pushinteger(L, (lua_Integer)query->argument + 1);
        arguments += 2;
    } else {
        arguments += states_push_arguments(L, &rules->game, query->state);
    }
    lua_call(L, arguments, 1);
    consultation->answer = CLAUSES[query->clause].read(L, rules, CLAUSES[query->clause].name);
    return 0;
}

static Status run_protected(Consultation *consultation) {
    Host *host = consultation->rules->runtime->host;
    lua_State *L = host->thread;
    if (!lua_checkstack(L, STACK_SLOTS)) {
        return BUDGET_FAIL(&host->budget, STATUS_MEMORY, "not enough memory for Lua's stack");
    }
    host->budget.work_left -=
        WORK_PER_CALL + WORK_PER_WORD * (int64_t)consultation->query->state.length;
    lua_pushcfunction(L, run_clause);
    lua_pushlightuserdata(L, consultation);
    return errors_protected_call(L, &host->budget, 1, 0);
}

static Status run_with_to(Rules *rules, Consultation *consultation, MoveList *list) {
    Runtime *runtime = rules->runtime;
    do {
        runtime->next_collector = (runtime->next_collector + 1) % TO_POOL_SIZE;
    } while (runtime->collectors[runtime->next_collector]->rules != NULL);
    Collector *collector = runtime->collectors[runtime->next_collector];
    consultation->to = (int)runtime->next_collector + 1;
    *collector = (Collector){rules, consultation->query, list, STATUS_OK};
    Status status = run_protected(consultation);
    collector->rules = NULL;
    Budget *budget = &runtime->host->budget;
    if (collector->failure != STATUS_OK) {
        // A rule that caught the error has lost a move, so its list cannot be used.
        if (status == STATUS_OK) {
            budget_explain(budget, "not enough memory for the moves of a rule");
        }
        return collector->failure;
    }
    if (move_list_is_cut(list) &&
        (status == STATUS_OK || strstr(budget->message, "interrupted!") == NULL)) {
        consultation->answer = ANSWER(0);
        return STATUS_OK;
    }
    return status;
}

Status clauses_consult(Game *game, const Query *query, MoveList *list, Answer *answer) {
    Rules *rules = (Rules *)game;
    if (query->argument > INT64_MAX && !rules->has_unsigned_values) {
        *answer = ANSWER(0); // It would see a negative value, and has no move to so large a one.
        return STATUS_OK;
    }
    Consultation consultation = {rules, query, 0, ANSWER_UNKNOWN};
    Status status =
        list == NULL ? run_protected(&consultation) : run_with_to(rules, &consultation, list);
    if (status != STATUS_OK && !takes_heaps(query->clause)) {
        blame_state(&rules->runtime->host->budget, game, query->state);
    }
    *answer = consultation.answer;
    return status;
}
