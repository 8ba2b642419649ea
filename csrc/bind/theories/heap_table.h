#ifndef NIM_BIND_THEORIES_HEAP_TABLE_H
#define NIM_BIND_THEORIES_HEAP_TABLE_H

#include <lua.h>

// Adds core.heap_table and core.find_period.
void heap_table_open(lua_State *L);

#endif
