#include "game/game.h"

enum {
    // One game may simplify to another, and that to a third. The limit ends a circle of them.
    SIMPLIFY_DEPTH = 8,
    WORK_PER_PART = 300,
};

Status game_has_moves(Budget *budget, Game *game, State state, bool *has_moves) {
    bool is_small_heap = game->rules->shape == SHAPE_HEAP && state.words[0] < 64;
    uint64_t bit = is_small_heap ? UINT64_C(1) << state.words[0] : 0;
    *has_moves = (game->learnt.live_heaps & bit) != 0;
    if (*has_moves) {
        return STATUS_OK;
    }
    MoveList list = {.limit = 1, .is_misere = true};
    Status status = game_list_moves(budget, game, state, &list);
    *has_moves = list.groups.count > 0;
    game->learnt.live_heaps |= *has_moves && status == STATUS_OK ? bit : 0;
    move_list_free(budget, &list);
    return status;
}

Status game_is_nothing(Budget *budget, Game *game, State state, bool *is_nothing) {
    *is_nothing = false;
    if (game->rules->shape != SHAPE_HEAP || state.words[0] != 0 || game->rules->result != NULL) {
        return STATUS_OK;
    }
    if (game->learnt.empty_heap == EMPTY_HEAP_UNTRIED) {
        bool has_moves = false;
        TRY(game_has_moves(budget, game, state, &has_moves));
        game->learnt.empty_heap = has_moves ? EMPTY_HEAP_LIVE : EMPTY_HEAP_DEAD;
    }
    *is_nothing = game->learnt.empty_heap == EMPTY_HEAP_DEAD;
    return STATUS_OK;
}

Status game_is_negligible(Budget *budget, Game *game, State state, bool *is_negligible) {
    bool at_horizon = false;
    TRY(game_is_nothing(budget, game, state, is_negligible));
    if (*is_negligible) {
        TRY(game_is_at_horizon(budget, game, state, &at_horizon));
        *is_negligible = !at_horizon;
    }
    return STATUS_OK;
}

Status game_result(Budget *budget, Game *game, State state, bool misere, Answer *outcome) {
    *outcome = ANSWER(misere ? OUTCOME_N : OUTCOME_P);
    if (game->rules->result == NULL) {
        return STATUS_OK;
    }
    Answer result = ANSWER_UNKNOWN;
    TRY(game->rules->result(budget, game, state, &result));
    *outcome = result.known ? result : *outcome;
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
    TRY(game->rules->simplify(budget, game, state, list));
    if (list->groups.count == 0) {
        return sum_buffer_add(budget, simplified, game, state);
    }
    if (list->groups.count > 1 || move_list_is_bulk(list, 0)) {
        return BUDGET_FAIL(budget, STATUS_RULE,
                           "the simplify of %s must call `to` once, with all the parts",
                           game->name);
    }
    return add_simplified(budget, game, move_list_single(list, 0), simplified, depth);
}

static Status simplify_to_depth(Budget *budget, Game *game, State state, SumBuffer *simplified,
                                int depth) {
    if (depth == 0 || game->rules->simplify == NULL) {
        return sum_buffer_add(budget, simplified, game, state);
    }
    MoveList list = {.limit = 2, .is_misere = true};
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
    return BUDGET_FAIL(budget, STATUS_ARGUMENT, "the game %s is used after it was finalised",
                       game->name);
}

Status game_check_summable(Budget *budget, const Game *game) {
    if (game->rules->summable) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_ARGUMENT,
                       "%s is not summable, because it has %s: it has no nim-values, and its "
                       "positions have one component; ask for the outcome of one state",
                       game->name,
                       game->rules->result != NULL ? "its own `result`" : "summable = false");
}

Status game_check_misere(Budget *budget, const Game *game) {
    if (game->rules->has_misere) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_ARGUMENT, "%s has no misere form, because %s", game->name,
                       game->rules->result != NULL ? "its own `result` says who wins"
                                                   : "its rules hold in normal play only");
}

bool sum_is_loopy(Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        if (game_is_loopy(sum.parts[index].game)) {
            return true;
        }
    }
    return false;
}

Status sum_find_lone(Budget *budget, Sum sum, size_t *lone) {
    *lone = sum.count == 1 ? 0 : sum.count;
    for (size_t index = 0; index < sum.count && sum.count > 1; index++) {
        bool is_nothing = false;
        TRY(game_is_negligible(budget, sum.parts[index].game, sum_state(sum, index), &is_nothing));
        if (!is_nothing && *lone < sum.count) {
            *lone = sum.count;
            break;
        }
        *lone = is_nothing ? *lone : index;
    }
    return STATUS_OK;
}

Status sum_is_over(Budget *budget, Sum sum, bool *is_over) {
    *is_over = true;
    for (size_t index = 0; index < sum.count && *is_over; index++) {
        Game *game = sum.parts[index].game;
        bool is_nothing = false;
        bool has_moves = false;
        TRY(game_is_nothing(budget, game, sum_state(sum, index), &is_nothing));
        if (!is_nothing) {
            TRY(game_has_moves(budget, game, sum_state(sum, index), &has_moves));
        }
        *is_over = !has_moves;
        TRY(budget_spend(budget, WORK_PER_PART));
    }
    return STATUS_OK;
}
