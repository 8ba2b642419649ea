// The edges within a batch of nodes, backwards.
#ifndef NIM_SOLVE_LOOPY_INBOUND_H
#define NIM_SOLVE_LOOPY_INBOUND_H

#include "solve/loopy/nodes.h"

// It starts zeroed but for `first`.
typedef struct {
    size_t first;         // The batch is the nodes from this one on.
    ARRAY(size_t) starts; // The edges into node n are from starts[n - first] to the next.
    IndexArray sources;
    // How many nodes each stage has done.
    size_t counted;
    size_t added_up;
    size_t listed;
} Inbound;

// After a limit has stopped it, it can be called again.
Status inbound_find(Budget *budget, const Graph *graph, Inbound *inbound);

void inbound_free(Budget *budget, Inbound *inbound);

#endif
