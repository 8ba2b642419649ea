// Counting positions by their nim-values.
#ifndef NIM_BIND_OBJECTS_COUNT_H
#define NIM_BIND_OBJECTS_COUNT_H

#include <lua.h>

void count_open(lua_State *L);

#endif
