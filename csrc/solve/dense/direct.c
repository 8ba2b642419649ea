#include "solve/dense/direct.h"

#include "solve/search/mex.h"

enum {
    // The rule is run again for a state that is left to the search, so that must be unlikely.
    LEAST_STREAK = 256,
    WORK_PER_STATE = 400,
    WORK_PER_ANSWER = 4,
};

static Status conclude_directly(Budget *budget, Direct *direct, Question question,
                                uint64_t *value) {
    const AnswerArray *answers = &direct->answers;
    if (answers->count == 0) {
        *value = question_is_misere(question) ? 1 : 0; // As a nim-value, or as N and P.
        return STATUS_OK;
    }
    if (question_is_value(question)) {
        return mex_of_answers(budget, answers->items, answers->count, &direct->marked, value);
    }
    *value = OUTCOME_P;
    for (size_t index = 0; index < answers->count; index++) {
        *value = answers->items[index] == OUTCOME_P ? OUTCOME_N : *value;
    }
    return STATUS_OK;
}

// Leaves the answer unknown where the search is needed.
static Status solve_state(Direct *direct, Filling filling, Memo *memo, State state,
                          Answer *answer) {
    Budget *budget = filling.search->budget;
    MoveList *list = &direct->list;
    StateId entry = STATE_NONE;
    uint64_t value = 0;
    move_list_reset(list, 0);
    direct->answers.count = 0;
    TRY(memo_open(budget, memo, state, &entry));
    Status status = game_list_moves(budget, filling.game, state, list);
    bool is_solved = status == STATUS_OK && list->groups.count == 0;
    status = is_solved ? conclude_directly(budget, direct, filling.question, &value) : status;
    if (!is_solved || status != STATUS_OK) {
        memo_abandon(memo, state, entry);
        return status;
    }
    *answer = ANSWER_ON(value, grounds_after_search(list->grounds));
    TRY(memo_record(budget, memo, state, entry, *answer));
    return budget_spend(budget, WORK_PER_STATE + WORK_PER_ANSWER * (int64_t)direct->answers.count);
}

static Status solve_row(Direct *direct, Filling filling, Memo *memo, State first, uint64_t most) {
    int64_t point[REGION_AXES] = {0};
    State state = {point, first.length};
    state_copy(point, first);
    for (; most > 0 && memo_recall(memo, state).result == RESULT_ABSENT; most--) {
        Answer answer = ANSWER_UNKNOWN;
        TRY(solve_state(direct, filling, memo, state, &answer));
        bool is_wanted = question_is_outcome(filling.question) && answer.value == OUTCOME_P;
        if (!answer.known || is_wanted || most == 1) {
            break;
        }
        point[state.length - 1]++;
    }
    return STATUS_OK;
}

Status direct_solve(Direct *direct, Filling filling, State first, uint64_t most) {
    const Search *search = filling.search;
    Game *game = filling.game;
    const Rules *rules = game->rules;
    Memo *memo = memo_find(game, filling.question, search->stack.bare);
    if (memo == NULL || memo->box.cells == NULL || rules->simplify != NULL ||
        rules->result != NULL || rules->horizon != NULL || rules->unordered ||
        game_may_draw(game) || solver_has_stopped_search(search->solver) ||
        (search->solver->paused != NULL && game->slot.open_frames > 0) ||
        memo->streak < LEAST_STREAK) {
        return STATUS_OK;
    }
    direct->list.is_misere = question_is_misere(filling.question);
    direct->list.solved = memo_solved(memo, game, filling.question, search->stack.bare);
    direct->list.solved.answers = &direct->answers;
    game->slot.open_frames++; // So that it cannot forget.
    Status status = solve_row(direct, filling, memo, first, most);
    game->slot.open_frames--;
    return status;
}

void direct_free(Budget *budget, Direct *direct) {
    move_list_free(budget, &direct->list);
    ARRAY_FREE(budget, direct->answers);
    value_set_free(budget, &direct->marked);
}
