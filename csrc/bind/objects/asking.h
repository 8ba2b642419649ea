// A search that Lua has asked for.
#ifndef NIM_BIND_OBJECTS_ASKING_H
#define NIM_BIND_OBJECTS_ASKING_H

#include "bind/host/call.h"
#include "game/blame.h"
#include "solve/plan.h"

// Nothing may raise a Lua error between this and asking_end.
static inline void asking_begin(lua_State *L, Search *search, bool bare) {
    plan_begin(search, &host_get(L)->solver, bare);
}

// If it was a game's own function that asked, what that function gives rests on these grounds too.
static inline void asking_rest_on(Host *host, Grounds grounds) {
    host->weakest = grounds_weaker(host->weakest, grounds);
    if (host->asker != NULL) {
        host->asker->grounds = grounds_weaker(host->asker->grounds, grounds);
    }
}

// Raises an error if the status is a failure, and else rests on the grounds.
static inline void asking_end(lua_State *L, Search *search, Status status, Grounds grounds) {
    search_end(search);
    errors_check(L, status);
    asking_rest_on((Host *)search->budget, grounds);
}

// The same for a question about one position, which an error at the horizon names.
static inline void asking_end_about(lua_State *L, Search *search, Sum sum, Status status,
                                    Grounds grounds) {
    asking_end(L, search, blame_question(search->budget, sum, status), grounds);
}

#endif
