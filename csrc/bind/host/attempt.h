// core.attempt: runs Lua code that may fail or never end, without swallowing Ctrl-C.
#ifndef NIM_BIND_HOST_ATTEMPT_H
#define NIM_BIND_HOST_ATTEMPT_H

#include <lua.h>

void attempt_open(lua_State *L);

#endif
