// Outcomes and distances of a batch of nodes, found backwards from the ends of the game.
#ifndef NIM_SOLVE_LOOPY_RETROGRADE_H
#define NIM_SOLVE_LOOPY_RETROGRADE_H

#include "solve/loopy/inbound.h"

typedef struct {
    uint32_t distance;
    uint32_t node;
} Event;

typedef struct {
    uint32_t open_moves; // Those that are not known to lead to an N-position.
    uint32_t longest;    // The greatest distance among those that are.
    uint32_t quickest;   // Of the wins found so far, or 0.
} OptionCounts;

// It starts zeroed but for the first three fields.
typedef struct {
    Budget *budget;
    Graph *graph;
    const Inbound *inbound;
    ARRAY(OptionCounts) tallies;
    ARRAY(Event) events; // A binary heap, with the least distance first.
    size_t marked;       // How many nodes have taken the marks of their moves.
    IndexArray pending;
} Retrograde;

// The batch's nodes start as draws, and those that nobody can win stay so. After time or a pause
// has stopped it, it can be called again.
Status retrograde_solve(Retrograde *work);

void retrograde_free(Retrograde *work);

#endif
