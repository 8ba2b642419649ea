#include "theory/kayles/theory.h"

// A result in `solved`: the value is not known, but it is not 0.
#define SOME_VALUE (STATE_NONE - 1)

static void free_search(Budget *budget, Removal **place) {
    if (*place != NULL) {
        removal_free(budget, *place);
        budget_free(budget, *place, 1, sizeof **place);
        *place = NULL;
    }
}

static void forget(Budget *budget, Theory *theory) {
    KaylesTheory *own = (KaylesTheory *)theory;
    for (size_t index = 0; index < KAYLES_SEARCHES; index++) {
        free_search(budget, &own->searches[index]);
    }
    state_table_free(budget, &own->solved);
    graph_parts_free(budget, &own->room);
    move_list_free(budget, &own->parts);
}

static void bring_to_front(KaylesTheory *own, size_t index) {
    Removal *search = own->searches[index];
    for (; index > 0; index--) {
        own->searches[index] = own->searches[index - 1];
    }
    own->searches[0] = search;
}

// What moves leave of a graph is best known to that graph's search.
static bool find_search(KaylesTheory *own, Adjacency graph, Bits *vertices) {
    for (size_t index = 0; index < KAYLES_SEARCHES; index++) {
        const Removal *search = own->searches[index];
        if (search != NULL && board_graph_holds(&search->board, graph, vertices)) {
            bring_to_front(own, index);
            return true;
        }
    }
    return false;
}

static Status start_search(Budget *budget, KaylesTheory *own, Adjacency graph) {
    bool is_short_of_memory = budget_memory_left(budget) < budget->memory_limit / 4 * 3;
    size_t kept = 0;
    for (size_t index = 0; index < KAYLES_SEARCHES; index++) {
        Removal *old = own->searches[index];
        size_t most = old != NULL && old->is_awaited ? KAYLES_SEARCHES : KAYLES_KEPT_SEARCHES;
        own->searches[index] = NULL;
        if (old != NULL && kept + 1 < most && !is_short_of_memory) {
            own->searches[kept++] = old;
        } else {
            free_search(budget, &old);
        }
    }
    Removal *search = budget_allocate(budget, 1, sizeof *search);
    if (search == NULL) {
        return STATUS_MEMORY;
    }
    removal_start(search, graph, own->takes_edges);
    own->searches[KAYLES_SEARCHES - 1] = search;
    bring_to_front(own, KAYLES_SEARCHES - 1);
    return STATUS_OK;
}

// Gives STATE_NONE unless the graph is connected.
static Status find_form(Budget *budget, KaylesTheory *own, Game *game, State state, StateId *id) {
    *id = STATE_NONE;
    if (own->solved.long_keys.capacity > budget_memory_left(budget) / 8) {
        state_table_free(budget, &own->solved);
    }
    move_list_reset(&own->parts, 0);
    TRY(graph_parts_name(budget, &own->room, game, state, &own->parts));
    Sum parts = move_list_single(&own->parts, 0);
    return parts.count == 1 ? state_table_add(budget, &own->solved, sum_state(parts, 0), id)
                            : STATUS_OK;
}

static Status solve(Budget *budget, KaylesTheory *own, Game *game, State state, bool wants_value,
                    Answer *answer) {
    Adjacency graph = adjacency_of(state.words);
    Bits vertices = BITS_NONE;
    StateId id = STATE_NONE;
    *answer = ANSWER_UNKNOWN;
    if (graph.count > BITS_WIDE) {
        return STATUS_OK;
    }
    TRY(find_form(budget, own, game, state, &id));
    uint32_t known = id == STATE_NONE ? STATE_NONE : own->solved.entries.items[id].result;
    if (known < SOME_VALUE || (known == SOME_VALUE && !wants_value)) {
        *answer = wants_value ? ANSWER(known) : outcome_of_value(ANSWER(known));
        return STATUS_OK;
    }
    if (!find_search(own, graph, &vertices)) {
        TRY(start_search(budget, own, graph));
        find_search(own, graph, &vertices);
    }
    Removal *search = own->searches[0];
    Status status = removal_solve(budget, search, vertices, wants_value, answer);
    search->is_awaited = status == STATUS_PAUSED;
    TRY(status);
    if (id != STATE_NONE) {
        bool is_value = wants_value || answer->value == OUTCOME_P;
        own->solved.entries.items[id].result = is_value ? (uint32_t)answer->value : SOME_VALUE;
    }
    return STATUS_OK;
}

static Status value(Budget *budget, Theory *theory, Game *game, State state, Answer *answer) {
    return solve(budget, (KaylesTheory *)theory, game, state, true, answer);
}

static Status losing(Budget *budget, Theory *theory, Game *game, State state, Answer *answer) {
    return solve(budget, (KaylesTheory *)theory, game, state, false, answer);
}

void kayles_theory_init(KaylesTheory *own, bool takes_edges) {
    *own = (KaylesTheory){
        .theory = {.value = value, .losing = losing, .forget = forget, .follows_rules = true},
        .takes_edges = takes_edges,
    };
}
