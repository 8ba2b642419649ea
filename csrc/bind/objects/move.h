// The userdata of a move. Only the solver makes one, so it is legal wherever its component stands.
#ifndef NIM_BIND_OBJECTS_MOVE_H
#define NIM_BIND_OBJECTS_MOVE_H

#include <lua.h>

#include "game/sum.h"

// Pushes the move that replaces a component of the position at stack index `position`.
// Pushes nil if `index` is past its last component.
void move_push(lua_State *L, int position, size_t index, Sum result);

#endif
