// The generalised Sprague-Grundy function of Smith, Fraenkel and Perl, on a batch of nodes.
#ifndef NIM_SOLVE_LOOPY_LOOPY_VALUES_H
#define NIM_SOLVE_LOOPY_LOOPY_VALUES_H

#include "solve/loopy/inbound.h"

typedef struct {
    uint32_t unanswered; // Moves that break the second condition.
    bool is_candidate;   // It has no value yet, and reaches every smaller one.
    bool reaches_value;
} Candidacy;

// All but the first are gone through for each value.
typedef enum {
    VALUING_START,
    VALUING_LOOK,
    VALUING_COUNT,
    VALUING_GIVE,
    VALUING_SIFT,
    VALUING_DONE,
} ValuingStage;

// It starts zeroed but for the first three fields.
typedef struct {
    Budget *budget;
    Graph *graph;
    const Inbound *inbound;
    ARRAY(Candidacy) candidacies;
    IndexArray ready;
    uint32_t value;
    uint32_t given; // How many nodes have got a value.
    ValuingStage stage;
    size_t done; // Of that stage's nodes.
    bool has_candidates;
    size_t edges_seen; // Since work was last reported.
} Valuer;

// A value that is given holds whatever lies past the horizon. A node that gets none is infinite,
// unless it sees the horizon. After time or a pause has stopped it, it can be called again.
Status loopy_values_solve(Valuer *valuer);

void loopy_values_free(Valuer *valuer);

#endif
