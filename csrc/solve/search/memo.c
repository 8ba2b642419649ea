#include "solve/search/memo.h"

#include "base/sizes.h"

// Sets of values take memory by their largest member, so outsized values, which only a theory can
// give, stay out of prefixes.
enum {
    PREFIX_SLACK = 1 << 16,
    PREFIX_VALUES_PER_HEAP = 4,
    WORK_PER_HEAP = 30,
    // A box is made for so many states of the table, if it takes no more memory than they do.
    LEAST_STRAYS = 256,
    CELLS_PER_STRAY = 16,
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
    frontier_free(budget, &memo->frontier);
    sequence_release(budget, memo->prefix != NULL ? memo->prefix : memo->box.cells);
    sequence_release(budget, memo->next_box.cells);
    ARRAY_FREE(budget, memo->prefix_grounds.of);
    free_windows(budget, memo);
    memo_free_lines(budget, memo);
    budget_free(budget, memo, 1, sizeof *memo);
}

static Status start_prefix(Budget *budget, Memo *memo) {
    TRY(sequence_new(budget, &memo->prefix));
    memo->box = (Box){{1, 1, {0}}, memo->prefix, .first_cell = 1, .first_mark = UINT64_MAX};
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

static Status copy_into_box(Budget *budget, Memo *memo, IntegerArray *words) {
    while (memo->uncopied > 0) {
        StateId id = --memo->uncopied;
        uint32_t result = memo->table.entries.items[id].result;
        size_t place = 0;
        if (result < RESULT_UNDECIDED && grounds_list_get(&memo->table_grounds, id) == 0) {
            TRY(state_table_read(budget, &memo->table, id, words));
            bool is_in =
                region_place(&memo->box.region, (State){words->items, words->count}, &place);
            TRY(is_in ? box_store(budget, &memo->box, place, result) : STATUS_OK);
        }
        TRY(budget_spend_or_pause(budget, WORK_PER_HEAP));
    }
    return STATUS_OK;
}

Status memo_finish_box(Budget *budget, Memo *memo) {
    if (memo->next_box.region.length > 0) {
        frontier_drop_target(&memo->frontier);
        TRY(box_enlarge(budget, &memo->box, &memo->next_box));
        memo->uncopied = (StateId)memo->table.entries.count;
    }
    IntegerArray words = {0};
    Status status = copy_into_box(budget, memo, &words);
    ARRAY_FREE(budget, words);
    return status;
}

Status memo_cover(Budget *budget, Memo *memo, const Region *region) {
    TRY(memo_finish_box(budget, memo));
    Box *box = &memo->box;
    if (region_contains(&box->region, region) ||
        (box->cells != NULL && box->region.length != region->length)) {
        return STATUS_OK;
    }
    Region larger = box->cells == NULL ? *region : region_union(&box->region, region);
    double volume = region_volume(&larger);
    double bytes = volume * (double)(box->cells == NULL ? 1 : box->cells->width);
    if (volume > REGION_MOST_STATES || bytes > (double)budget_memory_left(budget) ||
        volume > CELLS_PER_STRAY * (region_volume(&box->region) + region_volume(region))) {
        return STATUS_OK;
    }
    memo->strays = 0;
    memo->next_box.region = larger;
    return memo_finish_box(budget, memo);
}

void memo_note_met(Memo *memo, State state) {
    Region *met = &memo->met;
    size_t length = memo->box.cells != NULL ? memo->box.region.length : met->length;
    if (state.length > REGION_AXES || (length != 0 && state.length != length)) {
        return;
    }
    for (size_t axis = 0; axis < state.length; axis++) {
        if ((uint64_t)state.words[axis] >= REGION_MOST_STATES) {
            return;
        }
    }
    if (met->length != state.length) {
        *met = (Region){.length = state.length};
    }
    for (size_t axis = 0; axis < state.length; axis++) {
        uint64_t side = (uint64_t)state.words[axis] + 1;
        met->sides[axis] = side > met->sides[axis] ? side : met->sides[axis];
    }
    memo->strays++;
}

Region memo_region_to_meet(const Memo *memo, const Region *present) {
    if (present->length != memo->met.length) {
        return memo->met;
    }
    Region region = region_union(present, &memo->met);
    for (size_t axis = 0; axis < region.length; axis++) {
        uint64_t end = (uint64_t)present->low + present->sides[axis];
        if (region.sides[axis] > end && region.sides[axis] < end + end / 2) {
            region.sides[axis] = end + end / 2;
        }
    }
    return region;
}

static Status make_box_if_due(Budget *budget, Memo *memo, State state) {
    memo_note_met(memo, state);
    if (memo->strays == 0 || memo->strays % LEAST_STRAYS != 0) {
        return STATUS_OK;
    }
    Region region = memo_region_to_meet(memo, &memo->box.region);
    bool is_close = region_volume(&region) <= (double)memo->strays * CELLS_PER_STRAY;
    return is_close && region.length > 0 ? memo_cover(budget, memo, &region) : STATUS_OK;
}

static bool find_in_box(const Memo *memo, State state, size_t *place) {
    return memo->prefix == NULL && memo->box.cells != NULL &&
           region_place(&memo->box.region, state, place);
}

Status memo_open(Budget *budget, Memo *memo, State state, StateId *entry) {
    size_t place = 0;
    if ((memo->next_box.region.length > 0 || memo->uncopied > 0) && !memo->frontier.is_running) {
        TRY(memo_finish_box(budget, memo));
    }
    if (find_in_box(memo, state, &place)) {
        sequence_set(memo->box.cells, place, box_open_mark(&memo->box));
        *entry = ENTRY_IN_BOX;
        return STATUS_OK;
    }
    TRY(memo->prefix == NULL ? make_box_if_due(budget, memo, state) : STATUS_OK);
    if (is_next_heap(memo, state)) {
        memo->next_heap_is_open = true;
        *entry = ENTRY_NEXT_HEAP;
        return STATUS_OK;
    }
    StateId id = STATE_NONE;
    TRY(state_table_add_or_pause(budget, &memo->table, state, &id));
    memo->table.entries.items[id].result = RESULT_OPEN;
    *entry = id;
    return STATUS_OK;
}

void memo_abandon(Memo *memo, State state, StateId entry) {
    size_t place = 0;
    if (entry == ENTRY_IN_BOX) {
        Box *box = &memo->box;
        if (find_in_box(memo, state, &place) &&
            sequence_get(box->cells, place) >= box->first_mark) {
            sequence_set(box->cells, place, box_absent_mark(box));
        }
    } else if (entry == ENTRY_NEXT_HEAP) {
        memo->next_heap_is_open = memo->next_heap_is_open && !is_next_heap(memo, state);
    } else if (entry != STATE_NONE && memo->table.entries.items[entry].result == RESULT_OPEN) {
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
        if (memo->prefix_grounds.weakest == 0) {
            memo->box.region.sides[0]++;
            memo->box.bits |= answer.value;
        }
        TRY(budget_spend(budget, WORK_PER_HEAP));
        // The heaps that follow may have been solved already.
        heap = (int64_t)memo->prefix->count;
        state = (State){&heap, 1};
        answer = recall_answer(memo_recall(memo, state));
    }
    return STATUS_OK;
}

Status memo_reserve_prefix(Budget *budget, Memo *memo, size_t more) {
    size_t needed = memo->prefix->count + more;
    bool has_room = needed <= memo->prefix->capacity;
    size_t roomy = budget_roomy_count(budget, needed + needed / 4, memo->prefix->width);
    return has_room ? STATUS_OK : sequence_reserve(budget, memo->prefix, roomy, 0);
}

Status memo_adopt_prefix(Budget *budget, Memo *memo) {
    memo->box.region.sides[0] = memo->prefix->count - memo->box.first_cell;
    memo->prefix_bits |= memo->box.bits;
    const int64_t next = (int64_t)memo->prefix->count;
    State heap = {&next, 1};
    return memo_extend_prefix(budget, memo, heap, recall_answer(memo_recall(memo, heap)));
}

static void show_empty_heap(Memo *memo, State state, uint64_t answer) {
    Box *box = &memo->box;
    if (memo->prefix != NULL && state.words[0] == 0 && box->first_cell == 1 &&
        answer <= UINT8_MAX) {
        sequence_set(memo->prefix, 0, answer);
        box->first_cell = 0;
        box->region.low = 0;
        box->region.sides[0]++;
        box->bits |= answer;
    }
}

Status memo_record_filled(Budget *budget, Memo *memo, State state, uint64_t answer) {
    size_t place = 0;
    if (find_in_box(memo, state, &place)) {
        return box_store(budget, &memo->box, place, answer);
    }
    return memo_extend_prefix(budget, memo, state, ANSWER(answer));
}

Status memo_record(Budget *budget, Memo *memo, State state, StateId entry, Answer answer) {
    size_t place = 0;
    bool is_plain = answer.known && answer.grounds == 0 && answer.value < RESULT_UNDECIDED;
    if (is_plain && find_in_box(memo, state, &place)) {
        sequence_set(memo->box.cells, place, box_absent_mark(&memo->box)); // In case of failure.
        memo_abandon(memo, state, entry == ENTRY_IN_BOX ? STATE_NONE : entry);
        return box_store(budget, &memo->box, place, answer.value);
    }
    if (entry == ENTRY_NEXT_HEAP || entry == ENTRY_IN_BOX) {
        memo_abandon(memo, state, entry);
        entry = STATE_NONE;
    }
    if (is_plain) {
        show_empty_heap(memo, state, answer.value);
    }
    if (answer.value >= RESULT_UNDECIDED) {
        memo_abandon(memo, state, entry); // Too large to keep: it is found again when needed.
        return STATUS_OK;
    }
    if (entry == STATE_NONE && !fits_prefix(memo, state, answer)) {
        TRY(state_table_add_or_pause(budget, &memo->table, state, &entry));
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
    memo->uncopied = (StateId)smaller(memo->uncopied, count);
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
