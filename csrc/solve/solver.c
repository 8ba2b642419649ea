#include "solve/solver.h"

#include "solve/loopy/graph.h"
#include "solve/search/memo.h"

Status solver_joint(Solver *solver, Joint **joint) {
    if (solver->joint == NULL) {
        TRY(joint_new(solver->budget, &solver->joint));
    }
    *joint = solver->joint;
    return STATUS_OK;
}

void solver_drop_joint(Solver *solver) {
    solver->joint_is_stale = solver->searches > 0;
    if (solver->joint_is_stale) {
        return;
    }
    graphs_free(solver->budget, solver->graphs);
    solver->graphs = NULL;
    joint_free(solver->joint);
    solver->joint = NULL;
    solver->dead_components = 0;
}

void solver_forget(Solver *solver, Game *game) {
    memos_free(solver->budget, game);
    game->empty_heap = EMPTY_HEAP_UNTRIED;
    game->live_heaps = 0;
    if (game->joint_components > 0) {
        game->joint_components = 0;
        solver_drop_joint(solver);
    }
}

void solver_retire(Solver *solver, Game *game) {
    memos_free(solver->budget, game);
    solver->dead_components += game->joint_components;
    if (solver->joint != NULL && 2 * solver->dead_components >= solver->joint->components.count) {
        solver_drop_joint(solver);
    }
}
