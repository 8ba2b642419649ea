// Calls one of a game's Lua functions on a state.
#ifndef NIM_BIND_RULES_CALLBACK_H
#define NIM_BIND_RULES_CALLBACK_H

#include "bind/host/call.h"

typedef struct Callback Callback;

// Takes the function's result from the top of the stack, or raises an error.
typedef Answer (*ResultReader)(lua_State *L, const Callback *call);

struct Callback {
    const void *owner; // A registered userdata, whose user value `slot` is the function.
    int slot;
    ResultReader read;
    Game *game;
    State state;
    MoveList *list;        // If set, the function is first given a `to` that adds to it,
    const uint64_t *value; // and if this is set, then that number.
    size_t named_before;   // Set by callback_run.
};

// Makes a field of the table at index 1 a user value of the userdata on top of the stack, and gives
// whether it is a function.
bool callback_keep(lua_State *L, const char *name, int slot);

// Whether the function has called `to`.
bool callback_named_moves(const Callback *call);

// The answer rests on all that the function asked of the solver. If `to` cut the function short,
// it is 0.
Status callback_run(Budget *budget, Callback *call, Answer *answer);

// 1 for any result that Lua takes as true, else 0.
Answer callback_read_flag(lua_State *L, const Callback *call);

#endif
