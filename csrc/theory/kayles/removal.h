// The search for Node Kayles and Arc Kayles on one graph. A piece is a set of its vertices.
#ifndef NIM_THEORY_KAYLES_REMOVAL_H
#define NIM_THEORY_KAYLES_REMOVAL_H

#include "game/state_table.h"
#include "game/trials/trials.h"
#include "graphs/labeller.h"
#include "theory/kayles/board_graph.h"

typedef struct {
    Trials trials;
    BoardGraph board;
    bool takes_edges; // A move takes the two ends of an edge, and not a vertex with its neighbours.
    // The canonical forms that have been met, and for each the first set that had it.
    StateTable forms;
    ARRAY(Bits) firsts;
    // Room to work in.
    Labeller labeller;
    IntegerArray subgraph;
    IndexArray products;
    bool is_awaited; // Its last question was paused.
} Removal;

void removal_start(Removal *removal, Adjacency graph, bool takes_edges);

Status removal_solve(Budget *budget, Removal *removal, Bits vertices, bool wants_value,
                     Answer *answer);

void removal_free(Budget *budget, Removal *removal);

#endif
