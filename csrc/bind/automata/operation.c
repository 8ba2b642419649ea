#include "bind/automata/operation.h"

#include <math.h>

#include "bind/host/arguments.h"
#include "bind/module.h"

#define OPERATION_TYPE "nim.Operation"

// A chore cannot always be suspended when its time is up, and must not crawl then.
#define SHORTEST_SLICE 0.0005

static void free_operation(Budget *budget, Operation *operation) {
    making_free(budget, &operation->making);
    sample_free(budget, &operation->sample);
    losing_box_free(budget, &operation->box);
    *operation = (Operation){0};
}

int operation_run(lua_State *L, int index, OperationStep *step, const void *arguments) {
    Host *host = host_get(L);
    Budget *budget = &host->budget;
    Operation own = {0};
    Operation *kept = luaL_testudata(L, index, OPERATION_TYPE);
    Operation *operation = kept != NULL ? kept : &own;
    Automaton *result = objects_push(L, AUTOMATON_TYPE, sizeof *result);
    Slice slice = {0};
    Slice *outer = budget->slice;
    budget->slice = NULL;
    if (kept != NULL && L == host->chore.thread) {
        slice.end = fmax(host->chore.end, budget_clock() + SHORTEST_SLICE);
        budget->slice = &slice;
        budget_watch_slice(budget);
    }
    Status status = step(budget, operation, arguments, result);
    budget->slice = outer;
    budget_sweep(budget, &slice.litter, true);
    if (status == STATUS_PAUSED) {
        return 0;
    }
    free_operation(budget, operation);
    return objects_return_automaton(L, status, result);
}

static int new_operation(lua_State *L) {
    objects_push(L, OPERATION_TYPE, sizeof(Operation));
    return 1;
}

static int finalise(lua_State *L) {
    free_operation(host_budget(L), arguments_object(L, 1, OPERATION_TYPE));
    return 0;
}

void operation_open(lua_State *L) {
    objects_define(L, OPERATION_TYPE, (const luaL_Reg[]){{NULL, NULL}}, finalise);
    lua_pushcfunction(L, new_operation);
    lua_setfield(L, -2, "new_operation");
}
