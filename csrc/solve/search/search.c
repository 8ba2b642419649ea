// The loop of the search. Each turn, the top frame either asks about its next move or concludes.
// An answer that is known at once is delivered at once; otherwise a new frame delivers it later.
#include "solve/search/search.h"

#include "solve/known.h"
#include "solve/search/bulk.h"
#include "solve/search/conclude.h"
#include "solve/search/failure.h"
#include "solve/search/frames.h"
#include "solve/search/tameness.h"

enum {
    WORK_PER_TURN = 40,
    // A theory's answers are kept for heaps below this, which come up again and again.
    KEPT_HEAPS = 1024,
};

static void next_group(Frame *frame) {
    frame->group++;
    frame->step = 0;
    frame->has_entered = false;
}

static Status accept_move(Search *search, Frame *frame, Answer answer) {
    TRY(search_add_result(search, frame, answer));
    if (!move_list_is_bulk(&search->list, frame->group)) {
        next_group(frame);
        return STATUS_OK;
    }
    TRY(bulk_note(search, frame, answer));
    frame->step++;
    return STATUS_OK;
}

// The components of these moves are solved one by one, and their answers are added up.
static bool adds_up(Question question) {
    return question == QUESTION_VALUE || question == QUESTION_OUTCOME ||
           question == QUESTION_TAMENESS;
}

static Answer answer_of_total(const Frame *frame) {
    if (frame->question == QUESTION_OUTCOME) {
        return ANSWER(frame->parts_total == 0 ? OUTCOME_P : OUTCOME_N);
    }
    return ANSWER(frame->parts_total);
}

static Status accept_part(Search *search, Frame *frame, Answer answer) {
    if (!answer.known) {
        frame->parts_left = 0;
        return accept_move(search, frame, answer);
    }
    frame->parts_total = frame->question == QUESTION_TAMENESS
                             ? tameness_add(frame->parts_total, answer.value)
                             : frame->parts_total ^ answer.value;
    frame->parts_left--;
    return frame->parts_left > 0 ? STATUS_OK : accept_move(search, frame, answer_of_total(frame));
}

static Status deliver(Search *search, Answer answer) {
    if (search->frames.count == 0) {
        search->answer = answer;
        return STATUS_OK;
    }
    Frame *frame = search_top(search);
    if (frame->is_dropped) {
        return frames_expand(search, frame);
    }
    if (frame->awaited_heap != 0) {
        return bulk_fill(search, frame, answer);
    }
    return frame->parts_left > 0 ? accept_part(search, frame, answer)
                                 : accept_move(search, frame, answer);
}

static Status keep_if_small(Search *search, Question question, Game *game, State state,
                            Answer answer) {
    if (game->shape != SHAPE_HEAP || state.words[0] >= KEPT_HEAPS) {
        return STATUS_OK;
    }
    Memo *memo = NULL;
    TRY(memo_need(search->budget, game, question, search->bare, &memo));
    game->open_frames++; // A poll may run a finaliser, which must leave the memo alone.
    Status status = memo_record(search->budget, memo, state, STATE_NONE, answer);
    game->open_frames--;
    return status;
}

static Status ask(Search *search, Question question, Game *game, State state) {
    if (game->unordered) {
        TRY(ARRAY_RESERVE(search->budget, search->sorted, state.length + 1));
        state_copy(search->sorted.items, state);
        words_sort(search->sorted.items, state.length);
        state.words = search->sorted.items;
    }
    const Memo *memo = memo_find(game, question, search->bare);
    uint32_t result = memo == NULL ? RESULT_ABSENT : memo_result(memo, state);
    if (result == RESULT_OPEN) {
        return failure_of_cycle(search, question, game, state);
    }
    if (result != RESULT_ABSENT) {
        return deliver(search, result == RESULT_UNDECIDED ? ANSWER_UNKNOWN : ANSWER(result));
    }
    Answer answer = ANSWER_UNKNOWN;
    TRY(known_state(search, question, game, state, &answer));
    if (answer.known) {
        TRY(keep_if_small(search, question, game, state, answer));
        return deliver(search, answer);
    }
    Answer at_horizon = ANSWER_UNKNOWN;
    TRY(game_ask(game, CLAUSE_HORIZON, state, &at_horizon));
    if (at_horizon.value != 0) {
        return deliver(search, ANSWER_UNKNOWN);
    }
    return frames_push(search, question, game, state);
}

static Status ask_joined(Search *search, Question question, Sum sum) {
    Joint *joint = NULL;
    TRY(solver_joint(search->solver, &joint));
    TRY(joint_join(joint, sum, &search->joined));
    return ask(search, question, &joint->game, (State){search->joined.items, search->joined.count});
}

static Status ask_next_part(Search *search, Frame *frame, Sum move) {
    bool is_tameness = frame->question == QUESTION_TAMENESS;
    if (frame->parts_left == 0) {
        frame->parts_left = (uint32_t)move.count;
        frame->parts_total = is_tameness ? TAMENESS_FICKLE : 0;
    }
    if (move.count == 0) {
        return accept_move(search, frame, answer_of_total(frame));
    }
    size_t index = move.count - frame->parts_left;
    Question question = is_tameness ? QUESTION_TAMENESS : QUESTION_VALUE;
    return ask(search, question, move.parts[index].game, sum_state(move, index));
}

static Status ask_move(Search *search, Frame *frame, Sum move) {
    Question question = frame->question;
    if (move.count != 1 && adds_up(question)) {
        return ask_next_part(search, frame, move);
    }
    bool stays_in_game = move.count == 1 && move.parts[0].game == frame->game;
    bool has_theorems = question == QUESTION_MISERE_OUTCOME || question == QUESTION_MISERE_VALUE;
    if (has_theorems && !stays_in_game) {
        Known known = {0};
        TRY(known_misere_sum(search, question, move, &known));
        if (known.answer.known) {
            return accept_move(search, frame, known.answer);
        }
    }
    if (move.count != 1) {
        return ask_joined(search, question, move);
    }
    return ask(search, question, move.parts[0].game, sum_state(move, 0));
}

static Status visit(Search *search, Frame *frame) {
    if (move_list_is_bulk(&search->list, frame->group)) {
        TRY(bulk_skip(search, frame));
        int64_t heap = frame->awaited_heap;
        if (heap != 0) {
            return ask(search, QUESTION_VALUE, frame->game, (State){&heap, 1});
        }
        if (frame->is_settled || frame->step == move_list_size(&search->list, frame->group)) {
            next_group(frame);
            return STATUS_OK;
        }
    }
    Sum move = {0};
    TRY(move_list_move(search->budget, &search->list, frame->group, frame->step, &search->step,
                       &move));
    return ask_move(search, frame, move);
}

static Status finish(Search *search, Frame *frame) {
    Answer answer = ANSWER_UNKNOWN;
    TRY(conclude(search, frame, &answer));
    TRY(bulk_finish(search, frame, answer));
    TRY(frames_pop(search, answer));
    return deliver(search, answer);
}

static Status run(Search *search, Status status, Answer *answer) {
    while (status == STATUS_OK && search->frames.count > 0) {
        Frame *frame = search_top(search);
        bool is_done = frame->is_settled || frame->group == search->list.groups.count;
        status = is_done ? finish(search, frame) : visit(search, frame);
        if (status == STATUS_OK) {
            status = budget_spend(search->budget, WORK_PER_TURN);
        }
    }
    if (status != STATUS_OK) {
        failure_unwind(search, status);
        return status;
    }
    *answer = search->answer;
    return budget_spend(search->budget, WORK_PER_TURN);
}

Status search_state(Search *search, Question question, Game *game, State state, Answer *answer) {
    return run(search, ask(search, question, game, state), answer);
}

Status search_joined(Search *search, Question question, Sum sum, Answer *answer) {
    return run(search, ask_joined(search, question, sum), answer);
}

void search_begin(Search *search, Solver *solver, bool bare) {
    *search = (Search){.solver = solver, .budget = solver->budget, .bare = bare};
    solver->searches++;
}

void search_end(Search *search) {
    Budget *budget = search->budget;
    ARRAY_FREE(budget, search->frames);
    ARRAY_FREE(budget, search->states);
    move_list_free(budget, &search->list);
    ARRAY_FREE(budget, search->results);
    ARRAY_FREE(budget, search->summaries);
    sum_buffer_free(budget, &search->step);
    ARRAY_FREE(budget, search->joined);
    ARRAY_FREE(budget, search->sorted);
    value_set_free(budget, &search->marked);
    ARRAY_FREE(budget, search->sets);
    ARRAY_FREE(budget, search->split_values);
    search->solver->searches--;
    if (search->solver->joint_is_stale) {
        solver_drop_joint(search->solver);
    }
}
