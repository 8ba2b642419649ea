#include "game/order_test.h"

#include "game/blame.h"
#include "game/canonical.h"
#include "game/state_table.h"

enum {
    FIRST_STATES = 128,
    SPACING = 16, // After those, one is tested each time the solved states grow by one in so many.
    // Larger states are passed over.
    MOST_MOVES = 2000,
    MOST_ENTRIES = 64,
    MOST_SWAPS = 6,
};

#define BROKEN_PROMISE "%s has the option unordered = true, but the order of its entries matters: "

// The moves of one order of a state.
typedef struct {
    IntegerArray entries;
    MoveList list;
    StateTable keys;
    bool is_complete;
} Ordering;

typedef struct {
    Budget *budget;
    Game *game;
    Ordering solved;
    Ordering other;
    SumBuffer step;
    SumBuffer sorted;
    Canonical canonical;
    IntegerArray key;
} OrderTest;

static State state_of(const Ordering *ordering) {
    return (State){ordering->entries.items, ordering->entries.count};
}

// Tuples of every game are sorted, since another game may be symmetric without saying so.
static Status make_key(OrderTest *test, Sum move) {
    sum_buffer_clear(&test->sorted);
    TRY(sum_buffer_add_all(test->budget, &test->sorted, move));
    for (size_t index = 0; index < move.count; index++) {
        Part part = test->sorted.parts.items[index];
        if (part.game->rules->shape == SHAPE_TUPLE) {
            words_sort(test->sorted.words.items + part.offset, part.length);
        }
    }
    TRY(canonical_make(test->budget, sum_buffer_view(&test->sorted), &test->canonical));
    return canonical_key(test->budget, &test->canonical, &test->key);
}

static Status refuse_move(const OrderTest *test, const Ordering *has, const Ordering *lacks,
                          Sum move) {
    const Game *game = test->game;
    budget_explain(
        test->budget, BROKEN_PROMISE "%s has a move to %s%s, and %s has none like it%s", game->name,
        blame_state_text(game, state_of(has)).text,
        move.count > 0 ? blame_state_text(move.parts[0].game, sum_state(move, 0)).text : "nothing",
        move.count > 1 ? " + ..." : "", blame_state_text(game, state_of(lacks)).text, game->origin);
    return STATUS_RULE;
}

// Adds an ordering's moves to its keys, and refuses one that `rival`, if any, does not have.
static Status note_moves(OrderTest *test, Ordering *ordering, const Ordering *rival) {
    const MoveList *list = &ordering->list;
    for (size_t group = 0; group < list->groups.count; group++) {
        for (uint64_t step = 0; step < move_list_size(list, group); step++) {
            Sum move = {0};
            StateId id = STATE_NONE;
            TRY(move_list_move(test->budget, list, group, step, &test->step, &move));
            TRY(make_key(test, move));
            State key = {test->key.items, test->key.count};
            TRY(state_table_add(test->budget, &ordering->keys, key, &id));
            if (rival != NULL && state_table_find(&rival->keys, key) == STATE_NONE) {
                return refuse_move(test, ordering, rival, move);
            }
        }
    }
    return STATUS_OK;
}

static Status list_moves(OrderTest *test, Ordering *ordering) {
    MoveList *list = &ordering->list;
    state_table_free(test->budget, &ordering->keys);
    move_list_reset(list, MOST_MOVES);
    list->is_misere = true;
    TRY(game_list_moves(test->budget, test->game, state_of(ordering), list));
    uint64_t moves = 0;
    for (size_t group = 0; group < list->groups.count && moves < MOST_MOVES; group++) {
        moves += move_list_size(list, group);
    }
    ordering->is_complete = moves < MOST_MOVES;
    return STATUS_OK;
}

static Status compare_results(const OrderTest *test) {
    Game *game = test->game;
    Answer solved = ANSWER_UNKNOWN;
    Answer other = ANSWER_UNKNOWN;
    TRY(game_result(test->budget, game, state_of(&test->solved), false, &solved));
    TRY(game_result(test->budget, game, state_of(&test->other), false, &other));
    if (solved.value == other.value) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(
        test->budget, STATUS_RULE, BROKEN_PROMISE "the result of %s is %s, and that of %s is %s%s",
        game->name, blame_state_text(game, state_of(&test->solved)).text,
        outcome_text((Outcome)solved.value), blame_state_text(game, state_of(&test->other)).text,
        outcome_text((Outcome)other.value), game->origin);
}

static Status compare_orderings(OrderTest *test) {
    if (state_compare(state_of(&test->solved), state_of(&test->other)) == 0) {
        return STATUS_OK;
    }
    TRY(list_moves(test, &test->other));
    if (!test->other.is_complete) {
        return STATUS_OK;
    }
    TRY(note_moves(test, &test->other, &test->solved));
    if (test->other.keys.entries.count < test->solved.keys.entries.count) {
        return note_moves(test, &test->solved, &test->other); // It finds the missing move.
    }
    return test->solved.list.groups.count == 0 ? compare_results(test) : STATUS_OK;
}

// Swapping neighbours and turning the whole tuple round lead, step by step, to every order.
static Status run_test(OrderTest *test, State state) {
    TRY(ARRAY_RESERVE(test->budget, test->solved.entries, state.length));
    TRY(ARRAY_RESERVE(test->budget, test->other.entries, state.length));
    test->solved.entries.count = state.length;
    test->other.entries.count = state.length;
    state_copy(test->solved.entries.items, state);
    TRY(list_moves(test, &test->solved));
    if (!test->solved.is_complete) {
        return STATUS_OK;
    }
    TRY(note_moves(test, &test->solved, NULL));
    const int64_t *entries = test->solved.entries.items;
    int64_t *other = test->other.entries.items;
    for (size_t at = 0; at + 1 < state.length && at < MOST_SWAPS; at++) {
        state_copy(other, state_of(&test->solved));
        other[at] = entries[at + 1];
        other[at + 1] = entries[at];
        TRY(compare_orderings(test));
    }
    for (size_t turn = 1; turn < state.length && turn <= MOST_SWAPS && state.length > 2; turn++) {
        for (size_t at = 0; at < state.length; at++) {
            other[(at + turn) % state.length] = entries[at];
        }
        TRY(compare_orderings(test));
    }
    return STATUS_OK;
}

static void free_ordering(Budget *budget, Ordering *ordering) {
    ARRAY_FREE(budget, ordering->entries);
    move_list_free(budget, &ordering->list);
    state_table_free(budget, &ordering->keys);
}

Status order_test_state(Budget *budget, Game *game, State state) {
    OrderTest test = {.budget = budget, .game = game};
    bool is_testable = state.length > 1 && state.length <= MOST_ENTRIES;
    Slice *slice = budget->slice;
    budget->slice = NULL; // The test would start again after a pause.
    Status status = is_testable ? run_test(&test, state) : STATUS_OK;
    budget->slice = slice;
    free_ordering(budget, &test.solved);
    free_ordering(budget, &test.other);
    sum_buffer_free(budget, &test.step);
    sum_buffer_free(budget, &test.sorted);
    ARRAY_FREE(budget, test.canonical);
    ARRAY_FREE(budget, test.key);
    uint64_t solved = game->learnt.states_solved;
    if (status == STATUS_OK && solved >= FIRST_STATES) {
        game->learnt.next_order_test = solved + solved / SPACING;
    }
    return status;
}
