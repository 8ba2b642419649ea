#include "bind/objects/position.h"

#include "bind/host/arguments.h"
#include "bind/host/errors.h"
#include "bind/objects/game_object.h"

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
    // Most of what is tested is integers, for which the type alone is quicker.
    return lua_type(L, index) == LUA_TUSERDATA ? luaL_testudata(L, index, POSITION_TYPE) : NULL;
}

Position position_view(const PositionObject *object) {
    size_t count = (size_t)object->count;
    const int64_t *words = (const int64_t *)object + offset_of_words(count);
    return (Position){{object->parts, count, words}, object->misere};
}

Position position_check(lua_State *L, int index) {
    Position position = position_view(arguments_object(L, index, POSITION_TYPE));
    game_object_note_use(L, position.sum);
    return position;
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
        game_object_push(L, sum.parts[0].game);
        return;
    }
    lua_newtable(L);
    for (size_t index = 0; index < sum.count; index++) {
        if (index == 0 || sum.parts[index].game != sum.parts[index - 1].game) {
            game_object_push(L, sum.parts[index].game);
            lua_pushboolean(L, true);
            lua_rawset(L, -3);
        }
    }
}

static void check_game(lua_State *L, const Game *game, bool is_summed, bool misere) {
    if (is_summed && !game->rules->summable) {
        errors_check(L, game_check_summable(host_budget(L), game));
    }
    if (misere && !game->rules->has_misere) {
        errors_check(L, game_check_misere(host_budget(L), game));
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
