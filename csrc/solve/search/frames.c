#include "solve/search/frames.h"

#include "game/order_test.h"

enum {
    // A deep stack of states with many moves each would take memory by their product. So once the
    // list is long, a frame with many moves lets them go while its child works.
    LONG_LIST = 1 << 20,
    MANY_PARTS = 64,
    MOST_DROPS = 4,
    HOPEFUL_DEPTH = 100000,
    // A longer state that simplifies is not worth keeping under its own key.
    LONGEST_KEPT_ALIAS = 16,
    WORK_PER_FRAME = 300,
    WORK_PER_WORD = 4,
};

static void drop_moves_if_many(Stack *stack, Frame *frame) {
    const MoveList *list = &stack->list;
    if (list->store.parts.count > LONG_LIST && !frame->is_alias &&
        list->store.parts.count - frame->first_part > MANY_PARTS &&
        frame->times_dropped < MOST_DROPS) {
        stack_cut_list(stack, frame);
        stack->results.count = frame->first_result;
        frame->is_dropped = true;
        frame->times_dropped++;
    }
}

// Takes the moves whose answers the memo has off the list. This is the hot loop of most searches,
// and it lets a known P-position settle an outcome before anything new is searched.
static Status use_memo(Stack *stack, Frame *frame) {
    MoveList *list = &stack->list;
    size_t kept = frame->first_group;
    for (size_t index = kept; index < list->groups.count && !frame->is_settled; index++) {
        MoveGroup group = list->groups.items[index];
        Answer answer = ANSWER_UNKNOWN;
        if (group.form == FORM_SINGLE && group.part_count == 1 &&
            list->store.parts.items[group.first_part].game == frame->game) {
            Part part = list->store.parts.items[group.first_part];
            int64_t *words = list->store.words.items + part.offset;
            if (frame->game->rules->unordered) {
                words_sort(words, part.length);
            }
            answer = recall_answer(memo_recall(frame->memo, (State){words, part.length}));
        }
        if (answer.known) {
            TRY(stack_add_result(stack, frame, answer));
        } else {
            list->groups.items[kept++] = group;
        }
    }
    list->groups.count = kept;
    return STATUS_OK;
}

static uint64_t weight_of(const MoveList *list, size_t index) {
    uint64_t weight = 0;
    Sum move = move_list_single(list, index);
    for (size_t part = 0; part < move.count; part++) {
        State state = sum_state(move, part);
        for (size_t at = 0; at < state.length; at++) {
            weight += (uint64_t)state.words[at];
        }
    }
    return weight;
}

// Where every move must be solved, starting with the small states keeps the stack shallow.
static void put_small_moves_first(MoveList *list, size_t first) {
    if (list->groups.count - first < 2) {
        return;
    }
    size_t last = list->groups.count - 1;
    if (move_list_is_bulk(list, first) || move_list_is_bulk(list, last) ||
        weight_of(list, first) <= weight_of(list, last)) {
        return;
    }
    for (; first < last; first++, last--) {
        MoveGroup group = list->groups.items[first];
        list->groups.items[first] = list->groups.items[last];
        list->groups.items[last] = group;
    }
}

// Only its moves may show that a game leads into a loopy one.
static Status check_not_loopy(const Stack *stack, const Frame *frame) {
    const Joint *joint = joint_of(frame->game);
    if (joint != NULL ? joint_is_loopy(joint, stack_frame_state(stack, frame))
                      : game_is_loopy(frame->game)) {
        return BUDGET_FAIL(stack->budget, STATUS_LOOPY, "the position leads into a loopy game");
    }
    return STATUS_OK;
}

static Status list_moves(Stack *stack, Frame *frame) {
    MoveList *list = &stack->list;
    list->solved = memo_solved(frame->memo, frame->game, frame->question, stack->bare);
    list->solved.answers = &stack->results;
    list->is_for_filling = stack->is_filling;
    list->is_misere = question_is_misere(frame->question);
    list->grounds = 0;
    Status status =
        game_list_moves(stack->budget, frame->game, stack_frame_state(stack, frame), list);
    list->solved.states = NULL;
    frame->rule_grounds = list->grounds;
    frame->memo->streak = list->groups.count == frame->first_group ? frame->memo->streak + 1 : 0;
    size_t answered = stack->results.count - frame->first_result;
    frame->has_moves = list->groups.count > frame->first_group || answered > 0;
    for (size_t index = 0; question_stops_early(frame->question) && index < answered; index++) {
        frame->is_settled |= stack->results.items[frame->first_result + index] == 0;
    }
    TRY(status);
    TRY(check_not_loopy(stack, frame));
    return budget_spend(stack->budget, (int64_t)answered * WORK_PER_WORD);
}

// Refuses a bulk form that no table could cover, before the moves ahead of it lead ever deeper.
// An outcome may never come to that form, so it is given some depth first.
static Status refuse_hopeless(Stack *stack, const Frame *frame) {
    if (question_is_outcome(frame->question) && stack->frames.count < HOPEFUL_DEPTH) {
        return STATUS_OK;
    }
    for (size_t index = frame->first_group; index < stack->list.groups.count; index++) {
        uint64_t size = move_list_size(&stack->list, index);
        if (size > stack->budget->memory_limit) {
            return move_list_check_size(stack->budget, size);
        }
    }
    return STATUS_OK;
}

Status frames_expand(Stack *stack, Frame *frame) {
    MoveList *list = &stack->list;
    stack->summaries.count = frame->first_summary;
    frame->group = frame->first_group;
    frame->step = 0;
    frame->parts_left = 0;
    frame->windows_used = 0;
    frame->is_dropped = false;
    frame->has_entered = false;
    frame->awaited_heap = 0;
    TRY(list_moves(stack, frame));
    TRY(use_memo(stack, frame));
    if (!frame->is_settled) {
        TRY(refuse_hopeless(stack, frame));
    }
    if (!question_is_outcome(frame->question)) {
        put_small_moves_first(list, frame->first_group);
    }
    size_t words = list->store.words.count - frame->first_move_word;
    return budget_spend(stack->budget, WORK_PER_FRAME + (int64_t)words * WORK_PER_WORD);
}

static Status check_question(const Stack *stack, Question question, Game *game, State state) {
    if (joint_of(game) != NULL) {
        return question_is_misere(question) ? joint_check_misere(joint_of(game), state) : STATUS_OK;
    }
    if (question_is_misere(question)) {
        TRY(game_check_misere(stack->budget, game));
    }
    if (question_is_value(question) || question == QUESTION_TAMENESS ||
        question == QUESTION_NIM_HEAP) {
        TRY(game_check_summable(stack->budget, game));
    }
    return STATUS_OK;
}

// Makes the frame an alias if its state simplifies to anything but itself.
static Status try_simplifying(Stack *stack, Frame *frame) {
    MoveList *list = &stack->list;
    State state = stack_frame_state(stack, frame);
    TRY(game_simplify(stack->budget, frame->game, state, &list->store));
    TRY(move_list_close_single(stack->budget, list, frame->first_part));
    Sum simplified = move_list_single(list, frame->first_group);
    frame->is_alias = simplified.count != 1 || simplified.parts[0].game != frame->game ||
                      state_compare(sum_state(simplified, 0), state) != 0;
    if (!frame->is_alias) {
        stack_cut_list(stack, frame);
    }
    return budget_spend(stack->budget, WORK_PER_FRAME);
}

Status frames_push(Stack *stack, Question question, Game *game, State state) {
    Budget *budget = stack->budget;
    TRY(check_question(stack, question, game, state));
    Memo *memo = NULL;
    TRY(memo_need(budget, game, question, stack->bare, &memo));
    TRY(ARRAY_RESERVE(budget, stack->frames, stack->frames.count + 1));
    TRY(ARRAY_RESERVE(budget, stack->states, stack->states.count + state.length + 1));
    state_copy(stack->states.items + stack->states.count, state);
    bool is_simplified = false;
    if (stack->frames.count > 0) {
        is_simplified = stack_top(stack)->is_alias;
        drop_moves_if_many(stack, stack_top(stack));
    }
    Frame *frame = &stack->frames.items[stack->frames.count++];
    *frame = (Frame){
        .game = game,
        .memo = memo,
        .first_state_word = stack->states.count,
        .state_length = state.length,
        .first_group = stack->list.groups.count,
        .first_part = stack->list.store.parts.count,
        .first_move_word = stack->list.store.words.count,
        .first_result = stack->results.count,
        .first_summary = stack->summaries.count,
        .group = stack->list.groups.count,
        .entry = STATE_NONE,
        .question = question,
    };
    stack->states.count += state.length;
    game->slot.open_frames++;
    if (game->rules->simplify != NULL && !is_simplified) {
        TRY(try_simplifying(stack, frame));
    }
    // An alias is not marked as open: it may be one of its own parts.
    if (frame->is_alias) {
        return STATUS_OK;
    }
    TRY(memo_open(budget, memo, stack_frame_state(stack, frame), &frame->entry));
    stack->has_opened = true;
    return frames_expand(stack, frame);
}

Status frames_pop(Stack *stack, Answer answer) {
    Budget *budget = stack->budget;
    Frame *frame = stack_top(stack);
    if (!frame->is_alias) {
        TRY(order_test_if_due(budget, frame->game, stack_frame_state(stack, frame)));
    }
    if (!frame->is_alias || frame->state_length <= LONGEST_KEPT_ALIAS) {
        StateId entry = frame->entry;
        frame->entry = STATE_NONE;
        TRY(memo_record(budget, frame->memo, stack_frame_state(stack, frame), entry, answer));
    }
    stack_pop(stack);
    if (budget->progress.task == NULL) {
        budget->progress.done++;
    }
    return STATUS_OK;
}
