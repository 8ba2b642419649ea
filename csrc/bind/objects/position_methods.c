// Making positions, and taking them apart.
#include "bind/host/arguments.h"
#include "bind/module.h"
#include "bind/objects/game_object.h"
#include "bind/objects/position.h"
#include "bind/objects/states.h"
#include "game/pairs.h"

static int push_scratch(lua_State *L, Host *host, bool misere, Status status) {
    errors_check(L, status);
    errors_check(L, pairs_cancel(&host->budget, host->scratch, true));
    position_push(L, (Position){sum_buffer_view(host->scratch), misere});
    return 1;
}

// core.position(game, misere, states...)
static int make(lua_State *L) {
    Game *game = game_object_check(L, 1);
    for (int index = 3; index <= lua_gettop(L); index++) {
        if (position_test(L, index) != NULL) {
            errors_raise(L, "%s takes states, and got a position; use its states()", game->name);
        }
    }
    Host *host = host_get(L);
    Status status = states_read(L, &host->budget, game, 3, host->scratch);
    return push_scratch(L, host, lua_toboolean(L, 2), status);
}

static int add(lua_State *L) {
    for (int side = 1; side <= 2; side++) {
        if (position_test(L, side) == NULL) {
            errors_raise(L, "only a position can be added to a position, got a %s",
                         luaL_typename(L, side));
        }
        Sum sum = position_check(L, side).sum;
        if (sum.count > 0) {
            errors_check(L, game_check_summable(host_budget(L), sum.parts[0].game));
        }
    }
    Position left = position_check(L, 1);
    Position right = position_check(L, 2);
    if (left.misere != right.misere) {
        errors_raise(L, "a misere position cannot be added to a normal one; add them first, then "
                        "call misere() on the sum");
    }
    Host *host = host_get(L);
    errors_check(L, sum_buffer_add_all(&host->budget, host->scratch, left.sum));
    Status status = sum_buffer_add_all(&host->budget, host->scratch, right.sum);
    return push_scratch(L, host, left.misere, status);
}

static int simplify(lua_State *L) {
    Position position = position_check(L, 1);
    Budget *budget = host_budget(L);
    SumBuffer *simplified = call_scratch(L);
    for (size_t index = 0; index < position.sum.count; index++) {
        Game *game = position.sum.parts[index].game;
        errors_check(L, game_simplify(budget, game, sum_state(position.sum, index), simplified));
    }
    return push_scratch(L, host_get(L), position.misere, STATUS_OK);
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
    game_object_push_definition(L, sum.parts[index].game);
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
