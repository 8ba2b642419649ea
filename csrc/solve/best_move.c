#include "solve/best_move.h"

#include "game/blame.h"
#include "solve/winning.h"

static Status keep_move(Budget *budget, const WinningCursor *cursor, size_t *index,
                        SumBuffer *result) {
    *index = cursor->index;
    sum_buffer_clear(result);
    return sum_buffer_add_all(budget, result, cursor->moves.move);
}

// A lower nim-value is always within reach, so those components are tried first.
static Status first_move(Search *search, WinningCursor *cursor, size_t *index, SumBuffer *result) {
    bool found = false;
    cursor->only_lowering = true;
    TRY(winning_peek(search, cursor, &found));
    if (!found && (cursor->method == METHOD_VALUES || cursor->method == METHOD_TAMENESS)) {
        cursor->only_lowering = false;
        winning_rewind(cursor);
        TRY(winning_peek(search, cursor, &found));
    }
    return found ? keep_move(search->budget, cursor, index, result) : STATUS_OK;
}

// Less is nearer the end. In a sum, a move in a component without cycles is always progress.
static Status cost_of_move(Search *search, WinningCursor *cursor, int64_t *cost) {
    if (cursor->method != METHOD_VALUES) {
        Node node = {0};
        TRY(sum_buffer_splice(search->budget, &cursor->spliced, cursor->position.sum, cursor->index,
                              cursor->moves.move));
        Position after = {sum_buffer_view(&cursor->spliced), cursor->position.misere};
        TRY(solver_solve_graph(search->solver, after, GRAPH_OUTCOME, &node));
        *cost = node.outcome == OUTCOME_P ? node.distance : INT64_MAX;
    } else if (game_is_loopy(cursor->moves.game)) {
        Total after = {0};
        TRY(total_of_sum(search, cursor->moves.move, &after));
        *cost = (int64_t)after.rank - (int64_t)cursor->own.rank;
    } else {
        *cost = INT64_MIN;
    }
    return STATUS_OK;
}

static Status quickest_move(Search *search, WinningCursor *cursor, size_t *index,
                            SumBuffer *result) {
    for (int64_t least = INT64_MAX; least > INT64_MIN; cursor_pop(&cursor->moves)) {
        bool found = false;
        TRY(winning_peek(search, cursor, &found));
        if (!found) {
            break;
        }
        int64_t cost = 0;
        TRY(cost_of_move(search, cursor, &cost));
        if (cost < least) {
            least = cost;
            TRY(keep_move(search->budget, cursor, index, result));
        }
    }
    return STATUS_OK;
}

// A won position has a winning move, unless the game is over.
static Status explain_no_move(Budget *budget, Sum sum) {
    bool is_over = false;
    TRY(sum_is_over(budget, sum, &is_over));
    if (is_over) {
        return STATUS_OK;
    }
    budget_explain(budget, "the position counts as won, but no move wins: the game's theory is "
                           "wrong here, or its rule does not give the same moves every time");
    blame_state(budget, sum.parts[0].game, sum_state(sum, 0));
    return STATUS_RULE;
}

// Only solving a position may show that it leads into a loopy game.
static Status choose_move(Search *search, WinningCursor *cursor, size_t *index, SumBuffer *result) {
    Sum sum = cursor->position.sum;
    if (!sum_is_loopy(sum)) {
        TRY(first_move(search, cursor, index, result));
        if (*index < sum.count && sum_is_loopy(sum_buffer_view(result))) {
            sum.parts[*index].game->learnt.leads_to_loopy = true;
        }
        if (!sum_is_loopy(sum) && cursor->method != METHOD_GRAPH) {
            return STATUS_OK;
        }
        winning_free(search->budget, cursor);
        *cursor = (WinningCursor){.position = cursor->position, .wants_one = true};
    }
    return quickest_move(search, cursor, index, result);
}

Status best_move(Search *search, Position position, size_t *index, SumBuffer *result,
                 Grounds *grounds) {
    WinningCursor cursor = {.position = position, .wants_one = true};
    *index = position.sum.count;
    Status status = choose_move(search, &cursor, index, result);
    *grounds = cursor.grounds;
    winning_free(search->budget, &cursor);
    if (status == STATUS_OK && cursor.is_won && *index == position.sum.count) {
        return explain_no_move(search->budget, position.sum);
    }
    return status;
}
