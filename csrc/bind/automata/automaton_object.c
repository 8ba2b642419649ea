// The automata with which theorems are found, proved and used.
#include "automata/learn.h"
#include "automata/minimise.h"
#include "automata/product.h"
#include "automata/project.h"
#include "automata/within.h"
#include "bind/automata/operation.h"
#include "bind/host/arguments.h"
#include "bind/module.h"
#include "bind/objects/big.h"

static Automaton *push_automaton(lua_State *L) {
    return objects_push(L, AUTOMATON_TYPE, sizeof(Automaton));
}

// core.automaton_of(atom)
static int of_atom(lua_State *L) {
    const Atom *atom = objects_check_atom(L, 1);
    Automaton *result = push_automaton(L);
    return objects_return_automaton(L, minimise_atom(host_budget(L), atom, result), result);
}

typedef struct {
    const Automaton *left;
    Connective connective;
    const Automaton *right;
} Junction;

static Status step_of_join(Budget *budget, Operation *operation, const void *arguments,
                           Automaton *result) {
    const Junction *junction = arguments;
    return product(budget, &operation->making, junction->left, junction->right,
                   junction->connective, result);
}

static int join(lua_State *L) {
    Junction junction = {.left = objects_check_automaton(L, 1)};
    junction.connective = objects_read_connective(L, 2);
    junction.right = objects_check_automaton(L, 3);
    objects_check_alike(L, junction.left->numeration, junction.right->numeration);
    return operation_run(L, 4, step_of_join, &junction);
}

typedef struct {
    const Automaton *automaton;
    int32_t track;
} Omission;

static Status step_of_without(Budget *budget, Operation *operation, const void *arguments,
                              Automaton *result) {
    const Omission *omission = arguments;
    return project(budget, &operation->making, omission->automaton, omission->track, result);
}

static int without(lua_State *L) {
    Omission omission = {.automaton = objects_check_automaton(L, 1)};
    omission.track = (int32_t)luaL_checkinteger(L, 2);
    return operation_run(L, 3, step_of_without, &omission);
}

static int renamed(lua_State *L) {
    const Automaton *automaton = objects_check_automaton(L, 1);
    Automaton *result = push_automaton(L);
    Status status = automaton_copy(host_budget(L), automaton, result);
    for (size_t word = 0; word < result->nodes.count; word += automaton_node_words(result)) {
        result->nodes.items[word] = objects_read_track(L, 2, result->nodes.items[word]);
    }
    return objects_return_automaton(L, status, result);
}

static int generalised(lua_State *L) {
    const Automaton *sample = objects_check_automaton(L, 1);
    size_t length = (size_t)luaL_checkinteger(L, 2);
    Automaton *result = push_automaton(L);
    return objects_return_automaton(L, learn(host_budget(L), sample, length, result), result);
}

static int is_empty(lua_State *L) {
    lua_pushboolean(L, automaton_is_empty(objects_check_automaton(L, 1)));
    return 1;
}

static int ignores_zeros(lua_State *L) {
    lua_pushboolean(L, automaton_after_zeros(objects_check_automaton(L, 1), 0, 0, 0) == 0);
    return 1;
}

static int get_size(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)objects_check_automaton(L, 1)->roots.count);
    return 1;
}

static void push_keys(lua_State *L, const KeyArray *keys) {
    lua_createtable(L, (int)keys->count, 0);
    for (size_t index = 0; index < keys->count; index++) {
        lua_pushinteger(L, keys->items[index]);
        lua_rawseti(L, -2, (lua_Integer)index + 1);
    }
}

static int get_parts(lua_State *L) {
    const Automaton *automaton = objects_check_automaton(L, 1);
    push_keys(L, &automaton->roots);
    push_keys(L, &automaton->nodes);
    lua_newtable(L);
    for (size_t state = 0; state < automaton->accepts.count; state++) {
        lua_pushboolean(L, automaton->accepts.items[state]);
        lua_rawseti(L, -2, (lua_Integer)state + 1);
    }
    return 3;
}

// From the lists of tracks, lows and highs, which follow the automaton.
static void read_ranges(lua_State *L, TrackRanges *bounds) {
    bounds->count = (size_t)luaL_len(L, 2);
    luaL_argcheck(L, bounds->count <= ATOM_MOST_TRACKS, 2, "too many tracks");
    for (size_t index = 0; index < bounds->count; index++) {
        int64_t place = (int64_t)index + 1;
        TrackRange range = {objects_read_track(L, 2, place), objects_read_item(L, 3, place),
                            objects_read_item(L, 4, place)};
        luaL_argcheck(L, range.low >= 0, 3, "a bound is negative");
        bounds->ranges[index] = range;
    }
}

static int find_least(lua_State *L) {
    const Automaton *automaton = objects_check_automaton(L, 1);
    TrackRanges bounds;
    int64_t tuple[ATOM_MOST_TRACKS];
    bool found = false;
    read_ranges(L, &bounds);
    errors_check(L, within_least(host_budget(L), automaton, &bounds, tuple, &found));
    if (!found) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, (int)bounds.count, 0);
    for (size_t index = 0; index < bounds.count; index++) {
        lua_pushinteger(L, tuple[index]);
        lua_rawseti(L, -2, (lua_Integer)index + 1);
    }
    return 1;
}

static int count_within(lua_State *L) {
    const Automaton *automaton = objects_check_automaton(L, 1);
    TrackRanges bounds;
    uint64_t count[ATOM_MOST_TRACKS];
    read_ranges(L, &bounds);
    errors_check(L, within_count(host_budget(L), automaton, &bounds, count));
    big_push(L, count, ATOM_MOST_TRACKS);
    return 1;
}

// core.places(numeration) lists those below 2^63.
static int list_places(lua_State *L) {
    Places places;
    numeration_places(objects_read_numeration(L, 1), &places);
    lua_newtable(L);
    for (size_t index = 0; index < places.count; index++) {
        lua_pushinteger(L, places.values[index]);
        lua_rawseti(L, -2, (lua_Integer)index + 1);
    }
    return 1;
}

static int finalise(lua_State *L) {
    automaton_free(host_budget(L), arguments_object(L, 1, AUTOMATON_TYPE));
    return 0;
}

void automaton_object_open(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"join", join},         {"without", without},
        {"renamed", renamed},   {"generalised", generalised},
        {"is_empty", is_empty}, {"ignores_zeros", ignores_zeros},
        {"size", get_size},     {"parts", get_parts},
        {"least", find_least},  {"count", count_within},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"automaton_of", of_atom},
        {"places", list_places},
        {NULL, NULL},
    };
    objects_define(L, AUTOMATON_TYPE, methods, finalise);
    call_register(L, functions);
}
