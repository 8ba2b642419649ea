// The `to` that a rule calls with each of its moves.
#ifndef NIM_BIND_RULES_TO_H
#define NIM_BIND_RULES_TO_H

#include "bind/objects/game_object.h"

// The userdata itself.
typedef struct Collector {
    Rules *rules; // NULL while no rule has it.
    const Query *query;
    MoveList *list;
    Status failure; // Kept here, since a rule may catch the error.
} Collector;

// Pushes a new `to`, at rest.
Collector *to_push(lua_State *L);

#endif
