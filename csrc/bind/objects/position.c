#include "bind/objects/position.h"

#include "bind/host/arguments.h"
#include "bind/host/errors.h"
#include "bind/objects/game_object.h"
#include "bind/objects/states.h"

#define POSITION_TYPE "nim.Position"

// The parts follow the header, and the words follow the parts.
struct PositionObject {
    uint64_t count;
    bool misere;
    _Alignas(int64_t) Part parts[];
};

static size_t offset_of_words(size_t count) {
    size_t bytes = sizeof(PositionObject) + count * sizeof(Part);
    return (bytes + sizeof(int64_t) - 1) / sizeof(int64_t);
}

const PositionObject *position_test(lua_State *L, int index) {
    return luaL_testudata(L, index, POSITION_TYPE);
}

Position position_view(const PositionObject *object) {
    size_t count = (size_t)object->count;
    const int64_t *words = (const int64_t *)object + offset_of_words(count);
    return (Position){{object->parts, count, words}, object->misere};
}

Position position_check(lua_State *L, int index) {
    return position_view(arguments_object(L, index, POSITION_TYPE));
}

size_t position_check_index(lua_State *L, int index, Sum sum) {
    int64_t number = arguments_integer(L, index, "the index of the component");
    if (number < 1 || (uint64_t)number > sum.count) {
        errors_raise(L, "there is no component with index %I: the position has %I",
                     (lua_Integer)number, (lua_Integer)sum.count);
    }
    return (size_t)number - 1;
}

// Pushes the userdata of the sum's one game, or the set of its games.
static void push_games(lua_State *L, Sum sum) {
    size_t same = 1;
    while (same < sum.count && sum.parts[same].game == sum.parts[0].game) {
        same++;
    }
    if (same == sum.count) {
        rules_push(L, sum.parts[0].game);
        return;
    }
    lua_newtable(L);
    for (size_t index = 0; index < sum.count; index++) {
        if (index == 0 || sum.parts[index].game != sum.parts[index - 1].game) {
            rules_push(L, sum.parts[index].game);
            lua_pushboolean(L, true);
            lua_rawset(L, -3);
        }
    }
}

static void check_game(lua_State *L, const Game *game, bool is_summed, bool misere) {
    if (is_summed && !game->summable) {
        call_check(L, game_check_summable(call_budget(L), game));
    }
    if (misere && !game->has_misere) {
        call_check(L, game_check_misere(call_budget(L), game));
    }
}

void position_push(lua_State *L, Position position) {
    Sum sum = position.sum;
    size_t length = 0;
    for (size_t index = 0; index < sum.count; index++) {
        check_game(L, sum.parts[index].game, sum.count > 1, position.misere);
        length += sum.parts[index].length;
    }
    size_t first_word = offset_of_words(sum.count);
    PositionObject *object = lua_newuserdatauv(L, (first_word + length) * sizeof(int64_t), 1);
    object->count = sum.count;
    object->misere = position.misere;
    size_t offset = 0;
    for (size_t index = 0; index < sum.count; index++) {
        State state = sum_state(sum, index);
        object->parts[index] = (Part){sum.parts[index].game, offset, state.length};
        state_copy((int64_t *)object + first_word + offset, state);
        offset += state.length;
    }
    luaL_setmetatable(L, POSITION_TYPE);
    if (sum.count > 0) {
        push_games(L, sum);
        lua_setiuservalue(L, -2, 1);
    }
}

static int push_scratch(lua_State *L, bool misere, Status status) {
    call_check(L, status);
    position_push(L, (Position){sum_buffer_view(call_scratch(L)), misere});
    return 1;
}

// core.position(rules, misere, states...)
static int make(lua_State *L) {
    Game *game = &rules_check(L, 1)->game;
    for (int index = 3; index <= lua_gettop(L); index++) {
        if (lua_type(L, index) == LUA_TUSERDATA && position_test(L, index) != NULL) {
            errors_raise(L, "%s takes states, and got a position; use its states()", game->name);
        }
    }
    return push_scratch(L, lua_toboolean(L, 2),
                        states_read(L, call_budget(L), game, 3, call_scratch(L)));
}

static int add(lua_State *L) {
    for (int side = 1; side <= 2; side++) {
        if (position_test(L, side) == NULL) {
            errors_raise(L, "only a position can be added to a position, got a %s",
                         luaL_typename(L, side));
        }
        Sum sum = position_check(L, side).sum;
        if (sum.count > 0) {
            check_game(L, sum.parts[0].game, true, false);
        }
    }
    Position left = position_check(L, 1);
    Position right = position_check(L, 2);
    if (left.misere != right.misere) {
        errors_raise(L, "a misere position cannot be added to a normal one; add them first, then "
                        "call misere() on the sum");
    }
    call_check(L, sum_buffer_add_all(call_budget(L), call_scratch(L), left.sum));
    return push_scratch(L, left.misere,
                        sum_buffer_add_all(call_budget(L), call_scratch(L), right.sum));
}

static int simplify(lua_State *L) {
    Position position = position_check(L, 1);
    Budget *budget = call_budget(L);
    SumBuffer *simplified = call_scratch(L);
    for (size_t index = 0; index < position.sum.count; index++) {
        Game *game = position.sum.parts[index].game;
        call_check(L, game_simplify(budget, game, sum_state(position.sum, index), simplified));
    }
    return push_scratch(L, position.misere, STATUS_OK);
}

// core.in_convention(position, misere)
static int in_convention(lua_State *L) {
    position_push(L, (Position){position_check(L, 1).sum, lua_toboolean(L, 2)});
    return 1;
}

static int is_misere(lua_State *L) {
    lua_pushboolean(L, position_check(L, 1).misere);
    return 1;
}

static int is_position(lua_State *L) {
    lua_pushboolean(L, position_test(L, 1) != NULL);
    return 1;
}

static int count(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)position_check(L, 1).sum.count);
    return 1;
}

static int component(lua_State *L) {
    Position position = position_check(L, 1);
    position.sum = sum_slice(position.sum, position_check_index(L, 2, position.sum), 1);
    position_push(L, position);
    return 1;
}

static int states(lua_State *L) {
    Sum sum = position_check(L, 1).sum;
    lua_createtable(L, sum.count < INT32_MAX ? (int)sum.count : 0, 0);
    for (size_t index = 0; index < sum.count; index++) {
        states_push_value(L, sum.parts[index].game, sum_state(sum, index));
        lua_rawseti(L, -2, (lua_Integer)index + 1);
    }
    return 1;
}

// core.inspect(position, index) gives a component's definition and its state.
static int inspect(lua_State *L) {
    Sum sum = position_check(L, 1).sum;
    size_t index = position_check_index(L, 2, sum);
    rules_push(L, sum.parts[index].game);
    lua_getiuservalue(L, -1, RULES_DEFINITION);
    states_push_value(L, sum.parts[index].game, sum_state(sum, index));
    return 2;
}

void position_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"in_convention", in_convention},
        {"is_misere", is_misere},
        {"is_position", is_position},
        {"count_components", count},
        {"component", component},
        {"states", states},
        {"inspect", inspect},
        {NULL, NULL},
    };
    static const luaL_Reg framed[] = {
        {"position", make},
        {"add", add},
        {"simplify", simplify},
        {NULL, NULL},
    };
    arguments_new_type(L, POSITION_TYPE);
    lua_setfield(L, -2, "position_metatable");
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
