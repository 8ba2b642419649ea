// A theory that is Lua functions: a ready game's, a user's own, or one that is assumed.
#include "bind/host/arguments.h"
#include "bind/module.h"
#include "bind/rules/callback.h"

typedef struct {
    Theory theory;
    Period stated; // With a period of 0, it states none.
    bool has_unsigned_values;
} LuaTheory;

// Its user values.
enum {
    SLOT_GRUNDY = 1,
    SLOT_LOSING,
    SLOT_FICKLE,
    SLOT_REACH,
};

static const char *prefix_of(const Callback *call) {
    return ((const Theory *)call->owner)->is_misere ? "theory.misere" : "theory";
}

static Answer read_value(lua_State *L, const Callback *call) {
    const LuaTheory *own = call->owner;
    if (!lua_toboolean(L, -1)) {
        return ANSWER_UNKNOWN;
    }
    if (lua_isinteger(L, -1) && (own->has_unsigned_values || lua_tointeger(L, -1) >= 0)) {
        return ANSWER(lua_tointeger(L, -1));
    }
    const char *what = lua_pushfstring(L, "the result of %s.grundy", prefix_of(call));
    return ANSWER(arguments_natural(L, lua_gettop(L) - 1, what));
}

static Answer read_losing(lua_State *L, const Callback *call) {
    if (lua_isnil(L, -1)) {
        return ANSWER_UNKNOWN;
    }
    if (!lua_isboolean(L, -1)) {
        errors_raise(L, "%s.losing must return true, false or nil, got a %s", prefix_of(call),
                     luaL_typename(L, -1));
    }
    return ANSWER(lua_toboolean(L, -1) ? OUTCOME_P : OUTCOME_N);
}

static Answer read_refusal(lua_State *L, const Callback *call) {
    (void)call;
    return lua_isboolean(L, -1) && !lua_toboolean(L, -1) ? ANSWER_UNKNOWN : ANSWER(0);
}

static Status ask_value(Budget *budget, Theory *theory, Game *game, State state, Answer *answer) {
    Callback call = {theory, SLOT_GRUNDY, read_value, game, state, .list = NULL};
    return callback_run(budget, &call, answer);
}

static Status ask_losing(Budget *budget, Theory *theory, Game *game, State state, Answer *answer) {
    Callback call = {theory, SLOT_LOSING, read_losing, game, state, .list = NULL};
    return callback_run(budget, &call, answer);
}

static Status ask_fickle(Budget *budget, Theory *theory, Game *game, State state, Answer *answer) {
    Callback call = {theory, SLOT_FICKLE, callback_read_flag, game, state, .list = NULL};
    return callback_run(budget, &call, answer);
}

static Status reach(Budget *budget, Theory *theory, Game *game, Goal goal, MoveList *list,
                    bool *applies) {
    Answer answer = ANSWER(0);
    // It would see a larger value as negative, and has no move to one.
    if (goal.value <= INT64_MAX || ((const LuaTheory *)theory)->has_unsigned_values) {
        Callback call = {theory,     SLOT_REACH, read_refusal,        game,
                         goal.state, list,       .value = &goal.value};
        TRY(callback_run(budget, &call, &answer));
    }
    *applies = answer.known;
    return STATUS_OK;
}

static Status state_period(Budget *budget, Theory *theory, Extent extent, Proof *proof) {
    (void)budget, (void)extent;
    *proof = (Proof){.period = ((const LuaTheory *)theory)->stated};
    return STATUS_OK;
}

static lua_Integer read_number(lua_State *L, const char *name) {
    lua_getfield(L, 1, name);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

// core.lua_theory(fields, grounds): `fields` has the functions, the numbers and the flags below.
static int new_theory(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    Grounds grounds = (Grounds)luaL_checkinteger(L, 2);
    LuaTheory *own = lua_newuserdatauv(L, sizeof *own, SLOT_REACH);
    *own = (LuaTheory){
        .theory.grounds = grounds,
        .theory.is_misere = arguments_flag(L, 1, "is_misere"),
        .theory.period_is_of_outcomes = arguments_flag(L, 1, "period_is_of_outcomes"),
        .theory.is_theorem = arguments_flag(L, 1, "is_theorem"),
        .theory.small_entry = read_number(L, "small_entry"),
        .stated.preperiod = (size_t)read_number(L, "preperiod"),
        .stated.period = (size_t)read_number(L, "period"),
        .stated.saltus = (uint64_t)read_number(L, "saltus"),
        .has_unsigned_values = arguments_flag(L, 1, "unsigned"),
    };
    own->theory.value = callback_keep(L, "grundy", SLOT_GRUNDY) ? ask_value : NULL;
    own->theory.losing = callback_keep(L, "losing", SLOT_LOSING) ? ask_losing : NULL;
    own->theory.fickle = callback_keep(L, "fickle", SLOT_FICKLE) ? ask_fickle : NULL;
    own->theory.reach = callback_keep(L, "reach", SLOT_REACH) ? reach : NULL;
    own->theory.period = own->stated.period > 0 ? state_period : NULL;
    host_register_object(L, host_get(L));
    return 1;
}

void lua_theory_open(lua_State *L) {
    lua_pushcfunction(L, new_theory);
    lua_setfield(L, -2, "lua_theory");
}
