// The loop of the search. Each turn, the top frame either asks about its next move or concludes.
// An answer that is known at once is delivered at once; otherwise a new frame delivers it later.
#include "solve/search/search.h"

#include "solve/search/bulk.h"
#include "solve/search/conclude.h"
#include "solve/search/frames.h"
#include "solve/search/nim_heap.h"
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
    TRY(stack_add_result(&search->stack, frame, answer));
    if (!move_list_is_bulk(&search->stack.list, frame->group)) {
        next_group(frame);
        return STATUS_OK;
    }
    TRY(bulk_note(&search->stack, frame, answer));
    frame->step++;
    return STATUS_OK;
}

// What is asked of each component of a move, where their answers add up; else QUESTION_COUNT.
static Question question_of_parts(Question question) {
    if (question == QUESTION_VALUE || question == QUESTION_OUTCOME) {
        return QUESTION_VALUE;
    }
    bool adds_up = question == QUESTION_TAMENESS || question == QUESTION_NIM_HEAP;
    return adds_up ? question : QUESTION_COUNT;
}

static uint64_t add_answers(Question question, uint64_t left, uint64_t right) {
    if (question == QUESTION_TAMENESS) {
        return tameness_add(left, right);
    }
    return question == QUESTION_NIM_HEAP ? nim_heap_add(left, right) : left ^ right;
}

static Answer answer_of_total(const Frame *frame) {
    Answer total = ANSWER_ON(frame->parts_total, frame->parts_grounds);
    return frame->question == QUESTION_OUTCOME ? outcome_of_value(total) : total;
}

static Status accept_part(Search *search, Frame *frame, Answer answer) {
    if (!answer.known) {
        frame->parts_left = 0;
        return accept_move(search, frame, answer);
    }
    frame->parts_total = add_answers(frame->question, frame->parts_total, answer.value);
    frame->parts_grounds = grounds_weaker(frame->parts_grounds, answer.grounds);
    frame->parts_left--;
    return frame->parts_left > 0 ? STATUS_OK : accept_move(search, frame, answer_of_total(frame));
}

static Status deliver(Search *search, Answer answer) {
    if (search->stack.frames.count == 0) {
        search->answer = answer;
        return STATUS_OK;
    }
    Frame *frame = stack_top(&search->stack);
    if (frame->is_dropped) {
        return frames_expand(&search->stack, frame);
    }
    if (frame->awaited_heap != 0) {
        return bulk_fill(&search->stack, frame, answer);
    }
    return frame->parts_left > 0 ? accept_part(search, frame, answer)
                                 : accept_move(search, frame, answer);
}

static Status keep_if_small(Search *search, Question question, Game *game, State state,
                            Answer answer) {
    if (game->rules->shape != SHAPE_HEAP || state.words[0] >= KEPT_HEAPS ||
        solver_has_stopped_search(search->solver)) {
        return STATUS_OK;
    }
    Memo *memo = NULL;
    TRY(memo_need(search->budget, game, question, search->stack.bare, &memo));
    return memo_record(search->budget, memo, state, STATE_NONE, answer);
}

// A cycle of sums is a cycle of one component, whose own search prints it.
static Status find_cycle_in_components(Search *search, const Joint *joint, State state) {
    SumBuffer buffer = {0};
    Search inner;
    search_begin(&inner, search->solver, search->shortcuts, true);
    Status status = joint_split(joint, state, &buffer);
    Sum sum = sum_buffer_view(&buffer);
    for (size_t index = 0; index < sum.count && status == STATUS_OK; index++) {
        Answer answer = ANSWER_UNKNOWN;
        Game *game = sum.parts[index].game;
        status = search_state(&inner, QUESTION_REMOTENESS, game, sum_state(sum, index), &answer);
    }
    search_end(&inner);
    sum_buffer_free(search->budget, &buffer);
    return status;
}

static Status refuse_cycle(Search *search, Question question, Game *game, State state) {
    if (joint_of(game) != NULL && (question != QUESTION_REMOTENESS || !search->stack.bare)) {
        TRY(find_cycle_in_components(search, joint_of(game), state));
    }
    return stack_refuse_cycle(&search->stack, question, game, state);
}

static bool was_stopped_at(const Search *search, Question question, const Game *game, State state) {
    const Stack *stopped = &search->solver->stopped;
    return stopped->bare == search->stack.bare && stack_is_for(stopped, question, game, state);
}

// Takes up the stack of an earlier call that had this question, if there is one.
static bool takes_up_stack(Search *search, Question question, const Game *game, State state) {
    Solver *solver = search->solver;
    if (search->stack.frames.count > 0 || search->stack.is_filling) {
        return false;
    }
    search->stack.owner = 0;
    if (!was_stopped_at(search, question, game, state)) {
        return paused_take(&solver->paused, &search->stack, question, game, state);
    }
    stack_free(&search->stack);
    search->stack = solver->stopped;
    search->stack.owner = 0;
    solver->stopped = (Stack){.budget = search->budget};
    return true;
}

// For a state that is marked as open. The mark may be that of a search which is not running.
static bool closes_cycle(const Search *search, Question question, const Game *game, State state) {
    // While a search lies stopped, none that runs has frames.
    if (solver_has_stopped_search(search->solver) || search->stack.is_filling) {
        return false;
    }
    return search->solver->paused == NULL ||
           stack_returns_to(&search->stack, question, game, state);
}

static Status go_on(Search *search) {
    Frame *frame = stack_top(&search->stack);
    search->has_just_gone_on = true;
    frame->awaited_heap = 0;
    return frame->is_dropped ? frames_expand(&search->stack, frame) : STATUS_OK;
}

static Status ask(Search *search, Question question, Game *game, State state) {
    Stack *stack = &search->stack;
    if (game->rules->unordered && state.length > 1) {
        TRY(ARRAY_RESERVE(search->budget, stack->sorted, state.length));
        state_copy(stack->sorted.items, state);
        words_sort(stack->sorted.items, state.length);
        state.words = stack->sorted.items;
    }
    const Memo *memo = memo_find(game, question, stack->bare);
    Recall recall = memo == NULL ? (Recall){RESULT_ABSENT, 0} : memo_recall(memo, state);
    if (recall.result <= RESULT_UNDECIDED) {
        return deliver(search, recall_answer(recall));
    }
    if (takes_up_stack(search, question, game, state)) {
        solver_drop_stopped_search(search->solver);
        return go_on(search);
    }
    if (recall.result == RESULT_OPEN && closes_cycle(search, question, game, state)) {
        return refuse_cycle(search, question, game, state);
    }
    // The states of a paused search are filled in too, or all that follow would be gaps.
    bool is_taken = recall.result == RESULT_OPEN && search->solver->paused == NULL;
    if (stack->is_filling && (stack->frames.count > 0 || is_taken)) {
        return BUDGET_FAIL(search->budget, STATUS_UNSOLVED, "a move leads out of the table");
    }
    Answer answer = ANSWER_UNKNOWN;
    Status status = search->shortcuts->of_state(search, question, game, state, &answer);
    search->is_between_turns = status == STATUS_PAUSED;
    TRY(status);
    if (answer.known) {
        TRY(keep_if_small(search, question, game, state, answer));
        return deliver(search, answer);
    }
    bool at_horizon = false;
    TRY(game_is_at_horizon(search->budget, game, state, &at_horizon));
    if (at_horizon) {
        return deliver(search, ANSWER_UNKNOWN);
    }
    solver_drop_stopped_search(search->solver);
    return frames_push(stack, question, game, state);
}

static Status ask_joined(Search *search, Question question, Sum sum) {
    Joint *joint = NULL;
    TRY(solver_joint(search->solver, &joint));
    TRY(joint_join(joint, sum, &search->stack.joined));
    return ask(search, question, &joint->game,
               (State){search->stack.joined.items, search->stack.joined.count});
}

static Status ask_next_part(Search *search, Frame *frame, Sum move) {
    Question question = question_of_parts(frame->question);
    if (frame->parts_left == 0) {
        frame->game->learnt.falls_into_parts |= move.count > 1;
        frame->parts_left = (uint32_t)move.count;
        frame->parts_total =
            question == QUESTION_VALUE ? 0 : 1; // The empty sum: fickle, or heap 0.
        frame->parts_grounds = 0;
    }
    if (move.count == 0) {
        return accept_move(search, frame, answer_of_total(frame));
    }
    size_t index = move.count - frame->parts_left;
    return ask(search, question, move.parts[index].game, sum_state(move, index));
}

static Status visit_move(Search *search, Frame *frame, Sum move) {
    Question question = frame->question;
    if (move.count != 1 && question_of_parts(question) != QUESTION_COUNT) {
        return ask_next_part(search, frame, move);
    }
    bool stays_in_game = move.count == 1 && move.parts[0].game == frame->game;
    bool has_shortcut = question == QUESTION_MISERE_OUTCOME || question == QUESTION_MISERE_VALUE;
    if (has_shortcut && !stays_in_game) {
        Answer answer = ANSWER_UNKNOWN;
        Status status = search->shortcuts->of_misere_sum(search, question, move, &answer);
        search->is_between_turns = status == STATUS_PAUSED;
        TRY(status);
        if (answer.known) {
            return accept_move(search, frame, answer);
        }
    }
    if (move.count != 1) {
        return ask_joined(search, question, move);
    }
    return ask(search, question, move.parts[0].game, sum_state(move, 0));
}

static Status visit(Search *search, Frame *frame) {
    if (move_list_is_bulk(&search->stack.list, frame->group)) {
        TRY(bulk_skip(&search->stack, frame));
        int64_t heap = frame->awaited_heap;
        if (heap != 0) {
            return ask(search, QUESTION_VALUE, frame->game, (State){&heap, 1});
        }
        if (frame->is_settled || frame->step == move_list_size(&search->stack.list, frame->group)) {
            next_group(frame);
            return STATUS_OK;
        }
    }
    Sum move = {0};
    TRY(move_list_move(search->budget, &search->stack.list, frame->group, frame->step,
                       &search->stack.step, &move));
    return visit_move(search, frame, move);
}

static Status finish(Search *search, Frame *frame) {
    Answer answer = ANSWER_UNKNOWN;
    TRY(conclude(&search->stack, frame, &answer));
    TRY(bulk_finish(&search->stack, frame, answer));
    TRY(frames_pop(&search->stack, answer));
    return deliver(search, answer);
}

static Status pause_search(Search *search, bool is_mid_turn) {
    Stack *stack = &search->stack;
    if (is_mid_turn || stack->is_filling) {
        stack_abandon_top(stack);
    }
    if (stack->frames.count > 0 && paused_add(&search->solver->paused, stack) != STATUS_OK) {
        stack_unwind(stack, true);
        return STATUS_MEMORY;
    }
    return STATUS_PAUSED;
}

// A turn that was cut short has left the top frame half done, so that one must start afresh.
static Status fail(Search *search, Status status, bool is_mid_turn) {
    Stack *stack = &search->stack;
    is_mid_turn = is_mid_turn && !search->is_between_turns;
    search->is_between_turns = false;
    if (stack->frames.count == 0) {
        return status;
    }
    if (status == STATUS_PAUSED) {
        return pause_search(search, is_mid_turn);
    }
    if (status_is_limit(status)) {
        stack_blame(stack);
    }
    for (size_t index = 0; status == STATUS_LOOPY && index < stack->frames.count; index++) {
        Game *game = stack->frames.items[index].game;
        game->learnt.leads_to_loopy = joint_of(game) == NULL;
    }
    if (!status_may_go_on(status) || search->solver->searches > 1) {
        stack_unwind(stack, status == STATUS_MEMORY);
        return status;
    }
    if (is_mid_turn) {
        stack_abandon_top(stack);
    }
    if (stack->frames.count > 0) {
        search->solver->stopped = *stack;
        *stack = (Stack){.budget = search->budget, .bare = stack->bare};
    }
    return status;
}

// `status` is that of asking the first question.
static Status run(Search *search, Status status, Answer *answer) {
    Stack *stack = &search->stack;
    while (status == STATUS_OK) {
        status = budget_spend(search->budget, WORK_PER_TURN);
        if (status != STATUS_OK) {
            return fail(search, status, false);
        }
        if (stack->frames.count == 0) {
            *answer = search->answer;
            stack->has_opened = false;
            return STATUS_OK;
        }
        if (budget_pause(search->budget) != STATUS_OK && stack->has_opened && !stack->is_filling &&
            !search->has_just_gone_on) {
            return pause_search(search, false);
        }
        search->has_just_gone_on = false;
        Frame *frame = stack_top(stack);
        bool is_done = frame->is_settled || frame->group == stack->list.groups.count;
        status = is_done ? finish(search, frame) : visit(search, frame);
    }
    return fail(search, status, true);
}

static Status run_inside(Search *outer, Question question, Game *game, State state,
                         Answer *answer) {
    Search inner;
    search_begin(&inner, outer->solver, outer->shortcuts, outer->stack.bare);
    Status status = search_state(&inner, question, game, state, answer);
    search_end(&inner);
    return status;
}

Status search_state(Search *search, Question question, Game *game, State state, Answer *answer) {
    if (search->is_running) {
        return run_inside(search, question, game, state, answer);
    }
    search->is_running = true;
    Status status = run(search, ask(search, question, game, state), answer);
    if (search->starts_again) {
        status = run(search, ask(search, question, game, state), answer);
        search->starts_again = false;
    }
    search->is_running = false;
    return status;
}

Status search_joined(Search *search, Question question, Sum sum, Answer *answer) {
    search->is_running = true;
    Status status = run(search, ask_joined(search, question, sum), answer);
    search->is_running = false;
    return status;
}

void search_begin(Search *search, Solver *solver, const Shortcuts *shortcuts, bool bare) {
    *search = (Search){
        .solver = solver,
        .budget = solver->budget,
        .shortcuts = shortcuts,
        .stack = {.budget = solver->budget, .bare = bare},
    };
    solver->searches++;
}

void search_end(Search *search) {
    stack_free(&search->stack);
    search->solver->searches--;
    if (search->solver->joint_is_stale) {
        solver_drop_joint(search->solver);
    }
}
