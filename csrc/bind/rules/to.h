// The `to` that a rule calls with each of its moves.
#ifndef NIM_BIND_RULES_TO_H
#define NIM_BIND_RULES_TO_H

#include "bind/host/call.h"

// The userdata itself.
typedef struct {
    Host *host;
    Game *game; // NULL while no rule has it.
    State state;
    MoveList *list;
    size_t words_charged; // Of the list.
    int reference;        // To itself, in the registry.
    Status failure;       // Kept here, since a rule may catch the error.
} Collector;

// Lends a `to` to one run of a rule. Setting its game to NULL gives it back.
Collector *to_lend(Host *host, Game *game, State state, MoveList *list);

void to_push(lua_State *L, const Collector *collector);

#endif
