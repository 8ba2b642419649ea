// Stops Lua code at a signal or at the end of its time, by an error, so that work is saved on the
// way out. The process then dies of the signal, which tells a shell to stop as well.
#ifndef NIM_BIND_TERMINAL_SIGNALS_H
#define NIM_BIND_TERMINAL_SIGNALS_H

#include <lua.h>

// Adds its functions to the table on top of the stack.
void signals_open(lua_State *L);

#endif
