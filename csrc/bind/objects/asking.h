// A search that Lua has asked for.
#ifndef NIM_BIND_OBJECTS_ASKING_H
#define NIM_BIND_OBJECTS_ASKING_H

#include "bind/host/call.h"
#include "solve/plan.h"

// Nothing may raise a Lua error between this and asking_end.
static inline void asking_begin(lua_State *L, Search *search, bool bare) {
    plan_begin(search, &host_get(L)->solver, bare);
}

// Raises an error if the status is a failure. If it was a game's own function that asked, what that
// function gives rests on these grounds too.
static inline void asking_end(lua_State *L, Search *search, Status status, Grounds grounds) {
    Asker *asker = ((Host *)search->budget)->asker;
    search_end(search);
    errors_check(L, status);
    if (asker != NULL) {
        asker->grounds = grounds_weaker(asker->grounds, grounds);
    }
}

#endif
