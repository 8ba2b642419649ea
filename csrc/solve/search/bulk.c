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

static Status add_outcomes(Search *search, Frame *frame, const ValueSet *outcomes) {
    for (uint64_t outcome = OUTCOME_P; outcome <= OUTCOME_D; outcome++) {
        if ((value_set_word(outcomes, 0) >> outcome & 1) != 0) {
            TRY(search_add_result(search, frame, ANSWER(outcome)));
        }
    }
    return STATUS_OK;
}

// Where the prefix or a stretch that holds `first` ends within a range; else `first`.
static Status find_covered_end(Search *search, const Frame *frame, const Bulk *range,
                               uint64_t first, uint64_t *end) {
    uint64_t limit = (uint64_t)range->base.words[0] + range->size;
    uint64_t solved = frame->memo->prefix->count;
    *end = first;
    if (first > 0 && first < solved) {
        *end = limit < solved ? limit : solved;
    } else if (first > 0 && range->size >= WIDE_RANGE && (size_t)limit == limit) {
        TRY(stretch_find(search->budget, frame->memo, frame->question, first, limit, end));
    }
    return STATUS_OK;
}

// Beyond the prefix, the heaps that are skipped are all N, and change nothing.
static Status skip_outcomes(Search *search, Frame *frame, const Bulk *range) {
    uint64_t low = (uint64_t)range->base.words[0];
    uint64_t first = low + frame->step;
    uint64_t end = first;
    TRY(find_covered_end(search, frame, range, first, &end));
    if (first < end && first < frame->memo->prefix->count) {
        if (frame->has_entered || frame->windows_used == MEMO_WINDOWS) {
            return STATUS_OK;
        }
        Window *window = &frame->memo->windows[frame->windows_used++];
        TRY(window_move(search->budget, window, frame->memo, (size_t)first, (size_t)end));
        TRY(add_outcomes(search, frame, &window->values));
        frame->has_entered = true;
    }
    frame->step = end - low;
    return STATUS_OK;
}

// A range has one summary, which grows as long as the heaps after it get solved.
static Status skip_values(Search *search, Frame *frame, const Bulk *range) {
    uint64_t low = (uint64_t)range->base.words[0];
    uint64_t first = low + frame->step;
    uint64_t end = first;
    if (frame->has_entered) {
        Summary *summary = &search->summaries.items[search->summaries.count - 1];
        TRY(find_covered_end(search, frame, range, summary->base, &end));
        summary->size = end > first ? (size_t)end - summary->base : summary->size;
    } else if (frame->windows_used < MEMO_WINDOWS) {
        TRY(find_covered_end(search, frame, range, first, &end));
        if (end > first) {
            Summary summary = {FORM_RANGE, (size_t)first, (size_t)(end - first)};
            TRY(ARRAY_PUSH(search->budget, search->summaries, summary));
            frame->windows_used++;
            frame->has_entered = true;
        }
    }
    frame->step = end > first ? end - low : frame->step;
    return STATUS_OK;
}

static Status enter_line(Search *search, Frame *frame, const Bulk *bulk) {
    StateId number = STATE_NONE;
    TRY(memo_line(search->budget, frame->memo, bulk, search->summaries.count - frame->first_summary,
                  &number));
    frame->has_entered = true;
    const Line *line = &frame->memo->lines.items[number];
    if (line->count > bulk->size) {
        return STATUS_OK; // Its set has points that are not moves from here.
    }
    frame->line = number;
    frame->step = line->count;
    if (question_is_outcome(frame->question)) {
        TRY(add_outcomes(search, frame, &line->values));
    }
    return ARRAY_PUSH(search->budget, search->summaries,
                      ((Summary){FORM_LINE, number, (size_t)bulk->size}));
}

// Splits add up nim-values, so they need the prefix of values even for an outcome.
static Status skip_splits(Search *search, Frame *frame, const Bulk *splits) {
    Memo *values = NULL;
    TRY(memo_need(search->budget, frame->game, QUESTION_VALUE, search->bare, &values));
    uint64_t total = (uint64_t)splits->base.words[0];
    if (values->prefix->count < total) {
        TRY(move_list_check_size(search->budget, total - values->prefix->count));
        frame->awaited_heap = (int64_t)values->prefix->count;
        return STATUS_OK;
    }
    size_t size = (size_t)splits->size;
    frame->step = size;
    if (frame->question == QUESTION_VALUE) {
        return ARRAY_PUSH(search->budget, search->summaries,
                          ((Summary){FORM_SPLITS, (size_t)total, size}));
    }
    bool wins = split_scan_find(values->prefix, (size_t)total, 0, 1, size) != 0;
    TRY(search_add_result(search, frame, ANSWER(wins ? OUTCOME_P : OUTCOME_N)));
    return budget_spend(search->budget, (int64_t)(size / PAIRS_PER_WORK));
}

Status bulk_skip(Search *search, Frame *frame) {
    Bulk bulk = move_list_bulk(&search->list, frame->group);
    Question question = frame->question;
    if (frame->parts_left > 0 || frame->step == bulk.size) {
        return STATUS_OK;
    }
    if (!frame->has_entered) {
        frame->line = STATE_NONE;
    }
    if (bulk.form == FORM_SPLITS) {
        if (!frame->has_entered && !question_is_misere(question) && has_summaries(question)) {
            return skip_splits(search, frame, &bulk);
        }
    } else if (bulk.form == FORM_RANGE && has_summaries(question)) {
        TRY(question_is_value(question) ? skip_values(search, frame, &bulk)
                                        : skip_outcomes(search, frame, &bulk));
    } else if (!frame->has_entered && has_summaries(question)) {
        TRY(enter_line(search, frame, &bulk));
    }
    if (frame->step == bulk.size) {
        return STATUS_OK;
    }
    // An outcome may be settled by an early move, so it is refused only after trying many.
    bool is_hopeful = question_is_outcome(question);
    return move_list_check_size(search->budget,
                                is_hopeful ? frame->step / 2 : bulk.size - frame->step);
}

Status bulk_fill(Search *search, Frame *frame, Answer answer) {
    Memo *values = memo_find(frame->game, QUESTION_VALUE, search->bare);
    int64_t heap = frame->awaited_heap;
    TRY(memo_extend_prefix(search->budget, values, (State){&heap, 1}, answer));
    frame->awaited_heap = 0;
    // If the prefix could not take the answer, the pairs are visited one by one.
    frame->has_entered = values->prefix->count <= (size_t)heap;
    return STATUS_OK;
}

Status bulk_note(Search *search, Frame *frame, Answer answer) {
    Bulk bulk = move_list_bulk(&search->list, frame->group);
    if (bulk.form == FORM_RANGE) {
        int64_t heap = bulk.base.words[0] + (int64_t)frame->step;
        return memo_extend_prefix(search->budget, frame->memo, (State){&heap, 1}, answer);
    }
    if (frame->line == STATE_NONE) {
        return STATUS_OK;
    }
    Line *line = &frame->memo->lines.items[frame->line];
    return memo_extend_line(search->budget, line, frame->step, answer);
}

Status bulk_finish(Search *search, const Frame *frame, Answer answer) {
    if (search->summaries.count == frame->first_summary) {
        return STATUS_OK;
    }
    State state = search_frame_state(search, frame);
    for (size_t at = 0; at < state.length; at++) {
        if (state.words[at] < 0) {
            return STATUS_OK; // Such a state is on no line.
        }
    }
    for (size_t index = frame->first_summary; index < search->summaries.count; index++) {
        Summary summary = search->summaries.items[index];
        if (summary.form == FORM_LINE) {
            Line *line = &frame->memo->lines.items[summary.base];
            TRY(memo_extend_line(search->budget, line, summary.size, answer));
        }
    }
    return STATUS_OK;
}
