// Converts the rules of a take-and-break game between Lua and C.
#ifndef NIM_BIND_THEORIES_HEAP_CODE_H
#define NIM_BIND_THEORIES_HEAP_CODE_H

#include <lua.h>

#include "theory/heap/code/code.h"

// Reads { code = text }, or { amounts = ascending list, all_but = boolean }, into a zeroed Code
// that some userdata owns. Any other table gives the empty code.
void heap_code_read(lua_State *L, int index, Code *code);

// Pushes a nim.codes.Rules.
void heap_code_push(lua_State *L, const Code *code);

#endif
