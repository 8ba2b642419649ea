// The making of one automaton, for the functions that can take long over it. Their last argument
// may be a core.new_operation(). In a chore they then give nothing if its time runs out, and go on
// when they are called again with the same arguments.
#ifndef NIM_BIND_AUTOMATA_OPERATION_H
#define NIM_BIND_AUTOMATA_OPERATION_H

#include "bind/automata/objects.h"
#include "theory/automaton/losing_box.h"

typedef struct {
    Making making;
    Sample sample;
    LosingBox box;
} Operation;

typedef Status OperationStep(Budget *budget, Operation *operation, const void *arguments,
                             Automaton *result);

// `index` is that of the last argument. Gives the results of the Lua function.
int operation_run(lua_State *L, int index, OperationStep *step, const void *arguments);

#endif
