// What the games of one Lua state share: the solver, and the `to` objects that rules are given.
#ifndef NIM_BIND_RUNTIME_H
#define NIM_BIND_RUNTIME_H

#include "bind/host/call.h"
#include "solve/search/search.h"

// More than can be in use at once, so that a `to` rests between rules, and one kept is caught.
enum {
    TO_POOL_SIZE = CALL_DEPTH_LIMIT + 19
};

typedef struct {
    Solver solver;
    Host *host;
    int games; // In the registry: a weak table from each Game's address to its userdata.
    int tos;   // In the registry: the array of `to` objects.
    struct Collector *collectors[TO_POOL_SIZE];
    size_t next_collector;
    int64_t last_serial;
    bool finalised;
} Runtime;

// Raises an error once the Lua state has begun to close.
Runtime *runtime_get(lua_State *L);

// Nothing may raise a Lua error between these two. The second raises one if the status is a
// failure.
void runtime_begin_search(lua_State *L, Search *search, bool bare);
void runtime_end_search(lua_State *L, Search *search, Status status);

void runtime_open(lua_State *L);

#endif
