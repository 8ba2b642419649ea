// The frame around each call from Lua: its deadline, Ctrl-C, progress and scratch memory.
#ifndef NIM_BIND_HOST_CALL_H
#define NIM_BIND_HOST_CALL_H

#include "bind/host/errors.h"

// Rules may call the solver, but Lua allows only 200 nested C calls.
enum {
    CALL_DEPTH_LIMIT = 48
};

// Like luaL_setfuncs, but each function runs inside a call frame, where it may spend work. It
// cannot run while the host is locked, so the core need not be re-entrant where it polls or
// allocates.
void call_register(lua_State *L, const luaL_Reg *functions);

// The same for one function. A chore that could be suspended calls `stand_in`, with no new frame.
void call_register_with_stand_in(lua_State *L, luaL_Reg function, lua_CFunction stand_in);

// For when lua_checkstack fails.
Status call_refuse_stack(Budget *budget);

// An empty buffer that is freed when the running call ends, even by an error.
SumBuffer *call_scratch(lua_State *L);

#endif
