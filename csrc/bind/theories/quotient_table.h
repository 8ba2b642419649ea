// The userdata behind game:quotient and the solver's use of quotients. Elements count from 0.
#ifndef NIM_BIND_THEORIES_QUOTIENT_TABLE_H
#define NIM_BIND_THEORIES_QUOTIENT_TABLE_H

#include <lua.h>

void quotient_open(lua_State *L);

#endif
