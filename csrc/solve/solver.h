// The owner of what one host has solved: the games' memos, the joint game, its graphs, and the
// searches that were stopped or paused.
#ifndef NIM_SOLVE_SOLVER_H
#define NIM_SOLVE_SOLVER_H

#include "game/graph_parts.h"
#include "solve/loopy/graph.h"
#include "solve/search/paused.h"

// Only `budget` needs setting.
typedef struct {
    Budget *budget;
    Joint *joint;
    Graph *graphs;
    Stack stopped;
    PausedSearch *paused;
    GraphParts graph_parts;
    uint64_t last_sum_serial;
    size_t searches;        // Running now. While there are any, the joint stays.
    size_t dead_components; // In the joint, of games that are gone.
    bool joint_is_stale;    // It goes when the last search ends.
} Solver;

Status solver_joint(Solver *solver, Joint **joint);

// Solves a position in the graph of its convention.
Status solver_solve_graph(Solver *solver, Position position, GraphNeed need, Node *node);

static inline bool solver_has_stopped_search(const Solver *solver) {
    return solver->stopped.frames.count > 0;
}

void solver_drop_stopped_search(Solver *solver);

// Frees all that is kept only so that a stopped call can go on.
void solver_drop_unfinished(Solver *solver);

// Frees what is kept only so that the slices of one question can go on.
void solver_drop_paused(Solver *solver, uint64_t owner);

// Frees the joint and the graphs, now or when the last search ends.
void solver_drop_joint(Solver *solver);

// Whether a running search has a state of the game open. It drops any other that has one.
bool solver_is_solving(Solver *solver, const Game *game);

// Frees what has been solved for a game that is not being solved, and has its theories forget.
void solver_forget(Solver *solver, Game *game);

// Frees the memos of a game that will not be asked again. It spares the work done on other games.
void solver_retire(Solver *solver, Game *game);

#endif
