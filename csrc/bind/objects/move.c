#include "bind/objects/move.h"

#include "bind/host/arguments.h"
#include "bind/host/call.h"
#include "bind/host/errors.h"
#include "bind/module.h"
#include "bind/objects/game_object.h"
#include "bind/objects/position.h"
#include "game/move_cursor.h"
#include "game/pairs.h"
#include "position/random_move.h"

#define MOVE_TYPE "nim.Move"

typedef struct {
    size_t index;
    bool is_in_sum; // Its position had other components, so its text must say which one moves.
} Move;

// Its user values. It keeps no whole position, which would make records of games large.
enum {
    MOVE_FROM = 1,
    MOVE_TO,
};

void move_push(lua_State *L, int position, size_t index, Sum result) {
    Position before = position_check(L, position);
    if (index >= before.sum.count) {
        lua_pushnil(L);
        return;
    }
    Move *move = lua_newuserdatauv(L, sizeof *move, 2);
    *move = (Move){index, before.sum.count > 1};
    if (move->is_in_sum) {
        position_push(L, (Position){sum_slice(before.sum, index, 1), before.misere});
    } else {
        lua_pushvalue(L, position);
    }
    lua_setiuservalue(L, -2, MOVE_FROM);
    position_push(L, (Position){result, before.misere});
    lua_setiuservalue(L, -2, MOVE_TO);
    luaL_setmetatable(L, MOVE_TYPE);
}

// core.new_move(position, index, result), for a move that is known to be legal.
static int new_move(lua_State *L) {
    size_t index = position_check_index(L, 2, position_check(L, 1).sum);
    move_push(L, 1, index, position_check(L, 3).sum);
    return 1;
}

// core.move_in_sum(move, index) gives the same move for a component of some sum.
static int move_in_sum(lua_State *L) {
    arguments_object(L, 1, MOVE_TYPE);
    size_t index = (size_t)luaL_checkinteger(L, 2) - 1;
    lua_settop(L, 1);
    lua_getiuservalue(L, 1, MOVE_FROM);
    lua_getiuservalue(L, 1, MOVE_TO);
    move_push(L, 2, 0, position_check(L, 3).sum);
    *(Move *)lua_touserdata(L, -1) = (Move){index, true};
    return 1;
}

static int is_move(lua_State *L) {
    lua_pushboolean(L, luaL_testudata(L, 1, MOVE_TYPE) != NULL);
    return 1;
}

// core.unpack_move(move) gives its index, from, to, and whether it is in a sum.
static int unpack_move(lua_State *L) {
    const Move *move = arguments_object(L, 1, MOVE_TYPE);
    lua_pushinteger(L, (lua_Integer)move->index + 1);
    lua_getiuservalue(L, 1, MOVE_FROM);
    lua_getiuservalue(L, 1, MOVE_TO);
    lua_pushboolean(L, move->is_in_sum);
    return 4;
}

// core.play(position, move) gives nil if the move is from another component.
static int play(lua_State *L) {
    Position position = position_check(L, 1);
    size_t index = ((const Move *)arguments_object(L, 2, MOVE_TYPE))->index;
    lua_settop(L, 2);
    lua_getiuservalue(L, 2, MOVE_FROM);
    lua_getiuservalue(L, 2, MOVE_TO);
    Sum origin = position_check(L, 3).sum;
    if (index >= position.sum.count || origin.parts[0].game != position.sum.parts[index].game ||
        state_compare(sum_state(origin, 0), sum_state(position.sum, index)) != 0) {
        return 0;
    }
    SumBuffer *after = call_scratch(L);
    Sum result = position_check(L, 4).sum;
    errors_check(L, sum_buffer_splice(host_budget(L), after, position.sum, index, result));
    errors_check(L, pairs_cancel(host_budget(L), after, false));
    position_push(L, (Position){sum_buffer_view(after), position.misere});
    return 1;
}

// core.find_move(position, index, result) gives the rule's move that leaves `result`, or nil.
static int find_move(lua_State *L) {
    Position position = position_check(L, 1);
    Sum sum = position.sum;
    size_t index = position_check_index(L, 2, sum);
    Position lone = {sum_slice(sum, index, 1), position.misere};
    Sum wanted = position_check(L, 3).sum;
    bool found = false;
    errors_check(L, cursor_find(host_budget(L), lone, wanted, call_scratch(L), &found));
    move_push(L, 1, found ? index : sum.count, sum_buffer_view(call_scratch(L)));
    return 1;
}

// Takes the user's rng and a count.
static int call_rng(lua_State *L) {
    lua_Integer count = lua_tointeger(L, 2);
    lua_pushinteger(L, 1);
    lua_insert(L, 2);
    lua_call(L, 2, 1);
    int64_t drawn = arguments_integer(L, 1, "the result of rng(m, n)");
    if (drawn < 1 || drawn > count) {
        errors_raise(L, "rng(1, %I) returned %I; it must behave like math.random", count,
                     (lua_Integer)drawn);
    }
    lua_pushinteger(L, drawn - 1);
    return 1;
}

static Status draw(void *source, uint64_t count, uint64_t *drawn) {
    lua_State *L = source;
    errors_push_text_handler(L);
    lua_pushcfunction(L, call_rng);
    lua_pushvalue(L, 2);
    lua_pushinteger(L, (lua_Integer)count);
    lua_Integer result = 0;
    TRY(errors_call_for_core(L, host_get(L), 2, &result));
    *drawn = (uint64_t)result;
    return STATUS_OK;
}

static int has_lottery(lua_State *L) {
    Sum sum = position_check(L, 1).sum;
    bool found = false;
    for (size_t index = 0; index < sum.count && !found; index++) {
        found = ((const GameObject *)sum.parts[index].game)->has_lottery;
    }
    lua_pushboolean(L, found);
    return 1;
}

// core.random_move(position, rng [, other_tickets])
static int draw_move(lua_State *L) {
    Position position = position_check(L, 1);
    Random random = {draw, L, luaL_optnumber(L, 3, 0)};
    lua_settop(L, 2);
    size_t index = 0;
    SumBuffer *result = call_scratch(L);
    errors_check(L, random_move(host_budget(L), position, random, &index, result));
    move_push(L, 1, index, sum_buffer_view(result));
    return 1;
}

void move_open(lua_State *L) {
    static const luaL_Reg plain[] = {
        {"new_move", new_move},       {"is_move", is_move},         {"has_lottery", has_lottery},
        {"unpack_move", unpack_move}, {"move_in_sum", move_in_sum}, {NULL, NULL},
    };
    static const luaL_Reg framed[] = {
        {"play", play},
        {"find_move", find_move},
        {"random_move", draw_move},
        {NULL, NULL},
    };
    arguments_new_type(L, MOVE_TYPE);
    lua_setfield(L, -2, "move_metatable");
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
