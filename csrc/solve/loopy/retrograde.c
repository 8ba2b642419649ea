// Nodes are settled in order of distance, so the first win found for a node is its quickest.
// Earlier batches offer any distances, which is why a plain queue will not do.
#include "solve/loopy/retrograde.h"

enum {
    WORK_PER_EVENT = 60,
    WORK_PER_EDGE = 6,
};

// For a node that is done with. Nothing else polls, so a stop never leaves one half done.
static Status spend(Retrograde *work, size_t edges) {
    return budget_spend_or_pause(work->budget, WORK_PER_EVENT + (int64_t)edges * WORK_PER_EDGE);
}

static Status schedule(Retrograde *work, uint32_t distance, size_t node) {
    Event event = {distance, (uint32_t)node};
    TRY(ARRAY_PUSH(work->budget, work->events, event));
    Event *heap = work->events.items;
    size_t at = work->events.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].distance > distance; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = event;
    return STATUS_OK;
}

static Event next_event(Retrograde *work) {
    Event *heap = work->events.items;
    Event first = heap[0];
    size_t count = --work->events.count;
    Event last = heap[count];
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && heap[child + 1].distance < heap[child].distance) {
            child++;
        }
        if (heap[child].distance >= last.distance) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return first;
}

// Tells a node the outcome of one of its moves.
static Status hear(Retrograde *work, size_t node, const Node *target) {
    OptionCounts *tally = &work->tallies.items[node - work->inbound->first];
    uint32_t distance = target->distance + 1;
    if (target->outcome == OUTCOME_P && (tally->quickest == 0 || distance < tally->quickest)) {
        tally->quickest = distance;
        return schedule(work, distance, node);
    }
    if (target->outcome == OUTCOME_N) {
        tally->longest = distance > tally->longest ? distance : tally->longest;
        if (--tally->open_moves == 0) {
            return schedule(work, tally->longest, node);
        }
    }
    return STATUS_OK;
}

static Status start(Retrograde *work, size_t node) {
    const Graph *graph = work->graph;
    Node *own = &graph->nodes.items[node];
    own->outcome = OUTCOME_D; // A run that was stopped may have settled it.
    own->distance = 0;
    TRY(ARRAY_PUSH(work->budget, work->tallies, ((OptionCounts){.open_moves = own->edge_count})));
    if (own->edge_count == 0 && (own->marks & MARK_AT_HORIZON) == 0) {
        TRY(schedule(work, 1, node));
    }
    for (size_t edge = 0; edge < own->edge_count; edge++) {
        uint32_t target = graph_edges(graph, node)[edge];
        if (target < work->inbound->first) {
            TRY(hear(work, node, &graph->nodes.items[target]));
        }
    }
    return spend(work, own->edge_count);
}

static Status settle(Retrograde *work, Event event) {
    Node *node = &work->graph->nodes.items[event.node];
    if (node->outcome != OUTCOME_D) {
        return spend(work, 0);
    }
    size_t index = event.node - work->inbound->first;
    node->outcome = work->tallies.items[index].quickest != 0 ? OUTCOME_N : OUTCOME_P;
    node->distance = event.distance;
    const size_t *starts = work->inbound->starts.items + index;
    for (size_t edge = starts[0]; edge < starts[1]; edge++) {
        TRY(hear(work, work->inbound->sources.items[edge], node));
    }
    return spend(work, starts[1] - starts[0]);
}

// Gives a node what passes back along a move. A node whose outcome is known stays decided.
static Status inherit(Retrograde *work, size_t node, const Node *target) {
    Node *own = &work->graph->nodes.items[node];
    uint8_t marks = target->marks;
    marks &= MARK_SEES_HORIZON | MARK_SEES_SUM | (own->outcome == OUTCOME_D ? MARK_UNDECIDED : 0);
    if ((marks & ~own->marks) != 0 || target->grounds > own->grounds) {
        own->marks |= marks;
        own->grounds = grounds_weaker(own->grounds, target->grounds);
        TRY(ARRAY_PUSH(work->budget, work->pending, (uint32_t)node));
    }
    return STATUS_OK;
}

static Status spread_marks(Retrograde *work) {
    const Graph *graph = work->graph;
    const Inbound *inbound = work->inbound;
    while (inbound->first + work->marked < graph->nodes.count) {
        size_t node = inbound->first + work->marked++;
        for (size_t edge = 0; edge < graph->nodes.items[node].edge_count; edge++) {
            TRY(inherit(work, node, &graph->nodes.items[graph_edges(graph, node)[edge]]));
        }
        TRY(spend(work, graph->nodes.items[node].edge_count));
    }
    while (work->pending.count > 0) {
        uint32_t node = work->pending.items[--work->pending.count];
        const size_t *starts = inbound->starts.items + (node - inbound->first);
        for (size_t edge = starts[0]; edge < starts[1]; edge++) {
            TRY(inherit(work, inbound->sources.items[edge], &graph->nodes.items[node]));
        }
        TRY(spend(work, starts[1] - starts[0]));
    }
    return STATUS_OK;
}

Status retrograde_solve(Retrograde *work) {
    while (work->inbound->first + work->tallies.count < work->graph->nodes.count) {
        TRY(start(work, work->inbound->first + work->tallies.count));
    }
    while (work->events.count > 0) {
        TRY(settle(work, next_event(work)));
    }
    return spread_marks(work);
}

void retrograde_free(Retrograde *work) {
    ARRAY_FREE(work->budget, work->tallies);
    ARRAY_FREE(work->budget, work->events);
    ARRAY_FREE(work->budget, work->pending);
}
