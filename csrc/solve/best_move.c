#include "solve/best_move.h"

#include "game/blame.h"

static Status keep_move(Budget *budget, Choice *choice) {
    sum_buffer_clear(&choice->result);
    TRY(sum_buffer_add_all(budget, &choice->result, choice->cursor.moves.move));
    choice->index = choice->cursor.index;
    return STATUS_OK;
}

static Status first_move(Search *search, Choice *choice) {
    WinningCursor *cursor = &choice->cursor;
    bool found = false;
    cursor->only_lowering = choice->stage == CHOICE_LOWERING;
    TRY(winning_peek(search, cursor, &found));
    if (!found && cursor->only_lowering &&
        (cursor->method == METHOD_VALUES || cursor->method == METHOD_TAMENESS)) {
        choice->stage = CHOICE_RAISING;
        cursor->only_lowering = false;
        winning_rewind(cursor);
        TRY(winning_peek(search, cursor, &found));
    }
    return found ? keep_move(search->budget, choice) : STATUS_OK;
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

static Status quickest_move(Search *search, Choice *choice) {
    WinningCursor *cursor = &choice->cursor;
    while (choice->least_cost > INT64_MIN) {
        bool found = false;
        TRY(winning_peek(search, cursor, &found));
        if (!found) {
            break;
        }
        int64_t cost = 0;
        TRY(cost_of_move(search, cursor, &cost));
        if (cost < choice->least_cost) {
            TRY(keep_move(search->budget, choice));
            choice->least_cost = cost;
        }
        cursor_pop(&cursor->moves);
        TRY(budget_pause(search->budget));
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

Choice choice_of(Position position) {
    return (Choice){
        .cursor = {.position = position, .wants_one = true},
        .stage = sum_is_loopy(position.sum) ? CHOICE_QUICKEST : CHOICE_LOWERING,
        .least_cost = INT64_MAX,
        .index = position.sum.count,
    };
}

// Only solving a position may show that it leads into a loopy game.
Status choice_make(Search *search, Choice *choice) {
    WinningCursor *cursor = &choice->cursor;
    Sum sum = cursor->position.sum;
    if (choice->stage < CHOICE_QUICKEST) {
        TRY(first_move(search, choice));
        if (choice->index < sum.count && sum_is_loopy(sum_buffer_view(&choice->result))) {
            sum.parts[choice->index].game->learnt.leads_to_loopy = true;
        }
        bool has_cycles = sum_is_loopy(sum) || cursor->method == METHOD_GRAPH;
        choice->stage = has_cycles ? CHOICE_QUICKEST : CHOICE_MADE;
        if (has_cycles) {
            winning_free(search->budget, cursor);
            *cursor = choice_of(cursor->position).cursor;
        }
    }
    if (choice->stage == CHOICE_QUICKEST) {
        TRY(quickest_move(search, choice));
        choice->stage = CHOICE_MADE;
    }
    bool lacks_move = cursor->outcome == OUTCOME_N && choice->index == sum.count;
    return lacks_move ? explain_no_move(search->budget, sum) : STATUS_OK;
}

void choice_free(Budget *budget, Choice *choice) {
    winning_free(budget, &choice->cursor);
    sum_buffer_free(budget, &choice->result);
}
