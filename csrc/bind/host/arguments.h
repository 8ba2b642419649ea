// Checks of Lua values. Each raises an error that names the value, as `what`, and the cause.
#ifndef NIM_BIND_HOST_ARGUMENTS_H
#define NIM_BIND_HOST_ARGUMENTS_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

// An integer, a whole float below 2^53, or a string of digits.
int64_t arguments_integer(lua_State *L, int index, const char *what);

// The same, but not negative.
int64_t arguments_natural(lua_State *L, int index, const char *what);

// A userdata whose metatable is registered as `type`.
void *arguments_object(lua_State *L, int index, const char *type);

// Whether a field of a table is true.
bool arguments_flag(lua_State *L, int table, const char *name);

// Registers a metatable that users cannot reach, and leaves it on the stack.
void arguments_new_type(lua_State *L, const char *type);

#endif
