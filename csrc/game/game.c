#include "game/game.h"

// One game may simplify to another, and that to a third. The limit ends a circle of them.
enum {
    SIMPLIFY_DEPTH = 8
};

Status game_has_moves(Budget *budget, Game *game, State state, bool *has_moves) {
    bool is_small_heap = game->shape == SHAPE_HEAP && state.words[0] < 64;
    uint64_t bit = is_small_heap ? UINT64_C(1) << state.words[0] : 0;
    *has_moves = (game->live_heaps & bit) != 0;
    if (*has_moves) {
        return STATUS_OK;
    }
    MoveList list = {.limit = 1};
    Status status = game_list_moves(game, state, &list);
    *has_moves = list.groups.count > 0;
    game->live_heaps |= *has_moves && status == STATUS_OK ? bit : 0;
    move_list_free(budget, &list);
    return status;
}

Status game_is_nothing(Budget *budget, Game *game, State state, bool *is_nothing) {
    *is_nothing = false;
    if (game->shape != SHAPE_HEAP || state.words[0] != 0 || game->offers[CLAUSE_RESULT]) {
        return STATUS_OK;
    }
    if (game->empty_heap == EMPTY_HEAP_UNTRIED) {
        bool has_moves = false;
        TRY(game_has_moves(budget, game, state, &has_moves));
        game->empty_heap = has_moves ? EMPTY_HEAP_LIVE : EMPTY_HEAP_DEAD;
    }
    *is_nothing = game->empty_heap == EMPTY_HEAP_DEAD;
    return STATUS_OK;
}

Status game_is_negligible(Budget *budget, Game *game, State state, bool *is_negligible) {
    Answer at_horizon = ANSWER_UNKNOWN;
    TRY(game_is_nothing(budget, game, state, is_negligible));
    if (*is_negligible) {
        TRY(game_ask(game, CLAUSE_HORIZON, state, &at_horizon));
        *is_negligible = at_horizon.value == 0;
    }
    return STATUS_OK;
}

Status game_result(Game *game, State state, bool misere, Outcome *outcome) {
    Answer result = ANSWER_UNKNOWN;
    TRY(game_ask(game, CLAUSE_RESULT, state, &result));
    Outcome usual = misere ? OUTCOME_N : OUTCOME_P;
    *outcome = result.known ? (Outcome)result.value : usual;
    return STATUS_OK;
}

static Status simplify_to_depth(Budget *budget, Game *game, State state, SumBuffer *simplified,
                                int depth);

// A game's own states are taken as they come, so that a `simplify` need not be idempotent.
static Status add_simplified(Budget *budget, const Game *game, Sum parts, SumBuffer *simplified,
                             int depth) {
    for (size_t index = 0; index < parts.count; index++) {
        Game *other = parts.parts[index].game;
        int depth_left = other == game ? 0 : depth - 1;
        TRY(simplify_to_depth(budget, other, sum_state(parts, index), simplified, depth_left));
    }
    return STATUS_OK;
}

static Status simplify_with(Budget *budget, Game *game, State state, SumBuffer *simplified,
                            int depth, MoveList *list) {
    Answer applies = ANSWER_UNKNOWN;
    TRY(game->consult(game, &(Query){CLAUSE_SIMPLIFY, state, 0}, list, &applies));
    if (list->groups.count == 0) {
        return sum_buffer_add(budget, simplified, game, state);
    }
    if (list->groups.count > 1 || move_list_is_bulk(list, 0)) {
        return BUDGET_FAIL(budget, STATUS_REFUSED,
                           "the simplify of %s must call `to` once, with all the parts",
                           game->name);
    }
    return add_simplified(budget, game, move_list_single(list, 0), simplified, depth);
}

static Status simplify_to_depth(Budget *budget, Game *game, State state, SumBuffer *simplified,
                                int depth) {
    if (depth == 0 || !game->offers[CLAUSE_SIMPLIFY]) {
        return sum_buffer_add(budget, simplified, game, state);
    }
    MoveList list = {.limit = 2};
    Status status = simplify_with(budget, game, state, simplified, depth, &list);
    move_list_free(budget, &list);
    return status;
}

Status game_simplify(Budget *budget, Game *game, State state, SumBuffer *simplified) {
    return simplify_to_depth(budget, game, state, simplified, SIMPLIFY_DEPTH);
}

Status game_check_alive(Budget *budget, const Game *game) {
    if (!game->finalised) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_REFUSED, "the game %s is used after it was finalised",
                       game->name);
}

Status game_check_summable(Budget *budget, const Game *game) {
    if (game->summable) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_REFUSED,
                       "%s is not summable, because it has %s: it has no nim-values, and its "
                       "positions have one component; ask for the outcome of one state",
                       game->name,
                       game->offers[CLAUSE_RESULT] ? "its own `result`" : "summable = false");
}

Status game_check_misere(Budget *budget, const Game *game) {
    if (game->has_misere) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_REFUSED, "%s has no misere form, because %s", game->name,
                       game->offers[CLAUSE_RESULT] ? "its own `result` says who wins"
                                                   : "its rules hold in normal play only");
}
