// The userdata that game:values returns: a read-only view of the start of a Sequence.
#ifndef NIM_BIND_OBJECTS_VALUES_H
#define NIM_BIND_OBJECTS_VALUES_H

#include <lua.h>

#include "base/period.h"

typedef struct {
    Sequence *sequence; // The view owns one reference.
    size_t count;       // It shows heaps 0 to count - 1.
} ValuesView;

// Pushes an empty view for the caller to fill, so that an error cannot leak the sequence.
ValuesView *values_push(lua_State *L);

// Pushes the preperiod, the period, the saltus, the last heap and the theorem; or nil for no
// period. Gives how many values that is.
int values_push_proof(lua_State *L, const Proof *proof);

#endif
