// For each value in turn, from 0, a node gets that value when:
// 1. its moves reach every smaller value, and none reaches this one; and
// 2. each move to a node with no value can be answered by a move to this value.
#include "solve/loopy/loopy_values.h"

enum {
    WORK_PER_EDGE = 6
};

typedef struct {
    uint32_t unanswered; // Moves that break the second condition.
    bool is_candidate;   // It has no value yet, and reaches every smaller one.
    bool reaches_value;
} Candidacy;

typedef struct {
    Budget *budget;
    Graph *graph;
    const Inbound *inbound;
    ARRAY(Candidacy) candidacies;
    IndexArray ready;
    uint32_t value;
    uint32_t next_rank;
} Valuer;

static Candidacy *candidacy_of(const Valuer *valuer, size_t node) {
    return &valuer->candidacies.items[node - valuer->inbound->first];
}

static bool has_value(const Valuer *valuer, size_t node) {
    return valuer->graph->nodes.items[node].value != NODE_NO_VALUE;
}

static Status look_for_value(const Valuer *valuer, size_t node, bool *found) {
    const Graph *graph = valuer->graph;
    size_t count = graph->nodes.items[node].edge_count;
    *found = false;
    for (size_t edge = 0; edge < count && !*found; edge++) {
        *found = graph->nodes.items[graph_edges(graph, node)[edge]].value == valuer->value;
    }
    return budget_spend(valuer->budget, (int64_t)(count + 1) * WORK_PER_EDGE);
}

static Status count_unanswered(Valuer *valuer, size_t node) {
    Candidacy *candidacy = candidacy_of(valuer, node);
    size_t count = valuer->graph->nodes.items[node].edge_count;
    candidacy->unanswered = 0;
    for (size_t edge = 0; edge < count; edge++) {
        uint32_t target = graph_edges(valuer->graph, node)[edge];
        bool is_answered = has_value(valuer, target);
        if (!is_answered && target >= valuer->inbound->first) {
            is_answered = candidacy_of(valuer, target)->reaches_value;
        } else if (!is_answered) {
            TRY(look_for_value(valuer, target, &is_answered));
        }
        candidacy->unanswered += is_answered ? 0 : 1;
    }
    if (candidacy->unanswered == 0) {
        TRY(ARRAY_PUSH(valuer->budget, valuer->ready, (uint32_t)node));
    }
    return budget_spend(valuer->budget, (int64_t)(count + 1) * WORK_PER_EDGE);
}

// The node has just come to reach the value, which answers every move to it.
static Status answer_moves_to(Valuer *valuer, size_t node) {
    const Inbound *inbound = valuer->inbound;
    const size_t *starts = inbound->starts.items + (node - inbound->first);
    candidacy_of(valuer, node)->reaches_value = true;
    for (size_t edge = starts[0]; edge < starts[1]; edge++) {
        uint32_t source = inbound->sources.items[edge];
        Candidacy *candidacy = candidacy_of(valuer, source);
        if (candidacy->is_candidate && !candidacy->reaches_value && --candidacy->unanswered == 0) {
            TRY(ARRAY_PUSH(valuer->budget, valuer->ready, source));
        }
    }
    return budget_spend(valuer->budget, (int64_t)(starts[1] - starts[0] + 1) * WORK_PER_EDGE);
}

static Status give_value(Valuer *valuer, size_t node) {
    const Inbound *inbound = valuer->inbound;
    valuer->graph->nodes.items[node].value = valuer->value;
    valuer->graph->nodes.items[node].rank = valuer->next_rank++;
    const size_t *starts = inbound->starts.items + (node - inbound->first);
    for (size_t edge = starts[0]; edge < starts[1]; edge++) {
        uint32_t source = inbound->sources.items[edge];
        if (!has_value(valuer, source) && !candidacy_of(valuer, source)->reaches_value) {
            TRY(answer_moves_to(valuer, source));
        }
    }
    return budget_spend(valuer->budget, (int64_t)(starts[1] - starts[0] + 1) * WORK_PER_EDGE);
}

static Status give_next_value(Valuer *valuer, bool *candidates_remain) {
    size_t first = valuer->inbound->first;
    size_t end = valuer->graph->nodes.count;
    for (size_t node = first; node < end; node++) {
        if (!has_value(valuer, node)) {
            TRY(look_for_value(valuer, node, &candidacy_of(valuer, node)->reaches_value));
        }
    }
    valuer->ready.count = 0;
    for (size_t node = first; node < end; node++) {
        if (candidacy_of(valuer, node)->is_candidate &&
            !candidacy_of(valuer, node)->reaches_value) {
            TRY(count_unanswered(valuer, node));
        }
    }
    for (size_t next = 0; next < valuer->ready.count; next++) {
        TRY(give_value(valuer, valuer->ready.items[next]));
    }
    *candidates_remain = false;
    for (size_t node = first; node < end; node++) {
        Candidacy *candidacy = candidacy_of(valuer, node);
        candidacy->is_candidate = candidacy->is_candidate && candidacy->reaches_value;
        *candidates_remain = *candidates_remain || candidacy->is_candidate;
    }
    return budget_spend(valuer->budget, (int64_t)(end - first) * WORK_PER_EDGE);
}

static Status solve(Valuer *valuer) {
    Graph *graph = valuer->graph;
    for (size_t node = valuer->inbound->first; node < graph->nodes.count; node++) {
        graph->nodes.items[node].value = NODE_NO_VALUE; // An interrupted run may have left one.
        bool is_candidate = (graph->nodes.items[node].marks & MARK_AT_HORIZON) == 0;
        TRY(ARRAY_PUSH(valuer->budget, valuer->candidacies, ((Candidacy){0, is_candidate, false})));
    }
    for (bool candidates_remain = true; candidates_remain; valuer->value++) {
        TRY(give_next_value(valuer, &candidates_remain));
    }
    return STATUS_OK;
}

Status loopy_values_solve(Budget *budget, Graph *graph, const Inbound *inbound) {
    Valuer valuer = {.budget = budget, .graph = graph, .inbound = inbound};
    valuer.next_rank = (uint32_t)inbound->first;
    Status status = solve(&valuer);
    ARRAY_FREE(budget, valuer.candidacies);
    ARRAY_FREE(budget, valuer.ready);
    return status;
}
