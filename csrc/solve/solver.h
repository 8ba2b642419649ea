// What one host has solved that belongs to no single game: the joint game and its graphs.
#ifndef NIM_SOLVE_SOLVER_H
#define NIM_SOLVE_SOLVER_H

#include "solve/joint.h"

// Only `budget` needs setting.
typedef struct {
    Budget *budget;
    Joint *joint;
    struct Graph *graphs;
    size_t searches;        // Running now. While there are any, the joint stays.
    size_t dead_components; // In the joint, of games that are gone.
    bool joint_is_stale;    // It goes when the last search ends.
} Solver;

Status solver_joint(Solver *solver, Joint **joint);

// Frees the joint and the graphs, now or when the last search ends.
void solver_drop_joint(Solver *solver);

// Frees what has been solved for a game, which no search may have open.
void solver_forget(Solver *solver, Game *game);

// The same for a game that will not be asked again. It spares the work done on other games.
void solver_retire(Solver *solver, Game *game);

#endif
