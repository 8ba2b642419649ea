// Loopy games, as a graph of joint states. A question adds all that its state can reach as one
// batch. Earlier batches lead to nothing newer, so their answers are final.
#ifndef NIM_SOLVE_LOOPY_GRAPH_H
#define NIM_SOLVE_LOOPY_GRAPH_H

#include "solve/solver.h"

#define NODE_NO_VALUE UINT32_MAX

typedef enum {
    MARK_AT_HORIZON = 1,
    MARK_SEES_HORIZON = 2, // Play from here can come to the horizon.
    MARK_SEES_SUM = 4,     // Play from here can come to several components.
    MARK_UNDECIDED = 8,    // Its outcome, shown as D, depends on the horizon.
} Mark;

typedef struct {
    size_t first_edge;
    uint32_t edge_count;
    uint32_t distance; // 1 more than the remoteness: see GRAPH_SINK.
    uint32_t value;    // Its finite nim-value, or NODE_NO_VALUE.
    uint32_t rank;     // When it got that value. The winner of a sum brings the total rank down.
    uint8_t outcome;
    uint8_t marks;
} Node;

// A lost position at distance 0. A finished state that the mover wins gets one move, to here.
#define GRAPH_SINK 0

typedef struct Graph {
    StateTable states;
    ARRAY(Node) nodes; // By the number of the state.
    IndexArray edges;
    size_t valued; // The nodes below this have been given their values.
    bool misere;
    bool is_busy; // A rule that calls the solver gets another graph.
    struct Graph *next;
} Graph;

// The edges within a batch, backwards: those into node n are from starts[n - first] to the next.
typedef struct {
    size_t first;
    ARRAY(size_t) starts;
    IndexArray sources;
} Inbound;

static inline const uint32_t *graph_edges(const Graph *graph, size_t node) {
    return graph->edges.items + graph->nodes.items[node].first_edge;
}

typedef enum {
    GRAPH_OUTCOME,
    GRAPH_VALUE,      // Also fills in `value` and `rank`.
    GRAPH_REMOTENESS, // Also marks as undecided what a way past the horizon might shorten.
} GraphNeed;

Status graph_solve(Solver *solver, Sum sum, bool misere, GraphNeed need, Node *node);

// Frees a chain of graphs.
void graphs_free(Budget *budget, Graph *graph);

#endif
