#include "solve/search/conclude.h"

#include "solve/search/genus.h"
#include "solve/search/mex.h"
#include "solve/search/nim_heap.h"
#include "solve/search/tameness.h"

static Status conclude_value(Stack *stack, Frame *frame, uint64_t *value) {
    if (!frame->has_moves) {
        *value = frame->question == QUESTION_MISERE_VALUE ? 1 : 0;
        return STATUS_OK;
    }
    return mex_of_frame(stack, frame, value);
}

static Status final_outcome(const Stack *stack, Frame *frame, Outcome *outcome) {
    Answer result = ANSWER_UNKNOWN;
    TRY(game_result(stack->budget, frame->game, stack_frame_state(stack, frame),
                    question_is_misere(frame->question), &result));
    *outcome = (Outcome)result.value;
    frame->grounds = result.grounds;
    return STATUS_OK;
}

static Status conclude_outcome(Stack *stack, Frame *frame, uint64_t *value) {
    Outcome outcome = frame->is_settled ? OUTCOME_N : OUTCOME_P;
    if (!frame->has_moves) {
        TRY(final_outcome(stack, frame, &outcome));
    }
    for (size_t at = frame->first_result; at < stack->results.count && !frame->is_settled; at++) {
        if (stack->results.items[at] == OUTCOME_D) {
            outcome = OUTCOME_D;
        }
    }
    *value = outcome;
    return STATUS_OK;
}

static Status conclude_remoteness(Stack *stack, Frame *frame, uint64_t *value) {
    Outcome outcome = OUTCOME_P;
    if (!frame->has_moves) {
        TRY(final_outcome(stack, frame, &outcome));
        *value = remoteness_code(outcome, 0);
        return STATUS_OK;
    }
    uint64_t quickest_win = UINT64_MAX;
    uint64_t slowest_loss = 0;
    for (size_t index = frame->first_result; index < stack->results.count; index++) {
        Outcome after = remoteness_outcome(stack->results.items[index]);
        uint64_t moves = remoteness_moves(stack->results.items[index]) + 1;
        if (after == OUTCOME_P && moves < quickest_win) {
            quickest_win = moves;
        } else if (after == OUTCOME_N && moves > slowest_loss) {
            slowest_loss = moves;
        } else if (after == OUTCOME_D) {
            outcome = OUTCOME_D;
        }
    }
    *value = quickest_win != UINT64_MAX ? remoteness_code(OUTCOME_N, quickest_win)
                                        : remoteness_code(outcome, slowest_loss);
    return STATUS_OK;
}

static Status mex_of_each(Stack *stack, Frame *frame, uint64_t (*read)(uint64_t), uint64_t *mex) {
    size_t end = stack->results.count;
    for (size_t index = frame->first_result; index < end; index++) {
        uint64_t value = read(stack->results.items[index]);
        TRY(ARRAY_PUSH(stack->budget, stack->results, value));
    }
    TRY(mex_of_results(stack, end, mex));
    stack->results.count = end;
    return STATUS_OK;
}

static Status conclude_tameness(Stack *stack, Frame *frame, uint64_t *value) {
    *value = TAMENESS_WILD;
    if (frame->is_settled) {
        return STATUS_OK;
    }
    uint64_t normal = 0;
    uint64_t misere = 1;
    if (frame->has_moves) {
        TRY(mex_of_each(stack, frame, tameness_value, &normal));
        TRY(mex_of_each(stack, frame, tameness_misere_value, &misere));
    }
    if (normal == misere || normal + misere == 1) {
        *value = tameness_of(normal, normal != misere);
    }
    return STATUS_OK;
}

static Status conclude_nim_heap(Stack *stack, Frame *frame, uint64_t *value) {
    bool reaches_small_heap = !frame->has_moves;
    for (size_t at = frame->first_result; at < stack->results.count; at++) {
        reaches_small_heap |= nim_heap_size(stack->results.items[at]) <= 1;
    }
    *value = NIM_HEAP_NONE;
    if (!frame->is_settled && reaches_small_heap) {
        TRY(mex_of_each(stack, frame, nim_heap_size, value));
        ++*value;
    }
    return STATUS_OK;
}

Status conclude(Stack *stack, Frame *frame, Answer *answer) {
    static Status (*const CONCLUSIONS[QUESTION_COUNT])(Stack *, Frame *, uint64_t *) = {
        [QUESTION_VALUE] = conclude_value,
        [QUESTION_OUTCOME] = conclude_outcome,
        [QUESTION_REMOTENESS] = conclude_remoteness,
        [QUESTION_MISERE_VALUE] = conclude_value,
        [QUESTION_MISERE_OUTCOME] = conclude_outcome,
        [QUESTION_MISERE_REMOTENESS] = conclude_remoteness,
        [QUESTION_TAMENESS] = conclude_tameness,
        [QUESTION_NIM_HEAP] = conclude_nim_heap,
        [QUESTION_GENUS] = genus_conclude,
    };
    if (frame->is_undecided && !frame->is_settled) {
        *answer = ANSWER_UNKNOWN;
        return STATUS_OK;
    }
    if (frame->is_alias) {
        *answer = ANSWER_ON(stack->results.items[frame->first_result], frame->grounds);
        return STATUS_OK;
    }
    uint64_t value = 0;
    TRY(CONCLUSIONS[frame->question](stack, frame, &value));
    Grounds grounds = grounds_weaker(frame->grounds, frame->rule_grounds);
    *answer = ANSWER_ON(value, grounds_after_search(grounds));
    return STATUS_OK;
}
