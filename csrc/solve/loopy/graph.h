// Loopy games, as a graph of joint states. A question adds all that its state can reach as one
// batch. Earlier batches lead to nothing newer, so their answers are final.
#ifndef NIM_SOLVE_LOOPY_GRAPH_H
#define NIM_SOLVE_LOOPY_GRAPH_H

#include "solve/joint.h"
#include "solve/loopy/nodes.h"

typedef enum {
    GRAPH_OUTCOME,
    GRAPH_VALUE,      // Also fills in `value` and `rank`.
    GRAPH_REMOTENESS, // Also marks as undecided what a way past the horizon might shorten.
} GraphNeed;

// `graphs` is the head of a chain, which gains a graph when none of this convention is free.
Status graph_solve(Joint *joint, Graph **graphs, Position position, GraphNeed need, Node *node);

// These take a whole chain.
void graphs_drop_unfinished(Budget *budget, Graph *graph, uint64_t owner);
void graphs_free(Budget *budget, Graph *graph);

#endif
