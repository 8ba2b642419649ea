#include "solve/search/memo.h"

// Sets of values take memory by their largest member, so outsized values, which only a theory can
// give, stay out of prefixes.
enum {
    PREFIX_SLACK = 1 << 16,
    PREFIX_VALUES_PER_HEAP = 4,
    WORK_PER_HEAP = 30,
};

static void free_windows(Budget *budget, Memo *memo) {
    for (size_t index = 0; index < MEMO_WINDOWS; index++) {
        window_free(budget, &memo->windows[index]);
    }
}

static void memo_free(Budget *budget, Memo *memo) {
    if (memo == NULL) {
        return;
    }
    state_table_free(budget, &memo->table);
    sequence_release(budget, memo->prefix);
    free_windows(budget, memo);
    memo_free_lines(budget, memo);
    budget_free(budget, memo, 1, sizeof *memo);
}

static Status start_prefix(Budget *budget, Memo *memo) {
    TRY(sequence_new(budget, &memo->prefix));
    return sequence_append(budget, memo->prefix, 0);
}

Status memo_need(Budget *budget, Game *game, Question question, bool bare, Memo **memo) {
    *memo = memo_find(game, question, bare);
    if (*memo != NULL) {
        return STATUS_OK;
    }
    TRY(game_check_alive(budget, game));
    if (game->memos == NULL) {
        game->memos = budget_allocate_zeroed(budget, 1, sizeof *game->memos);
    }
    Memo *made = game->memos == NULL ? NULL : budget_allocate_zeroed(budget, 1, sizeof *made);
    if (made == NULL) {
        return STATUS_MEMORY;
    }
    Status status = game->shape == SHAPE_HEAP ? start_prefix(budget, made) : STATUS_OK;
    if (status != STATUS_OK) {
        memo_free(budget, made);
        return status;
    }
    game->memos->of[question][bare] = made;
    *memo = made;
    return STATUS_OK;
}

static bool is_next_heap(const Memo *memo, State state) {
    return memo->prefix != NULL && (uint64_t)state.words[0] == memo->prefix->count;
}

Status memo_open(Budget *budget, Memo *memo, State state, StateId *entry) {
    if (is_next_heap(memo, state)) {
        memo->next_heap_is_open = true;
        *entry = ENTRY_NEXT_HEAP;
        return STATUS_OK;
    }
    StateId id = STATE_NONE;
    TRY(state_table_add(budget, &memo->table, state, &id));
    memo->table.entries.items[id].result = RESULT_OPEN;
    *entry = id;
    return STATUS_OK;
}

void memo_abandon(Memo *memo, StateId entry) {
    if (entry == ENTRY_NEXT_HEAP) {
        memo->next_heap_is_open = false;
    } else if (entry != STATE_NONE) {
        memo->table.entries.items[entry].result = RESULT_ABSENT;
    }
}

static bool fits_prefix(const Memo *memo, State state, Answer answer) {
    return is_next_heap(memo, state) && answer.known && answer.value < RESULT_UNDECIDED &&
           answer.value < PREFIX_VALUES_PER_HEAP * (uint64_t)memo->prefix->count + PREFIX_SLACK;
}

Status memo_extend_prefix(Budget *budget, Memo *memo, State state, Answer answer) {
    int64_t heap = 0;
    while (fits_prefix(memo, state, answer) && !memo->next_heap_is_open) {
        memo->prefix_bits |= answer.value;
        TRY(sequence_append(budget, memo->prefix, answer.value));
        TRY(budget_spend(budget, WORK_PER_HEAP));
        // The heaps that follow may have been solved already.
        heap = (int64_t)memo->prefix->count;
        state = (State){&heap, 1};
        answer = ANSWER(memo_result(memo, state));
    }
    return STATUS_OK;
}

Status memo_record(Budget *budget, Memo *memo, State state, StateId entry, Answer answer) {
    if (entry == ENTRY_NEXT_HEAP) {
        memo->next_heap_is_open = false;
        entry = STATE_NONE;
    }
    if (answer.value >= RESULT_UNDECIDED) {
        memo_abandon(memo, entry); // Too large to keep: it is found again when needed.
        return STATUS_OK;
    }
    if (entry == STATE_NONE && !fits_prefix(memo, state, answer)) {
        TRY(state_table_add(budget, &memo->table, state, &entry));
    }
    if (entry != STATE_NONE) {
        uint32_t result = answer.known ? (uint32_t)answer.value : RESULT_UNDECIDED;
        memo->table.entries.items[entry].result = result;
    }
    return memo_extend_prefix(budget, memo, state, answer);
}

// States tend to come row by row, and then each row meets the lines in the same order.
Status memo_line(Budget *budget, Memo *memo, const Bulk *bulk, size_t call, StateId *line) {
    State key = {bulk->base.words, 2 * bulk->base.length}; // The direction follows the base.
    StateId *last = &memo->last_lines[call % MEMO_LINE_CALLS];
    bool has_last = *last < memo->lines.count;
    if (has_last && state_table_is(&memo->line_keys, memo->lines.items[*last].successor, key)) {
        *line = memo->lines.items[*last].successor;
        *last = *line;
        return STATUS_OK;
    }
    TRY(ARRAY_RESERVE(budget, memo->lines, memo->lines.count + 1));
    TRY(state_table_add(budget, &memo->line_keys, key, line));
    if (*line == memo->lines.count) {
        memo->lines.items[memo->lines.count++] = (Line){.successor = *line};
    }
    if (has_last) {
        memo->lines.items[*last].successor = *line;
    }
    *last = *line;
    return STATUS_OK;
}

void memo_truncate(Budget *budget, Memo *memo, size_t count) {
    state_table_truncate(budget, &memo->table, count);
    free_windows(budget, memo);
    for (size_t index = 0; index < MEMO_STRETCHES; index++) {
        memo->stretches[index] = (Stretch){0};
    }
}

void memo_free_lines(Budget *budget, Memo *memo) {
    for (size_t index = 0; index < memo->lines.count; index++) {
        value_set_free(budget, &memo->lines.items[index].values);
    }
    ARRAY_FREE(budget, memo->lines);
    state_table_free(budget, &memo->line_keys);
}

void memos_free(Budget *budget, Game *game) {
    if (game->memos == NULL) {
        return;
    }
    for (size_t question = 0; question < QUESTION_COUNT; question++) {
        memo_free(budget, game->memos->of[question][false]);
        memo_free(budget, game->memos->of[question][true]);
    }
    budget_free(budget, game->memos, 1, sizeof *game->memos);
    game->memos = NULL;
}
