#include "solve/search/memo.h"

#include "base/sizes.h"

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
    ARRAY_FREE(budget, memo->table_grounds.of);
    sequence_release(budget, memo->prefix);
    ARRAY_FREE(budget, memo->prefix_grounds.of);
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
    if (game->slot.memos == NULL) {
        game->slot.memos = budget_allocate_zeroed(budget, 1, sizeof *game->slot.memos);
    }
    Memo *made = game->slot.memos == NULL ? NULL : budget_allocate_zeroed(budget, 1, sizeof *made);
    if (made == NULL) {
        return STATUS_MEMORY;
    }
    Status status = game->rules->shape == SHAPE_HEAP ? start_prefix(budget, made) : STATUS_OK;
    if (status != STATUS_OK) {
        memo_free(budget, made);
        return status;
    }
    game->slot.memos->of[question][bare] = made;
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

static Status set_grounds(Budget *budget, GroundsList *list, size_t place, Grounds grounds) {
    if (grounds == grounds_list_get(list, place)) {
        return STATUS_OK;
    }
    TRY(ARRAY_RESERVE(budget, list->of, place + 1));
    while (list->of.count <= place) {
        list->of.items[list->of.count++] = 0;
    }
    list->of.items[place] = grounds;
    list->weakest = grounds_weaker(list->weakest, grounds);
    return STATUS_OK;
}

// Later heaps tend to inherit the weakest grounds, so a scan from the end soon meets those.
Status memo_weaken_by_heaps(Budget *budget, const Memo *memo, size_t first, size_t end,
                            Grounds *grounds) {
    const GroundsList *list = &memo->prefix_grounds;
    if (end > memo->prefix->count) {
        *grounds = grounds_weaker(*grounds, memo->table_grounds.weakest);
    }
    size_t heap = smaller(end, list->of.count);
    for (; heap > first && grounds_after_search(*grounds) < list->weakest; heap--) {
        *grounds = grounds_weaker(*grounds, list->of.items[heap - 1]);
        TRY(budget_spend(budget, 1));
    }
    return STATUS_OK;
}

Status memo_move_window(Budget *budget, Memo *memo, size_t number, size_t first, size_t end) {
    Window *window = &memo->windows[number];
    for (; window->first < first && window->first < window->end; window->first++) {
        TRY(window_leave(budget, window, memo_heap_result(memo, window->first)));
    }
    for (; window->end > end && window->first < window->end; window->end--) {
        TRY(window_leave(budget, window, memo_heap_result(memo, window->end - 1)));
    }
    if (window->first == window->end) {
        window->first = first;
        window->end = first;
    }
    for (; window->first > first; window->first--) {
        TRY(window_enter(budget, window, memo_heap_result(memo, window->first - 1)));
    }
    for (; window->end < end; window->end++) {
        TRY(window_enter(budget, window, memo_heap_result(memo, window->end)));
    }
    return STATUS_OK;
}

static bool fits_prefix(const Memo *memo, State state, Answer answer) {
    return is_next_heap(memo, state) && answer.known && answer.value < RESULT_UNDECIDED &&
           answer.value < PREFIX_VALUES_PER_HEAP * (uint64_t)memo->prefix->count + PREFIX_SLACK;
}

Status memo_extend_prefix(Budget *budget, Memo *memo, State state, Answer answer) {
    int64_t heap = 0;
    while (fits_prefix(memo, state, answer) && !memo->next_heap_is_open) {
        memo->prefix_bits |= answer.value;
        TRY(set_grounds(budget, &memo->prefix_grounds, memo->prefix->count, answer.grounds));
        TRY(sequence_append(budget, memo->prefix, answer.value));
        TRY(budget_spend(budget, WORK_PER_HEAP));
        // The heaps that follow may have been solved already.
        heap = (int64_t)memo->prefix->count;
        state = (State){&heap, 1};
        answer = recall_answer(memo_recall(memo, state));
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
        memo->table.entries.items[entry].result = RESULT_ABSENT; // In case the next line fails.
        TRY(set_grounds(budget, &memo->table_grounds, entry, answer.grounds));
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
    memo->table_grounds.of.count = smaller(memo->table_grounds.of.count, count);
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
    if (game->slot.memos == NULL) {
        return;
    }
    for (size_t question = 0; question < QUESTION_COUNT; question++) {
        memo_free(budget, game->slot.memos->of[question][false]);
        memo_free(budget, game->slot.memos->of[question][true]);
    }
    budget_free(budget, game->slot.memos, 1, sizeof *game->slot.memos);
    game->slot.memos = NULL;
}
