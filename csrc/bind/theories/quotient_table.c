#include "bind/theories/quotient_table.h"

#include "bind/host/arguments.h"
#include "bind/host/errors.h"
#include "bind/objects/game_object.h"
#include "theory/quotient/quotient.h"

#define QUOTIENT_TYPE "nim.QuotientTable"

typedef struct {
    Quotient quotient;
    bool finalised;
} Holder;

static Quotient *push_quotient(lua_State *L) {
    Holder *holder = lua_newuserdatauv(L, sizeof *holder, 0);
    *holder = (Holder){0};
    luaL_setmetatable(L, QUOTIENT_TYPE);
    return &holder->quotient;
}

// Anything that allocates may run a finaliser that calls the solver, so pointers into the quotient
// are not held across such calls.
static Quotient *check_quotient(lua_State *L) {
    Holder *holder = arguments_object(L, 1, QUOTIENT_TYPE);
    if (holder->finalised) {
        errors_raise(L, "this quotient was used after it was finalised");
    }
    return &holder->quotient;
}

static size_t check_below(lua_State *L, int index, size_t bound) {
    lua_Unsigned number = (lua_Unsigned)luaL_checkinteger(L, index);
    luaL_argcheck(L, number < bound, index, "not in the quotient");
    return (size_t)number;
}

static size_t check_element(lua_State *L, int index) {
    return check_below(L, index, check_quotient(L)->learner.known.monoid.order);
}

// core.new_quotient([last_digit]): the argument says that the game is an octal code.
static int new_quotient(lua_State *L) {
    lua_Integer last_digit = luaL_optinteger(L, 1, -1);
    Quotient *quotient = push_quotient(L);
    quotient->is_octal = last_digit >= 0;
    quotient->last_digit = quotient->is_octal ? (size_t)last_digit : 0;
    return 1;
}

// quotient:extend(rules, heap, work) says why it stopped.
static int extend(lua_State *L) {
    static const char *const STOPS[] = {
        [STOP_COVERED] = "covered", [STOP_EFFORT] = "effort", [STOP_OVERGROWN] = "overgrown",
        [STOP_OPEN] = "open",       [STOP_BUSY] = "busy",
    };
    Quotient *quotient = check_quotient(L);
    Game *game = &rules_check(L, 2)->game;
    Target target = {(uint64_t)luaL_checkinteger(L, 3), luaL_checkinteger(L, 4)};
    luaL_argcheck(L, game->shape == SHAPE_HEAP, 2, "not a heap game");
    Stop stop = STOP_COVERED;
    call_check(L, quotient_extend(call_budget(L), quotient, game, target, &stop));
    lua_pushstring(L, STOPS[stop]);
    return 1;
}

// quotient:extract(last) gives a new quotient, of heaps 0 to last.
static int extract(lua_State *L) {
    lua_settop(L, 2);
    Quotient *copy = push_quotient(L);
    Quotient *quotient = check_quotient(L);
    size_t last = check_below(L, 2, learner_heap_count(&quotient->learner));
    call_check(L, quotient_extract(call_budget(L), quotient, last + 1, copy));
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
    size_t p_count = 0;
    for (size_t element = 0; element < known->monoid.order; element++) {
        p_count += candidate_is_losing(known, element);
    }
    set_number(L, "p_count", p_count);
    set_number(L, "order", known->monoid.order);
    set_number(L, "heap_count", known->of_heap.count);
    set_number(L, "read_count", quotient->learner.moves.ends.count);
    set_number(L, "work", (uint64_t)quotient->work);
    if (quotient->period.period > 0) {
        set_number(L, "preperiod", quotient->period.preperiod);
        set_number(L, "period", quotient->period.period);
    }
    return 1;
}

// quotient:element(heaps [, index]) leaves out that entry. It gives nil if a heap is not covered.
static int element(lua_State *L) {
    const Quotient *quotient = check_quotient(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_Integer left_out = luaL_optinteger(L, 3, 0);
    lua_Integer count = (lua_Integer)lua_rawlen(L, 2);
    Element product = IDENTITY;
    for (lua_Integer index = 1; index <= count; index++) {
        lua_rawgeti(L, 2, index);
        Element factor = IDENTITY;
        if (!quotient_element(quotient, (uint64_t)lua_tointeger(L, -1), &factor)) {
            return 0;
        }
        lua_pop(L, 1);
        if (index != left_out) {
            product = monoid_multiply(&quotient->learner.known.monoid, factor, product);
        }
    }
    lua_pushinteger(L, product);
    return quotient->learner.known.monoid.order > 0 ? 1 : 0;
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

// quotient:options(heap, index) gives a run of a known heap's options: a list of heaps, or "range"
// or "splits" with its two numbers. It gives nothing after the last.
static int options(lua_State *L) {
    lua_settop(L, 3);
    lua_newtable(L);
    const Learner *learner = &check_quotient(L)->learner;
    const MoveTable *table = &learner->moves;
    size_t heap = check_below(L, 2, table->ends.count);
    size_t start = move_table_start(table, heap);
    lua_Unsigned offset = (lua_Unsigned)luaL_checkinteger(L, 3) - 1;
    if (offset >= table->ends.items[heap] - start) {
        return 0;
    }
    MoveRun run = table->runs.items[start + offset];
    if (run.form == RUN_SUM) {
        for (uint32_t part = run.low; part < run.high; part++) {
            lua_pushinteger(L, table->parts.items[part]);
            lua_rawseti(L, -2, part - run.low + 1);
        }
        return 1;
    }
    lua_pushstring(L, run.form == RUN_RANGE ? "range" : "splits");
    lua_pushinteger(L, run.low);
    lua_pushinteger(L, run.high);
    return 3;
}

// While the quotient is busy, it is left to the collector.
static int clear(lua_State *L) {
    Quotient *quotient = check_quotient(L);
    if (!quotient->busy) {
        quotient_clear(call_budget(L), quotient);
    }
    return 0;
}

static int finalise(lua_State *L) {
    Holder *holder = arguments_object(L, 1, QUOTIENT_TYPE);
    if (holder->quotient.busy) {
        // Another finaliser has revived it. Setting the metatable asks for a later turn.
        lua_settop(L, 1);
        luaL_setmetatable(L, QUOTIENT_TYPE);
    } else {
        quotient_clear(call_budget(L), &holder->quotient);
        holder->finalised = true;
    }
    return 0;
}

void quotient_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"summary", summary},     {"element", element}, {"multiply", multiply},
        {"is_losing", is_losing}, {"least", least},     {"options", options},
        {"clear", clear},         {NULL, NULL},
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
