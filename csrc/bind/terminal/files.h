// What writing a file safely needs, beyond Lua's io library. Failures are reported as io does.
#ifndef NIM_BIND_TERMINAL_FILES_H
#define NIM_BIND_TERMINAL_FILES_H

#include <lua.h>

// The descriptor of the file that is the first argument, or -1 if it is closed.
int files_check_descriptor(lua_State *L);

// Adds its functions to the table on top of the stack.
void files_open(lua_State *L);

#endif
