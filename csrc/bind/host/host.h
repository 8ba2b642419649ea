// What one Lua state holds for the core: its budgets, its solver, and the call that is running.
#ifndef NIM_BIND_HOST_HOST_H
#define NIM_BIND_HOST_HOST_H

#include <lauxlib.h>
#include <lua.h>

#include "solve/solver.h"

typedef struct {
    double time;    // On budget_clock; infinite when there is none.
    double seconds; // The setting that made it, for the message.
    double noticed; // When a coroutine was first found running past it, or 0.
} Deadline;

// Where core.within_work stops. Both are INT64_MAX outside it.
typedef struct {
    int64_t work;
    int64_t instructions;
} Allowance;

// The chore that is running, if `thread` is set.
typedef struct {
    lua_State *thread;
    double end; // On budget_clock.
} ChoreTurn;

// What is known of the error that was raised last. Its text is a user value of the host.
typedef struct {
    Status kind;
    bool system_refused; // As in the Budget.
    bool is_current;     // No protected call has begun since, so it may be raised again.
} LastError;

// User values of the host.
enum {
    HOST_PROGRESS = 1,
    HOST_ERROR,
    HOST_IDLE_LOOP,
    HOST_TOS,
    HOST_COMPILER, // A function that loads it.
    HOST_PROVER,   // Likewise.
    HOST_USER_VALUES = HOST_PROVER,
};

// A Lua function of a game that is running. What it asks of the solver, its answer rests on.
typedef struct Asker {
    Game *game;
    Grounds grounds;
    struct Asker *outer;
} Asker;

typedef struct {
    Budget budget; // First, so that its poll can find the host.
    Solver solver;
    int64_t last_serial; // Of games, tasks, and core.new_serial.
    int objects;         // In the registry: a weak table from the addresses of userdata to them.
    struct ToPool *tos;
    bool finalised;
    lua_State *thread; // Of the innermost running call.
    lua_State *main_thread;
    SumBuffer *scratch; // Of that call too.
    int calls;          // How many are running, one inside the other.
    int attempts;       // Likewise.
    int64_t tasks;      // That are not closed.
    ChoreTurn chore;
    Asker *asker;
    Grounds weakest; // Of all answers since core.grounds_of began.
    // The limits.
    double seconds;
    Deadline deadline;
    Allowance allowance;
    // For hooks.c.
    struct Watch *watches;
    lua_Hook script_hook; // What debug.sethook sets.
    // For the progress function.
    bool reports;
    double started;
    double next_report;
    // Lua code may run in the middle of the core's own: a progress function or a finaliser.
    bool is_locked;     // That code cannot call the solver.
    bool frees_garbage; // Finalisers may run all the same, since their objects are not in use.
    size_t memory_told; // How much of our memory the collector has heard of.
    LastError error;
    int64_t stops; // How many errors a limit has raised, since Lua code may catch them.
} Host;

Host *host_push(lua_State *L);
Host *host_get(lua_State *L);
Budget *host_budget(lua_State *L);

// Lets C find the userdata on top of the stack again, by the address of its block.
void host_register_object(lua_State *L, const Host *host);

// Pushes such a userdata. Gives false, with nil pushed, once the collector has found it dead.
// Needs two free stack slots.
bool host_push_object(lua_State *L, const Host *host, const void *block);

void host_push_weak_table(lua_State *L, const char *mode);

// Brings the deadline forward to so many seconds from now, unless it is earlier already.
void host_limit_time(Host *host, double seconds);

// For a __gc, with its object at index 1. Another finaliser may have revived the object, so it may
// be in use. If it is, or could be, this asks the collector for a later turn and gives true.
bool host_puts_off_finaliser(lua_State *L, bool is_in_use);

#endif
