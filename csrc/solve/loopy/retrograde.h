// Outcomes and distances of a batch of nodes, found backwards from the ends of the game.
#ifndef NIM_SOLVE_LOOPY_RETROGRADE_H
#define NIM_SOLVE_LOOPY_RETROGRADE_H

#include "solve/loopy/nodes.h"

// The batch's nodes start as draws, and those that nobody can win stay so.
Status retrograde_solve(Budget *budget, Graph *graph, const Inbound *inbound);

#endif
