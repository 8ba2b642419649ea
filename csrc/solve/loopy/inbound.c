// Counts the edges into each node, turns the counts into ends, and fills backwards from those.
#include "solve/loopy/inbound.h"

enum {
    WORK_PER_NODE = 2,
    WORK_PER_EDGE = 4,
};

static int64_t work_of(const Graph *graph, size_t node) {
    return WORK_PER_NODE + (int64_t)graph->nodes.items[node].edge_count * WORK_PER_EDGE;
}

static void count_edges(const Graph *graph, size_t node, Inbound *inbound) {
    for (size_t edge = 0; edge < graph->nodes.items[node].edge_count; edge++) {
        uint32_t target = graph_edges(graph, node)[edge];
        if (target >= inbound->first) {
            inbound->starts.items[target - inbound->first]++;
        }
    }
}

static void list_edges(const Graph *graph, size_t node, Inbound *inbound) {
    for (size_t edge = 0; edge < graph->nodes.items[node].edge_count; edge++) {
        uint32_t target = graph_edges(graph, node)[edge];
        if (target >= inbound->first) {
            size_t place = --inbound->starts.items[target - inbound->first];
            inbound->sources.items[place] = (uint32_t)node;
        }
    }
}

Status inbound_find(Budget *budget, const Graph *graph, Inbound *inbound) {
    size_t count = graph->nodes.count - inbound->first;
    TRY(ARRAY_RESERVE(budget, inbound->starts, count + 1));
    size_t *starts = inbound->starts.items;
    while (inbound->starts.count <= count) {
        starts[inbound->starts.count++] = 0;
        TRY(budget_spend_or_pause(budget, WORK_PER_NODE));
    }
    while (inbound->counted < count) {
        size_t node = inbound->first + inbound->counted++;
        count_edges(graph, node, inbound);
        TRY(budget_spend_or_pause(budget, work_of(graph, node)));
    }
    while (inbound->added_up < count) {
        size_t index = inbound->added_up++;
        starts[index + 1] += starts[index];
        TRY(budget_spend_or_pause(budget, WORK_PER_NODE));
    }
    TRY(ARRAY_RESERVE(budget, inbound->sources, starts[count] + 1));
    while (inbound->listed < count) {
        size_t node = inbound->first + inbound->listed++;
        list_edges(graph, node, inbound);
        TRY(budget_spend_or_pause(budget, work_of(graph, node)));
    }
    return STATUS_OK;
}

void inbound_free(Budget *budget, Inbound *inbound) {
    ARRAY_FREE(budget, inbound->starts);
    ARRAY_FREE(budget, inbound->sources);
}
