// Equality and keys of positions.
#ifndef NIM_BIND_OBJECTS_COMPARE_H
#define NIM_BIND_OBJECTS_COMPARE_H

#include <lua.h>

void compare_open(lua_State *L);

#endif
