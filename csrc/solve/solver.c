#include "solve/solver.h"

#include "game/compiled.h"
#include "solve/search/piece_memo.h"

Status solver_joint(Solver *solver, Joint **joint) {
    if (solver->joint == NULL) {
        TRY(joint_new(solver->budget, &solver->joint));
    }
    *joint = solver->joint;
    return STATUS_OK;
}

Status solver_solve_graph(Solver *solver, Position position, GraphNeed need, Node *node) {
    Joint *joint = NULL;
    TRY(solver_joint(solver, &joint));
    Status status = graph_solve(joint, &solver->graphs, position, need, node);
    if (status == STATUS_MEMORY) {
        solver_drop_joint(solver); // It is full of states whose answers never came.
    }
    return status;
}

void solver_drop_stopped_search(Solver *solver) {
    if (solver_has_stopped_search(solver)) {
        stack_unwind(&solver->stopped, false);
        stack_free(&solver->stopped);
    }
}

void solver_drop_unfinished(Solver *solver) {
    solver_drop_stopped_search(solver);
    graphs_drop_unfinished(solver->budget, solver->graphs, 0);
}

void solver_drop_paused(Solver *solver, uint64_t owner) {
    paused_drop_of_owner(&solver->paused, owner);
    graphs_drop_unfinished(solver->budget, solver->graphs, owner);
}

bool solver_is_solving(Solver *solver, const Game *game) {
    if (game->slot.open_frames > 0) {
        solver_drop_stopped_search(solver);
        paused_drop_of_game(&solver->paused, game);
    }
    return game->slot.open_frames > 0;
}

void solver_drop_joint(Solver *solver) {
    solver->joint_is_stale = solver->searches > 0;
    if (solver->joint_is_stale) {
        return;
    }
    if (solver->joint != NULL && solver->joint->game.slot.open_frames > 0) {
        solver_drop_stopped_search(solver);
        paused_drop_of_game(&solver->paused, &solver->joint->game);
    }
    graphs_free(solver->budget, solver->graphs);
    solver->graphs = NULL;
    joint_free(solver->joint);
    solver->joint = NULL;
    solver->dead_components = 0;
}

static void free_solved(Solver *solver, Game *game) {
    memos_free(solver->budget, game);
    compiled_free(solver->budget, game);
    piece_memo_free(solver->budget, game);
    if (game->rules->shape == SHAPE_GRAPH) {
        graph_parts_free(solver->budget, &solver->graph_parts);
    }
}

void solver_forget(Solver *solver, Game *game) {
    solver_drop_stopped_search(solver); // It may hold the game's answers, if not its states.
    free_solved(solver, game);
    game->learnt = (Learnt){0};
    for (Theory **theory = game->theories; *theory != NULL; theory++) {
        if ((*theory)->forget != NULL) {
            (*theory)->forget(solver->budget, *theory);
        }
        *theory = (*theory)->is_recognised ? NULL : *theory;
    }
    if (game->slot.joint_components > 0) {
        game->slot.joint_components = 0;
        solver_drop_joint(solver);
    }
}

void solver_retire(Solver *solver, Game *game) {
    free_solved(solver, game);
    solver->dead_components += game->slot.joint_components;
    if (solver->joint != NULL && 2 * solver->dead_components >= solver->joint->components.count) {
        solver_drop_joint(solver);
    }
}
