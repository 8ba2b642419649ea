// The work that is done backwards over a graph, once its nodes are there. A pass that time or a
// pause has stopped stays with the graph, and goes on from there.
#ifndef NIM_SOLVE_LOOPY_PASS_H
#define NIM_SOLVE_LOOPY_PASS_H

#include "solve/loopy/nodes.h"

// These bring `solved`, or `valued`, up to the number of nodes. No other pass may lie stopped.
Status pass_find_outcomes(Budget *budget, Graph *graph);
Status pass_find_values(Budget *budget, Graph *graph);

void pass_drop(Budget *budget, Graph *graph);

#endif
