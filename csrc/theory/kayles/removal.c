#include "theory/kayles/removal.h"

#include "graphs/pairing.h"

enum {
    // How many symmetries are tried for a pairing: in the whole graph, and in a part of it.
    SYMMETRIES_OF_WHOLE = 512,
    SYMMETRIES_OF_PART = 8,
    WORK_PER_VERTEX = 3,
};

// ---- Options ----

static ALWAYS_INLINE Bits neighbours_of_all(const BoardGraph *board, Bits vertices) {
    Bits neighbours = BITS_NONE;
    for (uint64_t left = vertices.low; left != 0; left &= left - 1) {
        neighbours = bits_or(neighbours, board->neighbours[__builtin_ctzll(left)]);
    }
    for (uint64_t left = vertices.high; left != 0; left &= left - 1) {
        neighbours = bits_or(neighbours, board->neighbours[BITS_NARROW + __builtin_ctzll(left)]);
    }
    return neighbours;
}

// The component of the first of `ends`. Every component has one of those, so one that has them all
// is the whole.
static ALWAYS_INLINE Bits component_of(const BoardGraph *board, Bits vertices, Bits ends) {
    Bits component = bits_without(ends, bits_but_first(ends));
    for (Bits latest = component; bits_any(latest);) {
        if (!bits_any(bits_without(ends, component))) {
            return vertices;
        }
        latest = bits_without(bits_and(neighbours_of_all(board, latest), vertices), component);
        component = bits_or(component, latest);
    }
    return component;
}

// In Arc Kayles, a move at the stem of a leaf may as well take the leaf. So a stem needs no second
// leaf, and no neighbour that touches only stems.
static Bits pruned(const BoardGraph *board, Bits vertices) {
    Bits stems = BITS_NONE;
    Bits kept = bits_and(vertices, board->looped);
    Bits leaves = BITS_NONE;
    for (Bits left = bits_without(vertices, kept); bits_any(left); left = bits_but_first(left)) {
        Bits own = bits_only(bits_first(left));
        Bits beside = bits_and(board->neighbours[bits_first(left)], vertices);
        if (bits_any(beside) && !bits_any(bits_but_first(beside))) {
            kept = bits_meet(stems, beside) ? kept : bits_or(kept, own);
            stems = bits_or(stems, beside);
            leaves = bits_or(leaves, own);
        }
    }
    Bits inner = bits_without(vertices, bits_or(stems, leaves));
    return bits_or(bits_or(stems, kept), bits_and(inner, neighbours_of_all(board, inner)));
}

static ALWAYS_INLINE Status add_option(Budget *budget, Removal *removal, Bits vertices, Bits ends) {
    const BoardGraph *board = &removal->board;
    TRY(trials_begin_option(budget, &removal->trials, BITS_WIDE, 0));
    while (bits_any(vertices)) {
        Bits component = component_of(board, vertices, bits_and(ends, vertices));
        unsigned size = bits_count(component);
        if (size == 1 || (size == 2 && !bits_meet(component, board->looped))) {
            trials_add_value(&removal->trials, 1); // Any move takes all of it.
        } else {
            trials_add_piece(&removal->trials, board_graph_lowered(board, component), size);
        }
        vertices = bits_without(vertices, component);
    }
    return STATUS_OK;
}

static Status add_position(Budget *budget, Removal *removal, Bits vertices) {
    for (Bits before = BITS_NONE; removal->takes_edges && !bits_equal(before, vertices);) {
        before = vertices;
        vertices = pruned(&removal->board, vertices);
    }
    return add_option(budget, removal, vertices, vertices);
}

static Status take_edges_at(Budget *budget, Removal *removal, Bits piece, Bits from_here) {
    unsigned vertex = bits_first(from_here);
    Bits own = bits_only(vertex);
    Bits others = bits_or(bits_and(removal->board.neighbours[vertex], from_here),
                          bits_and(removal->board.looped, own));
    for (; bits_any(others); others = bits_but_first(others)) {
        Bits taken = bits_or(own, bits_only(bits_first(others)));
        TRY(add_position(budget, removal, bits_without(piece, taken)));
    }
    return budget_spend(budget, (int64_t)bits_count(piece) * WORK_PER_VERTEX * 10);
}

static Status expand(Budget *budget, Trials *trials, Bits piece) {
    Removal *removal = (Removal *)trials;
    for (Bits left = piece; bits_any(left); left = bits_but_first(left)) {
        if (removal->takes_edges) {
            TRY(take_edges_at(budget, removal, piece, left));
            continue;
        }
        Bits beside = bits_and(removal->board.neighbours[bits_first(left)], piece);
        Bits rest = bits_without(piece, bits_or(beside, bits_only(bits_first(left))));
        TRY(add_option(budget, removal, rest, neighbours_of_all(&removal->board, beside)));
    }
    return budget_spend(budget, (int64_t)bits_count(piece) * bits_count(piece) * WORK_PER_VERTEX);
}

// ---- Isomorphic pieces ----

// A shorter form of a graph without parallel edges. Each vertex has a bit for itself and each
// earlier one, nearest first, since most of those are near. Gives its length.
static size_t pack(Adjacency graph, int64_t *words) {
    size_t length = 0;
    for (size_t vertex = 0; vertex < graph.count; vertex++) {
        Bits earlier = BITS_NONE;
        for (int64_t at = graph.starts[vertex];
             at < graph.starts[vertex + 1] && (size_t)graph.links[at] <= vertex; at++) {
            earlier = bits_or(earlier, bits_only((unsigned)(vertex - (size_t)graph.links[at])));
        }
        words[length++] = (int64_t)earlier.low;
        if (vertex >= BITS_NARROW) {
            words[length++] = (int64_t)earlier.high;
        }
    }
    return length;
}

static void drop_forms(Budget *budget, Removal *removal) {
    state_table_free(budget, &removal->forms);
    ARRAY_FREE(budget, removal->firsts);
}

static size_t memory_of_forms(const Removal *removal) {
    const StateTable *forms = &removal->forms;
    return forms->long_keys.capacity + forms->slot_count * sizeof(StateId) +
           forms->entries.capacity * sizeof(StateEntry) + removal->firsts.capacity * sizeof(Bits);
}

// Where the vertices pair off, the second player answers each move with its image. The piece then
// has the value of the empty set.
static Status find_twin(Budget *budget, Trials *trials, Bits piece, Bits *twin) {
    Removal *removal = (Removal *)trials;
    int64_t words[2 * BITS_WIDE];
    TRY(board_graph_write(budget, &removal->board, piece, &removal->subgraph));
    TRY(labeller_run(budget, &removal->labeller, adjacency_of(removal->subgraph.items)));
    size_t most = trials->stack.count == 0 ? SYMMETRIES_OF_WHOLE : SYMMETRIES_OF_PART;
    bool pairs_off = false;
    TRY(pairing_find(budget, &removal->labeller, most, &removal->products, &pairs_off));
    if (pairs_off) {
        *twin = BITS_NONE;
        return STATUS_OK;
    }
    if (memory_of_forms(removal) > budget_memory_left(budget)) {
        drop_forms(budget, removal);
    }
    State form = {words, pack(adjacency_of(removal->labeller.best.words.items), words)};
    StateId id = STATE_NONE;
    TRY(ARRAY_RESERVE(budget, removal->firsts, removal->firsts.count + 1));
    TRY(state_table_add_or_pause(budget, &removal->forms, form, &id));
    if (id == removal->firsts.count) {
        removal->firsts.items[removal->firsts.count++] = piece;
    }
    *twin = removal->firsts.items[id];
    return STATUS_OK;
}

void removal_start(Removal *removal, Adjacency graph, bool takes_edges) {
    *removal = (Removal){.trials = {.expand = expand, .find_twin = find_twin}};
    removal->trials.table.is_wide = graph.count > BITS_NARROW;
    removal->takes_edges = takes_edges;
    board_graph_make(&removal->board, graph);
}

Status removal_solve(Budget *budget, Removal *removal, Bits vertices, bool wants_value,
                     Answer *answer) {
    TRY(trials_begin(budget, &removal->trials));
    TRY(add_position(budget, removal, vertices));
    return trials_solve(budget, &removal->trials, wants_value, answer);
}

void removal_free(Budget *budget, Removal *removal) {
    trials_free(budget, &removal->trials);
    drop_forms(budget, removal);
    labeller_free(budget, &removal->labeller);
    ARRAY_FREE(budget, removal->subgraph);
    ARRAY_FREE(budget, removal->products);
}
