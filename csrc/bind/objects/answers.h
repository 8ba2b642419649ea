// The questions that Lua asks of a position, and the tables of nim-values that it asks of a game.
#ifndef NIM_BIND_OBJECTS_ANSWERS_H
#define NIM_BIND_OBJECTS_ANSWERS_H

#include <lua.h>

void answers_open(lua_State *L);

#endif
