#include "bind/rules/to.h"

#include "bind/host/arguments.h"
#include "bind/host/hooks.h"
#include "bind/module.h"
#include "bind/objects/game_object.h"
#include "bind/objects/position.h"
#include "bind/objects/states.h"

// It has the form of an error that names a line, so that no handler spends time on it.
#define CUT_MESSAGE "to:0: enough moves have been named; a rule must let this error pass"

enum {
    SHORT_DIRECTION = 16,
    // A `to` rests for at least so many runs of rules, so that one which a rule has kept is caught.
    RESTING_TOS = 19,
    POOL_SIZE = CALL_DEPTH_LIMIT + RESTING_TOS,
};

typedef struct ToPool {
    Collector *collectors[POOL_SIZE];
    size_t last_lent;
} ToPool;

static Budget *budget_of(const Collector *collector) {
    return &collector->host->budget;
}

static int cut_short(lua_State *L) {
    lua_pushliteral(L, CUT_MESSAGE);
    errors_throw(L, STATUS_RULE);
}

static inline Collector *begin(lua_State *L, int index) {
    Collector *collector = lua_touserdata(L, index);
    if (collector->game == NULL) {
        errors_raise(L, "`to` is called after its rule has returned; use the `to` that each call "
                        "of the rule is given, and do not keep it");
    }
    if (collector->host->is_locked) {
        errors_raise(L, "`to` is called from a progress function or a finaliser");
    }
    if (move_list_is_cut(collector->list)) {
        cut_short(L);
    }
    return collector;
}

// The move is charged without a poll: Lua runs between moves, and its hooks stop a rule.
static inline int end(lua_State *L, Collector *collector, Status status) {
    Host *host = collector->host;
    host->budget.work_left -= move_list_new_work(collector->list, &collector->words_charged);
    if (host->budget.work_left <= 0 && status == STATUS_OK &&
        budget_work(&host->budget) > host->allowance.work) {
        status = hooks_check_limits(host, L);
    }
    if (status != STATUS_OK) {
        collector->failure = status_is_limit(status) ? status : collector->failure;
        errors_check(L, status);
    }
    return move_list_is_cut(collector->list) ? cut_short(L) : 0;
}

static Collector *begin_form(lua_State *L, Shape shape, const char *form) {
    Collector *collector = begin(L, lua_upvalueindex(1));
    if (collector->game->rules->shape != shape) {
        errors_raise(L, "%s is for %s games", form, shape == SHAPE_HEAP ? "heap" : "tuple");
    }
    return collector;
}

static void adopt(lua_State *L, const Collector *collector, Position position) {
    if (position.misere && !collector->list->is_misere) {
        errors_raise(L, "a move in normal play cannot leave a misere position; the convention is "
                        "that of the whole game, so leave out misere() in the rule");
    }
    collector->list->named_misere |= position.misere;
    game_object_note_use(L, position.sum);
    for (size_t index = 0; index < position.sum.count; index++) {
        const Game *other = position.sum.parts[index].game;
        game_object_anchor(L, collector->game, other);
        game_note_move_into(collector->game, other);
    }
}

static Status add_any_move(lua_State *L, Collector *collector) {
    for (int index = 2; index <= lua_gettop(L); index++) {
        const PositionObject *position = position_test(L, index);
        if (position != NULL) {
            adopt(L, collector, position_view(position));
        }
    }
    SumBuffer *store = &collector->list->store;
    size_t first_part = store->parts.count;
    TRY(states_read(L, budget_of(collector), collector->game, 2, store));
    return move_list_close_move(budget_of(collector), collector->list, collector->game, first_part);
}

// The hot path is one heap or one tuple, written as integers. Anything else starts again.
static Status add_move(lua_State *L, Collector *collector) {
    Game *game = collector->game;
    int length = lua_gettop(L) - 1;
    bool is_tuple = game->rules->shape == SHAPE_TUPLE && length > 0 && length <= TUPLE_LENGTH_LIMIT;
    if (!is_tuple && (game->rules->shape != SHAPE_HEAP || length != 1)) {
        return add_any_move(L, collector);
    }
    SumBuffer *store = &collector->list->store;
    int64_t *words = sum_buffer_add_blank(budget_of(collector), store, game, (size_t)length);
    if (words == NULL) {
        return STATUS_MEMORY;
    }
    int at = 0;
    for (; at < length && lua_isinteger(L, at + 2); at++) {
        words[at] = lua_tointeger(L, at + 2);
    }
    if (at < length || (!is_tuple && words[0] < 0)) {
        store->parts.count--;
        store->words.count -= (size_t)length;
        return add_any_move(L, collector);
    }
    return move_list_close_move(budget_of(collector), collector->list, collector->game,
                                store->parts.count - 1);
}

NEVER_INLINE static int call_in_full(lua_State *L) {
    Collector *collector = begin(L, 1); // The metatable is out of users' reach.
    return end(L, collector, add_move(L, collector));
}

// Most moves lead to states that are solved, and need only their answer.
static ALWAYS_INLINE int call_with(lua_State *L, const Collector *collector, size_t parts,
                                   size_t length) {
    int64_t words[REGION_AXES];
    for (size_t at = 0; at < parts * length; at++) {
        if (!lua_isinteger(L, (int)at + 2)) {
            return call_in_full(L);
        }
        words[at] = lua_tointeger(L, (int)at + 2);
    }
    Budget *budget = budget_of(collector);
    return move_list_add_answer(budget, collector->list, words, parts, length) ? 0
                                                                               : call_in_full(L);
}

// The commonest shapes get copies of that in which they are constant.

NEVER_INLINE static int call_with_one(lua_State *L, const Collector *collector) {
    return call_with(L, collector, 1, 1);
}

NEVER_INLINE static int call_with_pair(lua_State *L, const Collector *collector) {
    return call_with(L, collector, 1, 2);
}

NEVER_INLINE static int call_with_any(lua_State *L, const Collector *collector, size_t count) {
    if (collector->game->rules->shape != SHAPE_HEAP) {
        return call_with(L, collector, 1, count);
    }
    return count == 2 ? call_with(L, collector, 2, 1) : call_with(L, collector, count, 1);
}

static int call(lua_State *L) {
    const Collector *collector = lua_touserdata(L, 1);
    size_t count = (size_t)lua_gettop(L) - 1;
    if (collector->game == NULL || collector->list->solved.states == NULL ||
        collector->host->is_locked || count == 0 || count > REGION_AXES) {
        return call_in_full(L);
    }
    if (count == 1) {
        return call_with_one(L, collector);
    }
    bool is_pair = count == 2 && collector->game->rules->shape != SHAPE_HEAP;
    return is_pair ? call_with_pair(L, collector) : call_with_any(L, collector, count);
}

static int range(lua_State *L) {
    Collector *collector = begin_form(L, SHAPE_HEAP, "to.range");
    int64_t low = arguments_integer(L, 1, "the low end of to.range");
    int64_t high = arguments_integer(L, 2, "the high end of to.range");
    Game *game = collector->game;
    Budget *budget = budget_of(collector);
    return end(L, collector, move_list_add_range(budget, collector->list, game, low, high));
}

static int add_splits(lua_State *L, const char *form, bool unequal) {
    Collector *collector = begin_form(L, SHAPE_HEAP, form);
    int64_t total = arguments_integer(L, 1, "the total of the split heaps");
    Game *game = collector->game;
    Budget *budget = budget_of(collector);
    return end(L, collector, move_list_add_splits(budget, collector->list, game, total, unequal));
}

static int splits(lua_State *L) {
    return add_splits(L, "to.splits", false);
}

static int unequal_splits(lua_State *L) {
    return add_splits(L, "to.unequal_splits", true);
}

static int line(lua_State *L) {
    size_t length = (size_t)lua_gettop(L);
    int64_t short_direction[SHORT_DIRECTION];
    int64_t *direction = short_direction;
    if (length > SHORT_DIRECTION) {
        direction = lua_newuserdatauv(L, length * sizeof *direction, 0);
    }
    Collector *collector = begin_form(L, SHAPE_TUPLE, "to.line");
    State state = collector->state;
    if (length != state.length) {
        errors_raise(L, "to.line has %d entries, but the state has %d", (int)length,
                     (int)state.length);
    }
    for (size_t at = 0; at < length; at++) {
        direction[at] = arguments_integer(L, (int)at + 1, "an entry of to.line");
    }
    Game *game = collector->game;
    Budget *budget = budget_of(collector);
    return end(L, collector, move_list_add_line(budget, collector->list, game, state, direction));
}

static int replace(lua_State *L) {
    Collector *collector = begin_form(L, SHAPE_TUPLE, "to.replace");
    State state = collector->state;
    int64_t entry = arguments_integer(L, 1, "the index of to.replace");
    if (entry < 1 || (uint64_t)entry > state.length) {
        errors_raise(L, "the index of to.replace is %I, but the state has %d entries",
                     (lua_Integer)entry, (int)state.length);
    }
    size_t before = (size_t)entry - 1;
    size_t added = (size_t)lua_gettop(L) - 1;
    size_t length = states_check_length(L, state.length - 1 + added);
    Budget *budget = budget_of(collector);
    SumBuffer *store = &collector->list->store;
    int64_t *words = sum_buffer_add_blank(budget, store, collector->game, length);
    if (words == NULL) {
        return end(L, collector, STATUS_MEMORY);
    }
    state_copy(words, (State){state.words, before});
    for (size_t at = 0; at < added; at++) {
        words[before + at] = arguments_integer(L, (int)at + 2, "an entry of to.replace");
    }
    state_copy(words + before + added, (State){state.words + entry, state.length - before - 1});
    return end(
        L, collector,
        move_list_close_move(budget, collector->list, collector->game, store->parts.count - 1));
}

// It does nothing unless labels are wanted. Then it keeps its arguments under the number that the
// next group will have.
static int label(lua_State *L) {
    const Collector *collector = begin(L, lua_upvalueindex(1));
    collector->game->learnt.has_labels = true;
    if (collector->list->labels == 0) {
        return 0;
    }
    int count = lua_gettop(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, collector->list->labels);
    lua_createtable(L, count, 1);
    for (int index = 1; index <= count; index++) {
        lua_pushvalue(L, index);
        lua_rawseti(L, -2, index);
    }
    lua_pushinteger(L, count);
    lua_setfield(L, -2, "n");
    lua_rawseti(L, -2, (lua_Integer)collector->list->groups.count + 1);
    return 0;
}

static Collector *push_new_to(lua_State *L, Host *host) {
    static const luaL_Reg forms[] = {
        {"range", range}, {"splits", splits},   {"unequal_splits", unequal_splits},
        {"line", line},   {"replace", replace}, {"label", label},
        {NULL, NULL},
    };
    Collector *collector = lua_newuserdatauv(L, sizeof *collector, 0);
    *collector = (Collector){.host = host};
    lua_createtable(L, 0, 4);
    lua_pushcfunction(L, call);
    lua_setfield(L, -2, "__call");
    luaL_newlibtable(L, forms);
    lua_pushvalue(L, -3);
    luaL_setfuncs(L, forms, 1);
    lua_setfield(L, -2, "__index");
    lua_pushliteral(L, "nim.To");
    lua_setfield(L, -2, "__name");
    lua_pushliteral(L, "nim.To");
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    return collector;
}

Collector *to_lend(Host *host, Game *game, State state, MoveList *list) {
    ToPool *pool = host->tos;
    do {
        pool->last_lent = (pool->last_lent + 1) % POOL_SIZE;
    } while (pool->collectors[pool->last_lent]->game != NULL);
    Collector *collector = pool->collectors[pool->last_lent];
    *collector = (Collector){
        host, game, state, list, list->store.words.count, collector->reference, STATUS_OK};
    return collector;
}

void to_push(lua_State *L, const Collector *collector) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, collector->reference);
}

void to_open(lua_State *L) {
    Host *host = host_push(L);
    // The module may be loaded again while objects of the first load are alive.
    if (host->tos == NULL) {
        ToPool *pool = lua_newuserdatauv(L, sizeof *pool, 0);
        pool->last_lent = 0;
        for (size_t index = 0; index < POOL_SIZE; index++) {
            pool->collectors[index] = push_new_to(L, host);
            pool->collectors[index]->reference = luaL_ref(L, LUA_REGISTRYINDEX);
        }
        lua_setiuservalue(L, -2, HOST_TOS);
        host->tos = pool;
    }
    lua_pop(L, 1);
}
