#include "solve/search/bulk.h"

#include "base/split_scan.h"
#include "solve/search/stretch.h"

enum {
    PAIRS_PER_WORK = 8,
    WIDE_RANGE = 32, // A narrower one is visited sooner than a stretch is found.
};

static bool has_summaries(Question question) {
    return question_is_value(question) || question_is_outcome(question);
}

static Status add_outcomes(Stack *stack, Frame *frame, const ValueSet *outcomes, Grounds grounds) {
    for (uint64_t outcome = OUTCOME_P; outcome <= OUTCOME_D; outcome++) {
        if ((value_set_word(outcomes, 0) >> outcome & 1) != 0) {
            TRY(stack_add_result(stack, frame, ANSWER_ON(outcome, grounds)));
        }
    }
    return STATUS_OK;
}

// Where the prefix or a stretch that holds `first` ends within a range; else `first`.
static Status find_covered_end(Stack *stack, const Frame *frame, const Bulk *range, uint64_t first,
                               uint64_t *end) {
    uint64_t limit = (uint64_t)range->base.words[0] + range->size;
    uint64_t solved = frame->memo->prefix->count;
    *end = first;
    if (first > 0 && first < solved) {
        *end = limit < solved ? limit : solved;
    } else if (first > 0 && range->size >= WIDE_RANGE && (size_t)limit == limit) {
        TRY(stretch_find(stack->budget, frame->memo, frame->question, first, limit, end));
    }
    return STATUS_OK;
}

// Beyond the prefix, the heaps that are skipped are all N, and change nothing.
static Status skip_outcomes(Stack *stack, Frame *frame, const Bulk *range) {
    uint64_t low = (uint64_t)range->base.words[0];
    uint64_t first = low + frame->step;
    uint64_t end = first;
    TRY(find_covered_end(stack, frame, range, first, &end));
    Grounds grounds = 0;
    if (first < end) {
        TRY(memo_weaken_by_heaps(stack->budget, frame->memo, (size_t)first, (size_t)end, &grounds));
        frame->grounds = grounds_weaker(frame->grounds, grounds);
    }
    if (first < end && first < frame->memo->prefix->count) {
        if (frame->has_entered || frame->windows_used == MEMO_WINDOWS) {
            return STATUS_OK;
        }
        size_t window = frame->windows_used++;
        TRY(memo_move_window(stack->budget, frame->memo, window, (size_t)first, (size_t)end));
        TRY(add_outcomes(stack, frame, &frame->memo->windows[window].values, grounds));
        frame->has_entered = true;
    }
    frame->step = end - low;
    return STATUS_OK;
}

// A range has one summary, which grows as long as the heaps after it get solved.
static Status skip_values(Stack *stack, Frame *frame, const Bulk *range) {
    uint64_t low = (uint64_t)range->base.words[0];
    uint64_t first = low + frame->step;
    uint64_t end = first;
    if (frame->has_entered) {
        Summary *summary = &stack->summaries.items[stack->summaries.count - 1];
        TRY(find_covered_end(stack, frame, range, summary->base, &end));
        summary->size = end > first ? (size_t)end - summary->base : summary->size;
    } else if (frame->windows_used < MEMO_WINDOWS) {
        TRY(find_covered_end(stack, frame, range, first, &end));
        if (end > first) {
            Summary summary = {FORM_RANGE, (size_t)first, (size_t)(end - first)};
            TRY(ARRAY_PUSH(stack->budget, stack->summaries, summary));
            frame->windows_used++;
            frame->has_entered = true;
        }
    }
    if (end <= first) {
        return STATUS_OK;
    }
    frame->step = end - low;
    return memo_weaken_by_heaps(stack->budget, frame->memo, (size_t)first, (size_t)end,
                                &frame->grounds);
}

static Status enter_line(Stack *stack, Frame *frame, const Bulk *bulk) {
    StateId number = STATE_NONE;
    TRY(memo_line(stack->budget, frame->memo, bulk, stack->summaries.count - frame->first_summary,
                  &number));
    frame->has_entered = true;
    const Line *line = &frame->memo->lines.items[number];
    if (line->count > bulk->size) {
        return STATUS_OK; // Its set has points that are not moves from here.
    }
    frame->line = number;
    frame->step = line->count;
    frame->grounds = grounds_weaker(frame->grounds, line->grounds);
    if (question_is_outcome(frame->question)) {
        TRY(add_outcomes(stack, frame, &line->values, line->grounds));
    }
    return ARRAY_PUSH(stack->budget, stack->summaries,
                      ((Summary){FORM_LINE, number, (size_t)bulk->size}));
}

// Splits add up nim-values, so they need the prefix of values even for an outcome.
static Status skip_splits(Stack *stack, Frame *frame, const Bulk *splits) {
    Memo *values = NULL;
    TRY(memo_need(stack->budget, frame->game, QUESTION_VALUE, stack->bare, &values));
    uint64_t total = (uint64_t)splits->base.words[0];
    if (values->prefix->count < total) {
        TRY(move_list_check_size(stack->budget, total - values->prefix->count));
        frame->awaited_heap = (int64_t)values->prefix->count;
        return STATUS_OK;
    }
    size_t size = (size_t)splits->size;
    frame->step = size;
    Grounds grounds = 0;
    TRY(memo_weaken_by_heaps(stack->budget, values, 1, (size_t)total, &grounds));
    frame->grounds = grounds_weaker(frame->grounds, grounds);
    if (frame->question == QUESTION_VALUE) {
        return ARRAY_PUSH(stack->budget, stack->summaries,
                          ((Summary){FORM_SPLITS, (size_t)total, size}));
    }
    bool wins = split_scan_find(values->prefix, (size_t)total, 0, 1, size) != 0;
    TRY(stack_add_result(stack, frame, ANSWER_ON(wins ? OUTCOME_P : OUTCOME_N, grounds)));
    return budget_spend(stack->budget, (int64_t)(size / PAIRS_PER_WORK));
}

Status bulk_skip(Stack *stack, Frame *frame) {
    Bulk bulk = move_list_bulk(&stack->list, frame->group);
    Question question = frame->question;
    if (frame->parts_left > 0 || frame->step == bulk.size) {
        return STATUS_OK;
    }
    if (!frame->has_entered) {
        frame->line = STATE_NONE;
    }
    if (bulk.form == FORM_SPLITS) {
        if (!frame->has_entered && !question_is_misere(question) && has_summaries(question)) {
            return skip_splits(stack, frame, &bulk);
        }
    } else if (bulk.form == FORM_RANGE && has_summaries(question)) {
        TRY(question_is_value(question) ? skip_values(stack, frame, &bulk)
                                        : skip_outcomes(stack, frame, &bulk));
    } else if (!frame->has_entered && has_summaries(question)) {
        TRY(enter_line(stack, frame, &bulk));
    }
    if (frame->step == bulk.size) {
        return STATUS_OK;
    }
    // An outcome may be settled by an early move, so it is refused only after trying many.
    bool is_hopeful = question_is_outcome(question);
    return move_list_check_size(stack->budget,
                                is_hopeful ? frame->step / 2 : bulk.size - frame->step);
}

Status bulk_fill(Stack *stack, Frame *frame, Answer answer) {
    Memo *values = memo_find(frame->game, QUESTION_VALUE, stack->bare);
    int64_t heap = frame->awaited_heap;
    TRY(memo_extend_prefix(stack->budget, values, (State){&heap, 1}, answer));
    frame->awaited_heap = 0;
    // If the prefix could not take the answer, the pairs are visited one by one.
    frame->has_entered = values->prefix->count <= (size_t)heap;
    return STATUS_OK;
}

Status bulk_note(Stack *stack, Frame *frame, Answer answer) {
    Bulk bulk = move_list_bulk(&stack->list, frame->group);
    if (bulk.form == FORM_RANGE) {
        int64_t heap = bulk.base.words[0] + (int64_t)frame->step;
        return memo_extend_prefix(stack->budget, frame->memo, (State){&heap, 1}, answer);
    }
    if (frame->line == STATE_NONE) {
        return STATUS_OK;
    }
    Line *line = &frame->memo->lines.items[frame->line];
    return memo_extend_line(stack->budget, line, frame->step, answer);
}

Status bulk_finish(Stack *stack, const Frame *frame, Answer answer) {
    if (stack->summaries.count == frame->first_summary) {
        return STATUS_OK;
    }
    State state = stack_frame_state(stack, frame);
    for (size_t at = 0; at < state.length; at++) {
        if (state.words[at] < 0) {
            return STATUS_OK; // Such a state is on no line.
        }
    }
    for (size_t index = frame->first_summary; index < stack->summaries.count; index++) {
        Summary summary = stack->summaries.items[index];
        if (summary.form == FORM_LINE) {
            Line *line = &frame->memo->lines.items[summary.base];
            TRY(memo_extend_line(stack->budget, line, summary.size, answer));
        }
    }
    return STATUS_OK;
}
