#include "solve/total.h"

#include "solve/prospect.h"

enum {
    RANK_BITS = 32
};

static Status add_to_total(Search *search, Sum sum, size_t index, Total *total) {
    Game *game = sum.parts[index].game;
    Answer value = ANSWER_UNKNOWN;
    bool sees_horizon = true;
    Status status = game_is_loopy(game) ? STATUS_LOOPY
                                        : prospect_search(search, QUESTION_VALUE, game,
                                                          sum_state(sum, index), &value);
    if (status == STATUS_LOOPY) {
        Node node = {0};
        Position component = {sum_slice(sum, index, 1), false};
        TRY(game_check_summable(search->budget, game));
        TRY(solver_solve_graph(search->solver, component, GRAPH_VALUE, &node));
        value = node.value == NODE_NO_VALUE ? ANSWER_UNKNOWN : ANSWER(node.value);
        value.grounds = node.grounds;
        sees_horizon = (node.marks & MARK_SEES_HORIZON) != 0;
        // The graph leaves out finished components, so however many there are, they add nothing.
        uint64_t rank = (uint64_t)node.graph << RANK_BITS | node.rank;
        total->rank += value.known && node.edge_count > 0 ? rank : 0;
        total->sees_sum = total->sees_sum || (node.marks & MARK_SEES_SUM) != 0;
    } else {
        TRY(status);
    }
    total->value ^= value.value;
    total->grounds = grounds_weaker(total->grounds, value.grounds);
    if (!value.known) {
        total->unvalued++;
        total->last_unvalued = index;
        total->is_undecided = total->is_undecided || sees_horizon;
    }
    return STATUS_OK;
}

Status total_of_sum(Search *search, Sum sum, Total *total) {
    *total = (Total){0};
    for (size_t index = 0; index < sum.count; index++) {
        TRY(add_to_total(search, sum, index, total));
    }
    return STATUS_OK;
}

static Status look_for_value(Search *search, const MoveList *list, uint64_t value, SumBuffer *room,
                             Answer *found) {
    for (size_t group = 0; group < list->groups.count; group++) {
        TRY(move_list_check_size(search->budget, move_list_size(list, group)));
        for (uint64_t step = 0; step < move_list_size(list, group) && !found->value; step++) {
            Sum move = {0};
            Total after = {0};
            TRY(move_list_move(search->budget, list, group, step, room, &move));
            TRY(total_of_sum(search, move, &after));
            found->value = after.unvalued == 0 && after.value == value;
            found->grounds = grounds_weaker(found->grounds, grounds_after_search(after.grounds));
        }
    }
    return STATUS_OK;
}

// A sum with a component that has no value is won only by a move there that balances the rest.
static Status can_balance(Search *search, Sum sum, const Total *total, Answer *found) {
    Game *game = sum.parts[total->last_unvalued].game;
    State state = sum_state(sum, total->last_unvalued);
    bool at_horizon = false;
    TRY(game_is_at_horizon(search->budget, game, state, &at_horizon));
    if (total->unvalued > 1 || at_horizon) {
        return STATUS_OK;
    }
    MoveList list = {0};
    SumBuffer room = {0};
    Status status = game_list_moves(search->budget, game, state, &list);
    if (status == STATUS_OK) {
        status = look_for_value(search, &list, total->value, &room, found);
    }
    move_list_free(search->budget, &list);
    sum_buffer_free(search->budget, &room);
    return status;
}

Status total_outcome(Search *search, Sum sum, const Total *total, Answer *outcome) {
    if (total->unvalued == 0) {
        *outcome = outcome_of_value(ANSWER_ON(total->value, total->grounds));
        return STATUS_OK;
    }
    Answer wins = ANSWER_ON(false, total->grounds);
    TRY(can_balance(search, sum, total, &wins));
    bool is_known = wins.value || !total->is_undecided;
    *outcome =
        is_known ? ANSWER_ON(wins.value ? OUTCOME_N : OUTCOME_D, wins.grounds) : ANSWER_UNKNOWN;
    return STATUS_OK;
}
