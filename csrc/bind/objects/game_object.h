// The userdata that holds a Game whose clauses are Lua functions.
#ifndef NIM_BIND_OBJECTS_GAME_OBJECT_H
#define NIM_BIND_OBJECTS_GAME_OBJECT_H

#include "bind/runtime.h"

typedef struct {
    Game game; // First: every Game that a position names is one of these.
    Runtime *runtime;
    bool has_unsigned_values;
    bool has_lottery;
} Rules;

// Its user values, where the collector sees them. The clauses come first, each at its number + 1.
enum {
    RULES_DEFINITION = CLAUSE_COUNT + 1,
    RULES_ANCHORS, // The set of other games that its moves have led to.
    RULES_NAME,
    RULES_ORIGIN,
    RULES_IDENTITY,
    RULES_USER_VALUES = RULES_IDENTITY,
};

Rules *rules_check(lua_State *L, int index);

// Pushes the userdata of a game. Needs two free stack slots.
void rules_push(lua_State *L, const Game *game);

void rules_open(lua_State *L);

#endif
