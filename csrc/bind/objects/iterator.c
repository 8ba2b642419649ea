// The userdata behind p:moves() and p:winning_moves().
#include "bind/host/arguments.h"
#include "bind/host/errors.h"
#include "bind/module.h"
#include "bind/objects/asking.h"
#include "bind/objects/game_object.h"
#include "bind/objects/move.h"
#include "bind/objects/position.h"
#include "bind/objects/states.h"
#include "solve/winning.h"

#define ITERATOR_TYPE "nim.Iterator"

// Its user values are the position and the theory. A plain iterator uses only the cursor's `index`,
// `is_open` and `moves`.
typedef struct {
    WinningCursor cursor;
    Theory *theory; // If set, a plain iterator gives the moves that it names to reach `value`.
    uint64_t value;
    uint64_t turns;
    bool only_winning;
    bool is_running;
    bool is_done;
    bool finalised;
} Iterator;

// core.new_iterator(position, only_winning [, theory, value [, has_repeats]])
static int new_iterator(lua_State *L) {
    Position position = position_check(L, 1);
    bool only_winning = lua_toboolean(L, 2);
    lua_settop(L, 5);
    Iterator *iterator = lua_newuserdatauv(L, sizeof *iterator, 2);
    *iterator = (Iterator){.cursor.position = position, .only_winning = only_winning};
    iterator->cursor.moves.list.has_repeats = lua_toboolean(L, 5);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    iterator->theory = lua_touserdata(L, 3);
    iterator->value = (uint64_t)luaL_optinteger(L, 4, 0);
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, -2, 2);
    luaL_setmetatable(L, ITERATOR_TYPE);
    return 1;
}

static Status peek_any(Budget *budget, Iterator *iterator, bool *found) {
    WinningCursor *cursor = &iterator->cursor;
    Sum sum = cursor->position.sum;
    while (!*found && cursor->index < sum.count) {
        if (!cursor->is_open) {
            Game *game = sum.parts[cursor->index].game;
            cursor_start(budget, &cursor->moves, game, sum_state(sum, cursor->index),
                         cursor->position.misere);
            cursor->moves.theory = iterator->theory;
            cursor->moves.goal = (Goal){.state = cursor->moves.state, .value = iterator->value};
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
                                           : peek_any(search->budget, iterator, found);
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
    game_object_note_use(L, cursor->position.sum);
    SumBuffer *result = call_scratch(L);
    bool found = false;
    Search search;
    asking_begin(L, &search, false);
    Status status = peek(&search, iterator, result, &found);
    asking_end_about(L, &search, cursor->position.sum, status, cursor->grounds);
    if (!found) {
        iterator->is_done = true;
        winning_free(host_budget(L), cursor);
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
    if (!host_puts_off_finaliser(L, iterator->is_running)) {
        iterator->finalised = true;
        winning_free(host_budget(L), &iterator->cursor);
    }
    return 0;
}

static void push_group(lua_State *L, const MoveList *list, size_t group, bool misere) {
    if (!move_list_is_bulk(list, group)) {
        position_push(L, (Position){move_list_single(list, group), misere});
        return;
    }
    Bulk bulk = move_list_bulk(list, group);
    if (bulk.form != FORM_RANGE) {
        lua_pushboolean(L, false);
        return;
    }
    const int64_t ends[] = {bulk.base.words[0], bulk.base.words[0] + (int64_t)(bulk.size - 1)};
    states_push_array(L, (State){ends, 2});
}

// core.list_groups(iterator, most, groups) runs the rule of a lone component, and fills the array
// with its bulk forms and its first single moves: a position, { low, high } for a range, or false
// for another form. Its field `singles` counts them all. This holds even if the rule is stopped.
static int list_groups(lua_State *L) {
    Iterator *iterator = arguments_object(L, 1, ITERATOR_TYPE);
    lua_Integer most = luaL_checkinteger(L, 2);
    Position lone = iterator->cursor.position;
    MoveList *list = &iterator->cursor.moves.list;
    luaL_argcheck(L, lone.sum.count == 1 && !iterator->finalised, 1, "not a lone component");
    list->is_misere = lone.misere;
    Budget *budget = host_budget(L);
    Status status = game_list_moves(budget, lone.sum.parts[0].game, sum_state(lone.sum, 0), list);
    lua_Integer singles = 0;
    for (size_t group = 0; group < list->groups.count; group++) {
        if (move_list_is_bulk(list, group) || ++singles <= most) {
            push_group(L, list, group, lone.misere);
            lua_rawseti(L, 3, (lua_Integer)lua_rawlen(L, 3) + 1);
        }
    }
    lua_pushinteger(L, singles);
    lua_setfield(L, 3, "singles");
    move_list_free(budget, list);
    errors_check(L, status);
    return 0;
}

static Status note_labelled(lua_State *L, Iterator *iterator, size_t group, bool *is_wanted) {
    MoveCursor *moves = &iterator->cursor.moves;
    Budget *budget = host_budget(L);
    if (!move_list_is_bulk(&moves->list, group)) {
        position_push(L, (Position){move_list_single(&moves->list, group), moves->list.is_misere});
        lua_setfield(L, -2, "to");
        return STATUS_OK;
    }
    TRY(canonical_make(budget, position_check(L, 3).sum, &moves->canonical));
    return canonical_is_in_bulk(budget, &moves->canonical, move_list_bulk(&moves->list, group),
                                is_wanted);
}

// core.list_labels(iterator, most, result) runs the rule of a lone component for at most so many
// calls of `to`. It gives the arguments of each label, in order, and whether that was all. The
// field `to` of each has what its move leaves; for a bulk form, `has_result` says if it names that
// one.
static int list_labels(lua_State *L) {
    Iterator *iterator = arguments_object(L, 1, ITERATOR_TYPE);
    Position lone = iterator->cursor.position;
    MoveList *list = &iterator->cursor.moves.list;
    luaL_argcheck(L, lone.sum.count == 1 && !iterator->finalised, 1, "not a lone component");
    move_list_reset(list, (size_t)luaL_checkinteger(L, 2));
    lua_settop(L, 3);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, 4);
    list->labels = luaL_ref(L, LUA_REGISTRYINDEX);
    list->is_misere = lone.misere;
    list->has_repeats = true;
    Budget *budget = host_budget(L);
    Status status = game_list_moves(budget, lone.sum.parts[0].game, sum_state(lone.sum, 0), list);
    luaL_unref(L, LUA_REGISTRYINDEX, list->labels);
    list->labels = 0;
    errors_check(L, status);
    for (size_t group = 0; group < list->groups.count; group++) {
        if (lua_rawgeti(L, 4, (lua_Integer)group + 1) == LUA_TTABLE) {
            bool has_result = false;
            errors_check(L, note_labelled(L, iterator, group, &has_result));
            lua_pushboolean(L, has_result);
            lua_setfield(L, -2, "has_result");
            lua_rawseti(L, 5, (lua_Integer)lua_rawlen(L, 5) + 1);
        }
        lua_settop(L, 5);
    }
    lua_pushboolean(L, !move_list_is_cut(list));
    move_list_free(budget, list);
    return 2;
}

void iterator_open(lua_State *L) {
    static const luaL_Reg plain[] = {{"new_iterator", new_iterator}, {NULL, NULL}};
    static const luaL_Reg framed[] = {
        {"next_move", next_move},
        {"list_groups", list_groups},
        {"list_labels", list_labels},
        {NULL, NULL},
    };
    arguments_new_type(L, ITERATOR_TYPE);
    lua_pushcfunction(L, finalise);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    luaL_setfuncs(L, plain, 0);
    call_register(L, framed);
}
