// The generalised Sprague-Grundy function of Smith, Fraenkel and Perl, on a batch of nodes.
#ifndef NIM_SOLVE_LOOPY_LOOPY_VALUES_H
#define NIM_SOLVE_LOOPY_LOOPY_VALUES_H

#include "solve/loopy/nodes.h"

// A value that is given holds whatever lies past the horizon. A node that gets none is infinite,
// unless it sees the horizon.
Status loopy_values_solve(Budget *budget, Graph *graph, const Inbound *inbound);

#endif
