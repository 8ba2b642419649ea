#include "bind/objects/iterator.h"

#include "bind/host/arguments.h"
#include "bind/host/errors.h"
#include "bind/objects/move.h"
#include "bind/objects/position.h"
#include "bind/runtime.h"
#include "position/winning.h"

#define ITERATOR_TYPE "nim.Iterator"

// Its user value is the position. A plain iterator uses only the cursor's `index`, `is_open` and
// `moves`.
typedef struct {
    WinningCursor cursor;
    uint64_t turns;
    bool only_winning;
    bool is_running;
    bool is_done;
    bool finalised;
} Iterator;

// core.new_iterator(position, only_winning)
static int new_iterator(lua_State *L) {
    Position position = position_check(L, 1);
    bool only_winning = lua_toboolean(L, 2);
    Iterator *iterator = lua_newuserdatauv(L, sizeof *iterator, 1);
    *iterator = (Iterator){.cursor.position = position, .only_winning = only_winning};
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    luaL_setmetatable(L, ITERATOR_TYPE);
    return 1;
}

static Status peek_any(Budget *budget, WinningCursor *cursor, bool *found) {
    Sum sum = cursor->position.sum;
    while (!*found && cursor->index < sum.count) {
        if (!cursor->is_open) {
            Game *game = sum.parts[cursor->index].game;
            cursor_start(budget, &cursor->moves, game, sum_state(sum, cursor->index));
            cursor->is_open = true;
        }
        bool has_move = false;
        TRY(cursor_peek(budget, &cursor->moves, &has_move));
        if (!has_move) {
            cursor->index++;
            cursor->is_open = false;
            continue;
        }
        TRY(cursor_claim(budget, &cursor->moves, found));
        if (!*found) {
            cursor_pop(&cursor->moves);
        }
    }
    return STATUS_OK;
}

// Copies the move out, so that the cursor is free again before Lua allocates.
static Status peek(Search *search, Iterator *iterator, SumBuffer *result, bool *found) {
    WinningCursor *cursor = &iterator->cursor;
    iterator->turns++;
    iterator->is_running = true;
    Status status = iterator->only_winning ? winning_peek(search, cursor, found)
                                           : peek_any(search->budget, cursor, found);
    iterator->is_running = false;
    if (status != STATUS_OK || !*found) {
        return status;
    }
    return sum_buffer_add_all(search->budget, result, cursor->moves.move);
}

static int next_move(lua_State *L) {
    Iterator *iterator = arguments_object(L, 1, ITERATOR_TYPE);
    if (iterator->is_running || iterator->finalised) {
        errors_raise(L, "an iterator of moves is called %s",
                     iterator->finalised ? "after it was finalised" : "from the rule that it runs");
    }
    if (iterator->is_done) {
        lua_pushnil(L);
        return 1;
    }
    WinningCursor *cursor = &iterator->cursor;
    SumBuffer *result = call_scratch(L);
    bool found = false;
    Search search;
    runtime_begin_search(L, &search, false);
    runtime_end_search(L, &search, peek(&search, iterator, result, &found));
    if (!found) {
        iterator->is_done = true;
        winning_free(call_budget(L), cursor);
        lua_pushnil(L);
        return 1;
    }
    // The move counts as given only once it has been made, which can fail. Making it can also run
    // a finaliser that uses this iterator.
    uint64_t turn = iterator->turns;
    lua_getiuservalue(L, 1, 1);
    move_push(L, lua_gettop(L), cursor->index, sum_buffer_view(result));
    if (iterator->turns == turn && !iterator->finalised) {
        cursor_pop(&cursor->moves);
    }
    return 1;
}

static int finalise(lua_State *L) {
    Iterator *iterator = arguments_object(L, 1, ITERATOR_TYPE);
    if (iterator->is_running) {
        // Another finaliser is using it. Setting the metatable asks for a later turn.
        lua_settop(L, 1);
        luaL_setmetatable(L, ITERATOR_TYPE);
    } else {
        iterator->finalised = true;
        winning_free(call_budget(L), &iterator->cursor);
    }
    return 0;
}

void iterator_open(lua_State *L) {
    static const luaL_Reg plain[] = {{"new_iterator", new_iterator}, {NULL, NULL}};
    static const luaL_Reg framed[] = {{"next_move", next_move}, {NULL, NULL}};
    arguments_new_type(L, ITERATOR_TYPE);
    lua_pushcfunction(L, finalise);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
