#include "bind/rules/prover.h"

#include "bind/host/call.h"
#include "bind/module.h"
#include "bind/objects/position.h"

enum {
    STACK_SLOTS = 6,
    DEEPEST_CALL = CALL_DEPTH_LIMIT / 2, // The prover calls the solver too.
};

// Takes a game, a request, and whether a slice asks.
static int enter_prover(lua_State *L) {
    static const char *const RESULTS[] = {"not yet", "found",    "never", "as before",
                                          "put off", "hopeless", NULL};
    const ProofRequest *request = lua_touserdata(L, 2);
    Part part = {lua_touserdata(L, 1), 0, request->state.length};
    host_push(L);
    lua_getiuservalue(L, -1, HOST_PROVER);
    lua_pushvalue(L, 3);
    lua_call(L, 1, 1);
    position_push(L, (Position){{&part, 1, request->state.words}, request->is_misere});
    lua_pushstring(L, request->of_values ? "grundy" : "losing");
    lua_pushnumber(L, request->seconds);
    lua_call(L, 3, 1);
    lua_pushinteger(L, luaL_checkoption(L, -1, NULL, RESULTS));
    return 1;
}

Status prover_prove(Budget *budget, Game *game, ProofRequest request, ProofResult *result) {
    Host *host = (Host *)budget;
    lua_State *L = host->thread;
    lua_Integer number = PROOF_NOT_YET;
    if (host->calls > DEEPEST_CALL) {
        return STATUS_OK;
    }
    if (!lua_checkstack(L, STACK_SLOTS)) {
        return call_refuse_stack(budget);
    }
    Progress progress = budget->progress;
    errors_push_text_handler(L);
    lua_pushcfunction(L, enter_prover);
    lua_pushlightuserdata(L, game);
    lua_pushlightuserdata(L, &request);
    lua_pushboolean(L, budget->slice != NULL);
    Status status = errors_call_for_core(L, host, 3, &number);
    budget->progress = progress;
    if (status_is_limit(status)) {
        return status;
    }
    // A host may have made the prover's files unreachable. The search may still answer.
    *result = status == STATUS_OK ? (ProofResult)number : PROOF_NEVER;
    return STATUS_OK;
}

// core.set_prover(load)
static int set_prover(lua_State *L) {
    host_push(L);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, HOST_PROVER);
    return 0;
}

void prover_open(lua_State *L) {
    lua_pushcfunction(L, set_prover);
    lua_setfield(L, -2, "set_prover");
}
