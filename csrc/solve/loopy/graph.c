#include "solve/loopy/graph.h"

#include "solve/loopy/pass.h"

enum {
    WORK_PER_EDGE = 30,
    WORK_PER_NODE = 200,
};

typedef struct {
    Budget *budget;
    Joint *joint;
    Graph *graph;
    IntegerArray state;
    MoveList list;
} Explorer;

static Status add_moves(Explorer *explorer, State state, StateId id) {
    Budget *budget = explorer->budget;
    Graph *graph = explorer->graph;
    Game *game = &explorer->joint->game;
    move_list_reset(&explorer->list, 0);
    TRY(game_list_moves(budget, game, state, &explorer->list));
    Sum moves = sum_buffer_view(&explorer->list.store); // Each move of the joint game is one part.
    for (size_t index = 0; index < moves.count; index++) {
        StateId target = STATE_NONE;
        TRY(state_table_add_or_pause(budget, &graph->states, sum_state(moves, index), &target));
        TRY(ARRAY_PUSH(budget, graph->edges, target));
        TRY(budget_spend(budget, WORK_PER_EDGE));
    }
    if (moves.count > 0) {
        return STATUS_OK;
    }
    Answer outcome = ANSWER_UNKNOWN;
    TRY(game_result(budget, game, state, graph->misere, &outcome));
    explorer->list.grounds = grounds_weaker(explorer->list.grounds, outcome.grounds);
    if (outcome.value == OUTCOME_P) {
        return STATUS_OK;
    }
    // A drawn end is as good as a move to itself.
    return ARRAY_PUSH(budget, graph->edges, outcome.value == OUTCOME_N ? GRAPH_SINK : id);
}

static Status add_node(Explorer *explorer) {
    Graph *graph = explorer->graph;
    StateId id = (StateId)graph->nodes.count;
    TRY(state_table_read(explorer->budget, &graph->states, id, &explorer->state));
    State state = {explorer->state.items, explorer->state.count};
    if (graph->misere) {
        TRY(joint_check_misere(explorer->joint, state));
    }
    Node node = {.first_edge = graph->edges.count, .value = NODE_NO_VALUE, .outcome = OUTCOME_D};
    node.marks = state.length > 1 ? MARK_SEES_SUM : 0;
    bool at_horizon = false;
    TRY(game_is_at_horizon(explorer->budget, &explorer->joint->game, state, &at_horizon));
    if (at_horizon) {
        node.marks |= MARK_AT_HORIZON | MARK_SEES_HORIZON | MARK_UNDECIDED;
    } else {
        TRY(add_moves(explorer, state, id));
        node.grounds = grounds_after_search(explorer->list.grounds);
    }
    node.edge_count = (uint32_t)(graph->edges.count - node.first_edge);
    TRY(ARRAY_PUSH(explorer->budget, graph->nodes, node));
    if (explorer->budget->progress.task == NULL) {
        explorer->budget->progress.done++;
    }
    return budget_spend_or_pause(explorer->budget, WORK_PER_NODE);
}

static size_t end_of_edges(const Graph *graph) {
    const Node *last = &graph->nodes.items[graph->nodes.count - 1];
    return last->first_edge + last->edge_count;
}

static Status add_batch(Explorer *explorer) {
    Graph *graph = explorer->graph;
    graph->edges.count = end_of_edges(graph); // A node that was stopped may have left some.
    while (graph->nodes.count < graph->states.entries.count) {
        Status status = add_node(explorer);
        if (status_is_limit(status) && status != STATUS_PAUSED) {
            joint_blame(explorer->joint, (State){explorer->state.items, explorer->state.count});
            budget_append(explorer->budget,
                          "\n  a loopy game whose states grow without end needs a horizon");
        }
        TRY(status);
    }
    return pass_find_outcomes(explorer->budget, graph);
}

static bool has_unfinished_batch(const Graph *graph) {
    return graph->solved > 0 && graph->states.entries.count > graph->solved;
}

static void drop_unfinished(Budget *budget, Graph *graph) {
    pass_drop(budget, graph);
    graph->owner = 0;
    if (has_unfinished_batch(graph)) {
        state_table_truncate(budget, &graph->states, graph->solved);
        graph->nodes.count = graph->solved;
        graph->edges.count = end_of_edges(graph);
    }
}

static Status note_end(Budget *budget, Graph *graph, Status status) {
    if (status == STATUS_PAUSED) {
        // It stays with the question that began it, so dropping another loses nothing.
        graph->owner = graph->owner != 0 ? graph->owner : budget_slice_owner(budget);
    } else if (status == STATUS_OK) {
        graph->owner = 0;
    } else if (!status_may_go_on(status)) {
        drop_unfinished(budget, graph);
    }
    return status;
}

// A batch that has been stopped goes on if it is asked for again.
static Status find_node(Explorer *explorer, StateId *id) {
    Graph *graph = explorer->graph;
    State state = {explorer->state.items, explorer->state.count};
    *id = state_table_find(&graph->states, state);
    if (*id < graph->solved) {
        return STATUS_OK;
    }
    if (*id != graph->solved) {
        drop_unfinished(explorer->budget, graph);
        TRY(state_table_add(explorer->budget, &graph->states, state, id));
    }
    Status status = add_batch(explorer);
    return note_end(explorer->budget, graph, status);
}

static Status queue_unseen_moves(Budget *budget, const Graph *graph, size_t node, IndexArray *queue,
                                 StateTable *seen) {
    for (size_t edge = 0; edge < graph->nodes.items[node].edge_count; edge++) {
        int64_t target = graph_edges(graph, node)[edge];
        size_t count = seen->entries.count;
        StateId order = STATE_NONE;
        TRY(state_table_add(budget, seen, (State){&target, 1}, &order));
        if (order == count) {
            TRY(ARRAY_PUSH(budget, *queue, (uint32_t)target));
        }
        TRY(budget_spend(budget, WORK_PER_EDGE));
    }
    return STATUS_OK;
}

// Breadth first. `queue` and `seen` start empty.
static Status walk_to_horizon(Budget *budget, const Graph *graph, StateId start, IndexArray *queue,
                              StateTable *seen, bool *is_near) {
    TRY(ARRAY_PUSH(budget, *queue, start));
    size_t next = 0;
    for (size_t moves = 1; moves < graph->nodes.items[start].distance && !*is_near; moves++) {
        for (size_t end = queue->count; next < end; next++) {
            uint32_t node = queue->items[next];
            *is_near = *is_near || (graph->nodes.items[node].marks & MARK_AT_HORIZON) != 0;
            TRY(queue_unseen_moves(budget, graph, node, queue, seen));
        }
    }
    return STATUS_OK;
}

// A quicker win would pass the horizon in fewer moves than the known one takes.
static Status check_remoteness(Budget *budget, const Graph *graph, StateId start, Node *node) {
    IndexArray queue = {0};
    StateTable seen = {0};
    bool is_near = false;
    Status status = walk_to_horizon(budget, graph, start, &queue, &seen, &is_near);
    ARRAY_FREE(budget, queue);
    state_table_free(budget, &seen);
    node->marks |= is_near ? MARK_UNDECIDED : 0;
    return status;
}

static Status solve_with(Explorer *explorer, GraphNeed need, Node *node) {
    Budget *budget = explorer->budget;
    Graph *graph = explorer->graph;
    if (graph->nodes.count == 0) {
        const int64_t no_component = -1;
        StateId sink = STATE_NONE;
        TRY(state_table_add(budget, &graph->states, (State){&no_component, 1}, &sink));
        TRY(ARRAY_PUSH(budget, graph->nodes, ((Node){.outcome = OUTCOME_P})));
        graph->solved = 1;
        graph->valued = 1;
    }
    StateId id = STATE_NONE;
    TRY(find_node(explorer, &id));
    if (need == GRAPH_VALUE && id >= graph->valued) {
        if (has_unfinished_batch(graph)) {
            drop_unfinished(budget, graph);
        }
        TRY(note_end(budget, graph, pass_find_values(budget, graph)));
    }
    *node = graph->nodes.items[id];
    if (need == GRAPH_REMOTENESS && (node->marks & MARK_SEES_HORIZON) != 0) {
        return check_remoteness(budget, graph, id, node);
    }
    return STATUS_OK;
}

// Whether a graph has the state, or is at work on it, and need drop nothing for the question.
static bool helps(const Graph *graph, State state, GraphNeed need) {
    StateId id = state_table_find(&graph->states, state);
    if (id >= graph->solved) {
        return id == graph->solved;
    }
    return need != GRAPH_VALUE || id < graph->valued || !has_unfinished_batch(graph);
}

// The first that helps; or else the first that no other question has been paused in.
static Status find_graph(Explorer *explorer, Graph **link, GraphNeed need) {
    State state = {explorer->state.items, explorer->state.count};
    bool misere = explorer->list.is_misere;
    uint64_t owner = budget_slice_owner(explorer->budget);
    for (; *link != NULL; link = &(*link)->next) {
        Graph *graph = *link;
        if (graph->misere != misere || graph->is_busy) {
            continue;
        }
        if (helps(graph, state, need)) {
            explorer->graph = graph;
            return STATUS_OK;
        }
        if (explorer->graph == NULL && (graph->owner == 0 || graph->owner == owner)) {
            explorer->graph = graph;
        }
    }
    if (explorer->graph == NULL) {
        *link = budget_allocate_zeroed(explorer->budget, 1, sizeof **link);
        if (*link == NULL) {
            return STATUS_MEMORY;
        }
        (*link)->misere = misere;
        explorer->graph = *link;
    }
    return STATUS_OK;
}

static uint16_t place_in_chain(const Graph *first, const Graph *graph) {
    uint16_t place = 0;
    for (; first != NULL && first != graph && place < UINT16_MAX; first = first->next) {
        place++;
    }
    return place;
}

Status graph_solve(Joint *joint, Graph **graphs, Position position, GraphNeed need, Node *node) {
    Budget *budget = joint->budget;
    Explorer explorer = {.budget = budget, .joint = joint, .list.is_misere = position.misere};
    Status status = joint_join(joint, position.sum, &explorer.state);
    status = status == STATUS_OK ? find_graph(&explorer, graphs, need) : status;
    if (status == STATUS_OK) {
        explorer.graph->is_busy = true;
        status = solve_with(&explorer, need, node);
        explorer.graph->is_busy = false;
        node->graph = place_in_chain(*graphs, explorer.graph);
    }
    ARRAY_FREE(budget, explorer.state);
    move_list_free(budget, &explorer.list);
    return status;
}

void graphs_drop_unfinished(Budget *budget, Graph *graph, uint64_t owner) {
    for (; graph != NULL; graph = graph->next) {
        if (!graph->is_busy && graph->owner == owner) {
            drop_unfinished(budget, graph);
        }
    }
}

void graphs_free(Budget *budget, Graph *graph) {
    while (graph != NULL) {
        Graph *next = graph->next;
        pass_drop(budget, graph);
        state_table_free(budget, &graph->states);
        ARRAY_FREE(budget, graph->nodes);
        ARRAY_FREE(budget, graph->edges);
        budget_free(budget, graph, 1, sizeof *graph);
        graph = next;
    }
}
