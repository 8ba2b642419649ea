// For each value in turn, from 0, a node gets that value when:
// 1. its moves reach every smaller value, and none reaches this one; and
// 2. each move to a node with no value can be answered by a move to this value.
#include "solve/loopy/loopy_values.h"

enum {
    WORK_PER_EDGE = 6
};

static Candidacy *candidacy_of(const Valuer *valuer, size_t node) {
    return &valuer->candidacies.items[node - valuer->inbound->first];
}

static bool has_value(const Valuer *valuer, size_t node) {
    return valuer->graph->nodes.items[node].value != NODE_NO_VALUE;
}

static bool reaches_value(Valuer *valuer, size_t node) {
    const Graph *graph = valuer->graph;
    size_t count = graph->nodes.items[node].edge_count;
    valuer->edges_seen += count;
    for (size_t edge = 0; edge < count; edge++) {
        if (graph->nodes.items[graph_edges(graph, node)[edge]].value == valuer->value) {
            return true;
        }
    }
    return false;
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
            is_answered = reaches_value(valuer, target);
        }
        candidacy->unanswered += is_answered ? 0 : 1;
    }
    if (candidacy->unanswered == 0) {
        TRY(ARRAY_PUSH(valuer->budget, valuer->ready, (uint32_t)node));
    }
    valuer->edges_seen += count;
    return STATUS_OK;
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
    valuer->edges_seen += starts[1] - starts[0];
    return STATUS_OK;
}

static Status give_value(Valuer *valuer, size_t node) {
    const Inbound *inbound = valuer->inbound;
    valuer->graph->nodes.items[node].value = valuer->value;
    valuer->graph->nodes.items[node].rank = (uint32_t)inbound->first + valuer->given++;
    const size_t *starts = inbound->starts.items + (node - inbound->first);
    for (size_t edge = starts[0]; edge < starts[1]; edge++) {
        uint32_t source = inbound->sources.items[edge];
        if (!has_value(valuer, source) && !candidacy_of(valuer, source)->reaches_value) {
            TRY(answer_moves_to(valuer, source));
        }
    }
    valuer->edges_seen += starts[1] - starts[0];
    return STATUS_OK;
}

static Status start(Valuer *valuer, size_t node) {
    Node *own = &valuer->graph->nodes.items[node];
    own->value = NODE_NO_VALUE; // A run that was dropped may have left one.
    Candidacy candidacy = {.is_candidate = (own->marks & MARK_AT_HORIZON) == 0};
    return ARRAY_PUSH(valuer->budget, valuer->candidacies, candidacy);
}

static Status take_step(Valuer *valuer, size_t step) {
    size_t node = valuer->inbound->first + step;
    if (valuer->stage == VALUING_START) {
        return start(valuer, node);
    }
    if (valuer->stage == VALUING_GIVE) {
        return give_value(valuer, valuer->ready.items[step]);
    }
    Candidacy *candidacy = candidacy_of(valuer, node);
    if (valuer->stage == VALUING_COUNT) {
        bool may_get_value = candidacy->is_candidate && !candidacy->reaches_value;
        return may_get_value ? count_unanswered(valuer, node) : STATUS_OK;
    }
    if (valuer->stage == VALUING_SIFT) {
        candidacy->is_candidate = candidacy->is_candidate && candidacy->reaches_value;
        valuer->has_candidates = valuer->has_candidates || candidacy->is_candidate;
    } else if (!has_value(valuer, node)) {
        candidacy->reaches_value = reaches_value(valuer, node);
    }
    return STATUS_OK;
}

static size_t steps_of_stage(const Valuer *valuer) {
    size_t nodes = valuer->graph->nodes.count - valuer->inbound->first;
    return valuer->stage == VALUING_GIVE ? valuer->ready.count : nodes;
}

Status loopy_values_solve(Valuer *valuer) {
    while (valuer->stage != VALUING_DONE) {
        while (valuer->done < steps_of_stage(valuer)) {
            valuer->edges_seen = 1;
            TRY(take_step(valuer, valuer->done++));
            TRY(budget_spend_or_pause(valuer->budget, (int64_t)valuer->edges_seen * WORK_PER_EDGE));
        }
        valuer->done = 0;
        valuer->stage++;
        if (valuer->stage == VALUING_DONE && valuer->has_candidates) {
            valuer->stage = VALUING_LOOK;
            valuer->value++;
            valuer->ready.count = 0;
            valuer->has_candidates = false;
        }
    }
    return STATUS_OK;
}

void loopy_values_free(Valuer *valuer) {
    ARRAY_FREE(valuer->budget, valuer->candidacies);
    ARRAY_FREE(valuer->budget, valuer->ready);
}
