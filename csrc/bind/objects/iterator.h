// The userdata behind p:moves() and p:winning_moves().
#ifndef NIM_BIND_OBJECTS_ITERATOR_H
#define NIM_BIND_OBJECTS_ITERATOR_H

#include <lua.h>

void iterator_open(lua_State *L);

#endif
