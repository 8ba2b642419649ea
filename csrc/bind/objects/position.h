// The userdata of a position. It is immutable and holds its states itself, so it has no finaliser.
#ifndef NIM_BIND_OBJECTS_POSITION_H
#define NIM_BIND_OBJECTS_POSITION_H

#include <lua.h>

#include "game/game.h"

#define POSITION_TYPE "nim.Position"

// Its user value keeps its games alive.
typedef struct PositionObject PositionObject;

// NULL for any other value.
const PositionObject *position_test(lua_State *L, int index);

// The view lasts as long as the userdata.
Position position_view(const PositionObject *object);
Position position_check(lua_State *L, int index);

// Reads the number of a component, and returns it counted from 0.
size_t position_check_index(lua_State *L, int index, Sum sum);

// Pushes a copy. Raises an error if its games cannot be added, or have no misère form.
void position_push(lua_State *L, Position position);

#endif
