// The graph of a loopy game: its nodes are joint states.
#ifndef NIM_SOLVE_LOOPY_NODES_H
#define NIM_SOLVE_LOOPY_NODES_H

#include "game/answer.h"
#include "game/state_table.h"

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
    Grounds grounds;   // Of the moves of all that it reaches.
    uint8_t outcome;
    uint8_t marks;
    uint16_t graph; // Its place in the chain. Ranks compare only within one, and earlier is lower.
} Node;

// A lost position at distance 0. A finished state that the mover wins gets one move, to here.
#define GRAPH_SINK 0

typedef struct Graph {
    StateTable states;
    ARRAY(Node) nodes; // By the number of the state.
    IndexArray edges;
    size_t solved;     // The nodes from this on are a batch that was stopped, and may go on.
    size_t valued;     // The nodes below this have been given their values.
    struct Pass *pass; // Over the last nodes, if one has been stopped.
    uint64_t owner;    // Of the slice that stopped the batch or the pass, or 0.
    bool misere;
    bool is_busy; // A rule that calls the solver gets another graph.
    struct Graph *next;
} Graph;

static inline const uint32_t *graph_edges(const Graph *graph, size_t node) {
    return graph->edges.items + graph->nodes.items[node].first_edge;
}

#endif
