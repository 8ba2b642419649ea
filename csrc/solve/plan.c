#include "solve/plan.h"

bool sum_is_loopy(Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        if (sum.parts[index].game->loopy) {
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

Status verdict_require(Budget *budget, Answer answer) {
    if (answer.known) {
        return STATUS_OK;
    }
    return BUDGET_FAIL(budget, STATUS_REFUSED,
                       "the answer depends on a state at the game's horizon; move the horizon "
                       "further out");
}

static Status add_to_total(Search *search, Sum sum, size_t index, Total *total) {
    Game *game = sum.parts[index].game;
    Answer value = ANSWER_UNKNOWN;
    bool sees_horizon = true;
    if (game->loopy) {
        Node node = {0};
        TRY(game_check_summable(search->budget, game));
        TRY(graph_solve(search->solver, sum_slice(sum, index, 1), false, GRAPH_VALUE, &node));
        value = node.value == NODE_NO_VALUE ? ANSWER_UNKNOWN : ANSWER(node.value);
        sees_horizon = (node.marks & MARK_SEES_HORIZON) != 0;
        // The graph leaves out finished components, so however many there are, they add nothing.
        total->rank += value.known && node.edge_count > 0 ? node.rank : 0;
        total->sees_sum = total->sees_sum || (node.marks & MARK_SEES_SUM) != 0;
    } else {
        TRY(search_state(search, QUESTION_VALUE, game, sum_state(sum, index), &value));
    }
    total->value ^= value.value;
    if (!value.known) {
        total->unvalued++;
        total->last_unvalued = index;
        total->is_undecided = total->is_undecided || sees_horizon;
    }
    return STATUS_OK;
}

Status verdict_total(Search *search, Sum sum, Total *total) {
    *total = (Total){0};
    for (size_t index = 0; index < sum.count; index++) {
        TRY(add_to_total(search, sum, index, total));
    }
    return STATUS_OK;
}

static Status look_for_value(Search *search, Game *game, State state, uint64_t value,
                             MoveList *list, SumBuffer *room, bool *found) {
    TRY(game_list_moves(game, state, list));
    for (size_t group = 0; group < list->groups.count; group++) {
        TRY(move_list_check_size(search->budget, move_list_size(list, group)));
        for (uint64_t step = 0; step < move_list_size(list, group) && !*found; step++) {
            Sum move = {0};
            Total after = {0};
            TRY(move_list_move(search->budget, list, group, step, room, &move));
            TRY(verdict_total(search, move, &after));
            *found = after.unvalued == 0 && after.value == value;
        }
    }
    return STATUS_OK;
}

// A sum with a component that has no value is won only by a move there that balances the rest.
static Status can_balance(Search *search, Sum sum, const Total *total, bool *found) {
    *found = false;
    Game *game = sum.parts[total->last_unvalued].game;
    State state = sum_state(sum, total->last_unvalued);
    Answer at_horizon = ANSWER_UNKNOWN;
    TRY(game_ask(game, CLAUSE_HORIZON, state, &at_horizon));
    if (total->unvalued > 1 || at_horizon.value != 0) {
        return STATUS_OK;
    }
    MoveList list = {0};
    SumBuffer room = {0};
    Status status = look_for_value(search, game, state, total->value, &list, &room, found);
    move_list_free(search->budget, &list);
    sum_buffer_free(search->budget, &room);
    return status;
}

static Status outcome_by_values(Search *search, Sum sum, Verdict *verdict) {
    Total total = {0};
    TRY(verdict_total(search, sum, &total));
    bool wins = total.value != 0;
    if (total.unvalued > 0) {
        TRY(can_balance(search, sum, &total, &wins));
    }
    verdict->basis = BASIS_VALUES;
    verdict->total = total;
    if (wins || total.unvalued == 0) {
        verdict->outcome = ANSWER(wins ? OUTCOME_N : OUTCOME_P);
    } else if (!total.is_undecided) {
        verdict->outcome = ANSWER(OUTCOME_D);
    }
    return STATUS_OK;
}

static Status outcome_by_graph(Search *search, Position position, Verdict *verdict) {
    Node node = {0};
    TRY(graph_solve(search->solver, position.sum, position.misere, GRAPH_OUTCOME, &node));
    verdict->basis = BASIS_SEARCH;
    verdict->outcome = (node.marks & MARK_UNDECIDED) != 0 ? ANSWER_UNKNOWN : ANSWER(node.outcome);
    return STATUS_OK;
}

// Solves a sum as a whole, without cycles.
static Status search_whole(Search *search, Question question, Sum sum, Answer *answer) {
    size_t lone = 0;
    TRY(sum_find_lone(search->budget, sum, &lone));
    if (lone == sum.count) {
        return search_joined(search, question, sum, answer);
    }
    return search_state(search, question, sum.parts[lone].game, sum_state(sum, lone), answer);
}

static Status solve_misere(Search *search, Question question, Sum sum, Known *known) {
    TRY(known_misere_sum(search, question, sum, known));
    return known->answer.known ? STATUS_OK : search_whole(search, question, sum, &known->answer);
}

Status verdict_outcome(Search *search, Position position, Verdict *verdict) {
    Sum sum = position.sum;
    Question question = position.misere ? QUESTION_MISERE_OUTCOME : QUESTION_OUTCOME;
    bool is_loopy = sum_is_loopy(sum);
    *verdict = (Verdict){.outcome = ANSWER_UNKNOWN, .basis = BASIS_SEARCH};
    if (position.misere && !is_loopy) {
        Known known = {0};
        TRY(solve_misere(search, question, sum, &known));
        *verdict = (Verdict){.outcome = known.answer, .basis = known.basis};
        return STATUS_OK;
    }
    size_t lone = 0;
    TRY(sum_find_lone(search->budget, sum, &lone));
    if (lone < sum.count) {
        Game *game = sum.parts[lone].game;
        State state = sum_state(sum, lone);
        if (!game->loopy) {
            return search_state(search, question, game, state, &verdict->outcome);
        }
        TRY(known_by_theory(search, question, game, state, &verdict->outcome));
    } else if (!position.misere) {
        TRY(outcome_by_values(search, sum, verdict));
    }
    if (verdict->outcome.known || !is_loopy) {
        return STATUS_OK;
    }
    return outcome_by_graph(search, position, verdict);
}

static Status refuse_infinite(Budget *budget, bool is_undecided) {
    TRY(verdict_require(budget, is_undecided ? ANSWER_UNKNOWN : ANSWER(0)));
    return BUDGET_FAIL(budget, STATUS_REFUSED,
                       "the nim-value is not finite, because play can be drawn out forever; ask "
                       "for the outcome");
}

static Status check_all_summable(Budget *budget, Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        TRY(game_check_summable(budget, sum.parts[index].game));
    }
    return STATUS_OK;
}

static Status value_by_graph(Search *search, Position position, uint64_t *value) {
    Node node = {0};
    TRY(check_all_summable(search->budget, position.sum));
    TRY(graph_solve(search->solver, position.sum, position.misere, GRAPH_VALUE, &node));
    if (node.value == NODE_NO_VALUE) {
        return refuse_infinite(search->budget, (node.marks & MARK_SEES_HORIZON) != 0);
    }
    *value = node.value;
    return STATUS_OK;
}

Status verdict_state_value(Search *search, Game *game, State state, bool misere, uint64_t *value) {
    Question question = misere ? QUESTION_MISERE_VALUE : QUESTION_VALUE;
    Answer answer = ANSWER_UNKNOWN;
    if (game->loopy) {
        TRY(known_by_theory(search, question, game, state, &answer));
    } else {
        TRY(search_state(search, question, game, state, &answer));
    }
    *value = answer.value;
    if (game->loopy && !answer.known) {
        Part part = {game, 0, state.length};
        return value_by_graph(search, (Position){{&part, 1, state.words}, misere}, value);
    }
    return verdict_require(search->budget, answer);
}

static Status lone_value(Search *search, Game *game, State state, bool misere, uint64_t *value) {
    Answer outcome = ANSWER_UNKNOWN;
    if (!search->bare) {
        TRY(game_ask(game, misere ? CLAUSE_MISERE_LOSING : CLAUSE_LOSING, state, &outcome));
    }
    if (outcome.known && outcome.value == OUTCOME_P) {
        *value = 0;
        return STATUS_OK;
    }
    return verdict_state_value(search, game, state, misere, value);
}

Status verdict_value(Search *search, Position position, uint64_t *value) {
    Sum sum = position.sum;
    size_t lone = 0;
    TRY(check_all_summable(search->budget, sum));
    TRY(sum_find_lone(search->budget, sum, &lone));
    if (lone < sum.count) {
        return lone_value(search, sum.parts[lone].game, sum_state(sum, lone), position.misere,
                          value);
    }
    if (!position.misere) {
        Total total = {0};
        TRY(verdict_total(search, sum, &total));
        *value = total.value;
        return total.unvalued == 0 ? STATUS_OK
                                   : refuse_infinite(search->budget, total.is_undecided);
    }
    if (sum_is_loopy(sum)) {
        return value_by_graph(search, position, value);
    }
    Known known = {0};
    TRY(solve_misere(search, QUESTION_MISERE_VALUE, sum, &known));
    *value = known.answer.value;
    return verdict_require(search->budget, known.answer);
}

static bool has_horizon(Sum sum) {
    for (size_t index = 0; index < sum.count; index++) {
        if (sum.parts[index].game->offers[CLAUSE_HORIZON]) {
            return true;
        }
    }
    return false;
}

Status verdict_remoteness(Search *search, Position position, uint64_t *code) {
    Answer answer = ANSWER_UNKNOWN;
    // Only the graph can tell that a win is too quick for the horizon to matter.
    if (sum_is_loopy(position.sum) || has_horizon(position.sum)) {
        Node node = {0};
        TRY(graph_solve(search->solver, position.sum, position.misere, GRAPH_REMOTENESS, &node));
        uint64_t moves = node.outcome == OUTCOME_D ? 0 : node.distance - 1;
        answer.value = remoteness_code((Outcome)node.outcome, moves);
        answer.known = (node.marks & MARK_UNDECIDED) == 0;
    } else {
        Question question = position.misere ? QUESTION_MISERE_REMOTENESS : QUESTION_REMOTENESS;
        TRY(search_whole(search, question, position.sum, &answer));
    }
    *code = answer.value;
    return verdict_require(search->budget, answer);
}
