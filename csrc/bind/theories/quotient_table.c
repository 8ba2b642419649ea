// The userdata behind game:quotient and the solver's use of quotients. Elements count from 0.
#include "bind/host/arguments.h"
#include "bind/host/errors.h"
#include "bind/module.h"
#include "bind/objects/game_object.h"
#include "theory/quotient/theory.h"

#define QUOTIENT_TYPE "nim.QuotientTable"

typedef struct {
    QuotientTheory own; // First, so that the userdata is a Theory.
    bool finalised;
} Holder;

// Takes a string of digits, or nil, off the stack, and keeps it as its user value.
static Quotient *push_quotient(lua_State *L, Grounds periodicity) {
    size_t length = 0;
    const char *digits = lua_tolstring(L, -1, &length);
    Holder *holder = lua_newuserdatauv(L, sizeof *holder, 1);
    *holder = (Holder){0};
    quotient_theory_init(&holder->own, (const uint8_t *)digits, length > 0 ? length - 1 : 0,
                         periodicity);
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    luaL_setmetatable(L, QUOTIENT_TYPE);
    return &holder->own.covers[0].quotient;
}

// Anything that allocates may run a finaliser that calls the solver, so pointers into the quotient
// are not held across such calls.
static Quotient *check_quotient(lua_State *L) {
    Holder *holder = arguments_object(L, 1, QUOTIENT_TYPE);
    if (holder->finalised) {
        errors_raise(L, "this quotient was used after it was finalised");
    }
    return &holder->own.covers[0].quotient;
}

static size_t check_below(lua_State *L, int index, size_t bound) {
    lua_Unsigned number = (lua_Unsigned)luaL_checkinteger(L, index);
    luaL_argcheck(L, number < bound, index, "not in the quotient");
    return (size_t)number;
}

static size_t check_element(lua_State *L, int index) {
    return check_below(L, index, check_quotient(L)->learner.known.monoid.order);
}

// core.new_quotient(grounds [, digits]): a finite octal code gives its digits, a byte each.
static int new_quotient(lua_State *L) {
    lua_settop(L, 2);
    push_quotient(L, (Grounds)luaL_checkinteger(L, 1));
    return 1;
}

// quotient:extend(game, heap, effort) spends that many times the usual work. It says why it
// stopped, and unless the heap is covered, gives that reason in words, and what is known with the
// reason.
static int extend(lua_State *L) {
    static const char *const STOPS[] = {
        [STOP_COVERED] = "covered", [STOP_EFFORT] = "effort", [STOP_OVERGROWN] = "overgrown",
        [STOP_OPEN] = "open",       [STOP_BUSY] = "busy",
    };
    Budget *budget = host_budget(L);
    Quotient *quotient = check_quotient(L);
    Game *game = game_object_check(L, 2);
    double work = luaL_checknumber(L, 4) * QUOTIENT_USUAL_WORK;
    Target target = {(uint64_t)luaL_checkinteger(L, 3),
                     work < (double)INT64_MAX ? (int64_t)work : INT64_MAX};
    luaL_argcheck(L, game->rules->shape == SHAPE_HEAP, 2, "not a heap game");
    Stop stop = STOP_COVERED;
    errors_check(L, quotient_extend(budget, quotient, game, target, &stop));
    if (stop == STOP_COVERED) {
        lua_pushstring(L, STOPS[stop]);
        return 1;
    }
    Budget reason = {0};
    Budget shortfall = {0};
    quotient_append_reason(&reason, quotient, stop);
    quotient_append_shortfall(&shortfall, quotient, game, stop);
    lua_pushstring(L, STOPS[stop]);
    lua_pushstring(L, reason.message);
    lua_pushstring(L, shortfall.message);
    return 3;
}

// quotient:extract(last) gives a new quotient, of heaps 0 to last.
static int extract(lua_State *L) {
    lua_settop(L, 2);
    check_quotient(L);
    lua_getiuservalue(L, 1, 1);
    Quotient *copy = push_quotient(L, 0);
    Quotient *quotient = check_quotient(L);
    size_t last = check_below(L, 2, learner_heap_count(&quotient->learner));
    errors_check(L, quotient_extract(host_budget(L), quotient, last + 1, copy));
    return 1;
}

static void set_number(lua_State *L, const char *name, uint64_t number) {
    lua_pushinteger(L, (lua_Integer)number);
    lua_setfield(L, -2, name);
}

static int summary(lua_State *L) {
    const Quotient *quotient = check_quotient(L);
    const Candidate *known = &quotient->learner.known;
    lua_createtable(L, 0, 8);
    set_number(L, "p_count", quotient_p_count(quotient));
    set_number(L, "order", known->monoid.order);
    set_number(L, "heap_count", known->of_heap.count);
    if (quotient->period.period > 0) {
        set_number(L, "preperiod", quotient->period.preperiod);
        set_number(L, "period", quotient->period.period);
    }
    return 1;
}

// quotient:element(heaps) gives nil if a heap is not covered.
static int element(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    size_t count = (size_t)lua_rawlen(L, 2);
    int64_t *heaps = lua_newuserdatauv(L, count * sizeof *heaps, 0);
    for (size_t index = 0; index < count; index++) {
        lua_rawgeti(L, 2, (lua_Integer)index + 1);
        heaps[index] = lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    Element product = IDENTITY;
    bool is_covered = quotient_product(check_quotient(L), (State){heaps, count}, count, &product);
    lua_pushinteger(L, product);
    return is_covered ? 1 : 0;
}

static int multiply(lua_State *L) {
    const Monoid *monoid = &check_quotient(L)->learner.known.monoid;
    lua_pushinteger(L, monoid_multiply(monoid, check_element(L, 2), check_element(L, 3)));
    return 1;
}

static int is_losing(lua_State *L) {
    lua_pushboolean(L, candidate_is_losing(&check_quotient(L)->learner.known, check_element(L, 2)));
    return 1;
}

// quotient:least(element) gives the largest heap of its least position, and the element of the
// rest.
static int least(lua_State *L) {
    size_t asked = check_element(L, 2);
    Link link = check_quotient(L)->learner.known.least.items[asked];
    lua_pushinteger(L, link.heap);
    lua_pushinteger(L, link.rest);
    return 2;
}

static int finalise(lua_State *L) {
    Holder *holder = arguments_object(L, 1, QUOTIENT_TYPE);
    if (!holder->finalised && !host_puts_off_finaliser(L, quotient_theory_is_busy(&holder->own))) {
        holder->own.theory.forget(host_budget(L), &holder->own.theory);
        holder->own.theory = (Theory){0};
        holder->finalised = true;
    }
    return 0;
}

void quotient_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"summary", summary},     {"element", element}, {"multiply", multiply},
        {"is_losing", is_losing}, {"least", least},     {NULL, NULL},
    };
    static const luaL_Reg framed[] = {{"extend", extend}, {"extract", extract}, {NULL, NULL}};
    arguments_new_type(L, QUOTIENT_TYPE);
    lua_pushcfunction(L, finalise);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, plain);
    call_register(L, framed);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    lua_pushcfunction(L, new_quotient);
    lua_setfield(L, -2, "new_quotient");
}
