// The arithmetic of nim.field.
#ifndef NIM_BIND_OBJECTS_FIELD_H
#define NIM_BIND_OBJECTS_FIELD_H

#include <lua.h>

void field_open(lua_State *L);

#endif
