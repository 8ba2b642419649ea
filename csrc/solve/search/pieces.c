#include "solve/search/pieces.h"

#include "solve/search/piece_memo.h"

enum {
    // The plain search goes first, and shows whether states fall apart and lie scattered.
    STATES_BEFORE_PIECES = 1024,
    LONGEST_KEPT_ALIAS = 16,
    SMALL_ENTRY = 1 << 10, // A larger one is taken for a set of bits.
    WORK_PER_PART = 100,
    WORK_PER_WORD = 4,
};

static Status give_up(Budget *budget) {
    return BUDGET_FAIL(budget, STATUS_UNSOLVED, "this is for the plain search");
}

static Status rest_on(Budget *budget, PieceMemo *own, Grounds grounds) {
    own->grounds = grounds_weaker(own->grounds, grounds);
    return grounds_standing(grounds) > STANDING_PROVED ? give_up(budget) : STATUS_OK;
}

// ---- Sizes ----

static void tally_bytes(State state, int change, int *tally) {
    const uint8_t *bytes = (const uint8_t *)(state.words + 1);
    for (int64_t at = 0; at < state.words[0]; at++) {
        tally[bytes[at]] += change;
    }
}

static void note_growth(PieceMemo *own, State before, Sum after) {
    int tally[UINT8_MAX + 1] = {0};
    tally_bytes(before, -1, tally);
    for (size_t index = 0; index < after.count; index++) {
        if (after.parts[index].game == own->game) {
            tally_bytes(sum_state(after, index), 1, tally);
        }
    }
    for (size_t byte = 0; byte <= UINT8_MAX; byte++) {
        own->may_grow[byte] = own->may_grow[byte] || tally[byte] > 0;
    }
}

// How much play is likely to be left: the bytes that moves use up, the entries, or the vertices.
static uint32_t size_of(const PieceMemo *own, State state) {
    Shape shape = own->game->rules->shape;
    uint32_t size = shape == SHAPE_GRAPH ? (uint32_t)state.words[0] : 0;
    for (int64_t at = 0; shape == SHAPE_STRING && at < state.words[0]; at++) {
        size += own->may_grow[((const uint8_t *)(state.words + 1))[at]] ? 0 : 1;
    }
    for (size_t at = 0; shape == SHAPE_TUPLE && at < state.length; at++) {
        uint64_t entry = (uint64_t)state.words[at];
        size += entry < SMALL_ENTRY && state.length > 1 ? (uint32_t)entry : bits_count_word(entry);
    }
    return size;
}

// ---- Options ----

static Status sort_if_unordered(Budget *budget, PieceMemo *own, State *state) {
    if (own->game->rules->unordered) {
        TRY(ARRAY_RESERVE(budget, own->sorted, state->length + 1));
        state_copy(own->sorted.items, *state);
        words_sort(own->sorted.items, state->length);
        state->words = own->sorted.items;
    }
    return STATUS_OK;
}

static Status open_option(Budget *budget, IndexArray *list) {
    TRY(list->count < INT32_MAX ? ARRAY_PUSH(budget, *list, 0) : give_up(budget));
    return ARRAY_PUSH(budget, *list, 0);
}

// Adds to the last option of a list, which starts at `option`.
static Status add_part(Budget *budget, PieceMemo *own, Game *game, State state, IndexArray *list,
                       size_t option) {
    if (game != own->game) {
        Answer value = ANSWER_UNKNOWN;
        TRY(game_may_draw(game) ? give_up(budget)
                                : search_state(own->search, QUESTION_VALUE, game, state, &value));
        list->items[option + OPTION_VALUE] ^= (uint32_t)value.value;
        bool is_usable = value.known && value.value < TRIALS_LARGEST_VALUE;
        return is_usable ? rest_on(budget, own, value.grounds) : give_up(budget);
    }
    StateId id = STATE_NONE;
    TRY(sort_if_unordered(budget, own, &state));
    TRY(ARRAY_RESERVE(budget, own->sizes, own->sizes.count + 1));
    TRY(state_table_add_or_pause(budget, &own->pieces, state, &id));
    if (id == own->sizes.count) {
        own->sizes.items[own->sizes.count++] = size_of(own, state);
    }
    TRY(ARRAY_PUSH(budget, *list, id));
    list->items[option + OPTION_COUNT]++;
    return budget_spend(budget, WORK_PER_PART + (int64_t)state.length * WORK_PER_WORD);
}

static Status add_simplified(Budget *budget, PieceMemo *own, State state, IndexArray *list,
                             size_t option) {
    sum_buffer_clear(&own->parts);
    TRY(game_simplify(budget, own->game, state, &own->parts));
    Sum parts = sum_buffer_view(&own->parts);
    for (size_t index = 0; index < parts.count; index++) {
        TRY(add_part(budget, own, parts.parts[index].game, sum_state(parts, index), list, option));
    }
    return STATUS_OK;
}

// A `simplify` in Lua takes far longer than looking up what it gave before.
static Status add_alias(Budget *budget, PieceMemo *own, State state, size_t option) {
    StateId id = STATE_NONE;
    TRY(state_table_add_or_pause(budget, &own->aliases, state, &id));
    if (own->aliases.entries.items[id].result == STATE_NONE) {
        size_t start = own->simplified.count;
        TRY(open_option(budget, &own->simplified));
        TRY(add_simplified(budget, own, state, &own->simplified, start));
        own->aliases.entries.items[id].result = (uint32_t)start;
    }
    const uint32_t *kept = own->simplified.items + own->aliases.entries.items[id].result;
    for (uint32_t index = 0; index < kept[OPTION_COUNT]; index++) {
        TRY(ARRAY_PUSH(budget, own->options, kept[OPTION_PIECES + index]));
    }
    own->options.items[option + OPTION_VALUE] ^= kept[OPTION_VALUE];
    own->options.items[option + OPTION_COUNT] += kept[OPTION_COUNT];
    return STATUS_OK;
}

static Status keep_option(Budget *budget, PieceMemo *own, Sum move) {
    size_t option = own->options.count;
    TRY(open_option(budget, &own->options));
    for (size_t index = 0; index < move.count; index++) {
        Game *game = move.parts[index].game;
        State state = sum_state(move, index);
        if (game != own->game || game->rules->simplify == NULL) {
            TRY(add_part(budget, own, game, state, &own->options, option));
        } else if (state.length <= LONGEST_KEPT_ALIAS) {
            TRY(add_alias(budget, own, state, option));
        } else {
            TRY(add_simplified(budget, own, state, &own->options, option));
        }
    }
    return STATUS_OK;
}

static Status keep_options(Budget *budget, PieceMemo *own) {
    const MoveList *moves = &own->moves;
    while (own->next_group < moves->groups.count) {
        if (move_list_is_bulk(moves, own->next_group)) {
            return give_up(budget);
        }
        size_t end = own->options.count;
        Status status = keep_option(budget, own, move_list_single(moves, own->next_group));
        if (status != STATUS_OK) {
            own->options.count = end;
            return status;
        }
        own->next_group++;
        TRY(budget_pause(budget));
    }
    own->pieces.entries.items[own->expanded].result = (uint32_t)own->first_option;
    own->is_expanding = false;
    return STATUS_OK;
}

static Status run_rule(Budget *budget, PieceMemo *own, StateId id) {
    MoveList *moves = &own->moves;
    TRY(state_table_read(budget, &own->pieces, id, &own->state));
    State state = {own->state.items, own->state.count};
    move_list_reset(moves, 0);
    TRY(game_list_moves(budget, own->game, state, moves));
    TRY(game_may_draw(own->game) ? give_up(budget) : rest_on(budget, own, moves->grounds));
    if (own->game->rules->shape == SHAPE_STRING && moves->groups.count > 0) {
        note_growth(own, state, move_list_single(moves, 0));
    }
    own->first_option = own->options.count;
    TRY(ARRAY_PUSH(budget, own->options, (uint32_t)moves->groups.count));
    own->is_expanding = true;
    own->expanded = id;
    own->next_group = 0;
    TRY(keep_options(budget, own));
    return budget_pause(budget);
}

static Status list_option(Budget *budget, PieceMemo *own, const uint32_t *kept) {
    TRY(trials_begin_option(budget, &own->trials, kept[OPTION_COUNT], 0));
    trials_add_value(&own->trials, kept[OPTION_VALUE]);
    for (uint32_t index = 0; index < kept[OPTION_COUNT]; index++) {
        StateId id = kept[OPTION_PIECES + index];
        trials_add_piece(&own->trials, (Bits){id, 0}, own->sizes.items[id]);
    }
    return budget_spend(budget, (int64_t)kept[OPTION_COUNT] * kept[OPTION_COUNT]);
}

static Status expand(Budget *budget, Trials *trials, Bits key) {
    PieceMemo *own = (PieceMemo *)trials;
    StateId id = (StateId)key.low;
    if (own->pieces.entries.items[id].result == STATE_NONE) {
        TRY(run_rule(budget, own, id));
    }
    const uint32_t *kept = own->options.items + own->pieces.entries.items[id].result;
    for (uint32_t left = *kept++; left > 0; left--, kept += OPTION_PIECES + kept[OPTION_COUNT]) {
        TRY(list_option(budget, own, kept));
    }
    return STATUS_OK;
}

// ---- Questions ----

static bool is_large_and_scattered(const Game *game) {
    size_t states = 0;
    for (Question question = QUESTION_VALUE; question <= QUESTION_OUTCOME; question++) {
        const Memo *memo = memo_find(game, question, false);
        if (memo != NULL && memo->box.cells != NULL) {
            return false;
        }
        states += memo == NULL ? 0 : memo->table.entries.count;
    }
    return states >= STATES_BEFORE_PIECES;
}

bool pieces_suit(const Search *search, const Game *game, Question question) {
    const Rules *rules = game->rules;
    bool splits = game->learnt.falls_into_parts || rules->shape == SHAPE_GRAPH;
    if (!splits || game->learnt.defies_pieces || question > QUESTION_OUTCOME ||
        rules->shape == SHAPE_HEAP || search->stack.bare || search->budget->is_metered ||
        game->theories[0] != NULL || !rules->summable || rules->horizon != NULL ||
        game_may_draw(game)) {
        return false;
    }
    if (game->slot.pieces != NULL) {
        return game->slot.pieces->search == NULL;
    }
    return rules->shape == SHAPE_GRAPH || is_large_and_scattered(game);
}

static Status solve(Budget *budget, PieceMemo *own, Question question, State state,
                    Answer *answer) {
    Part part = {own->game, 0, state.length};
    TRY(own->is_expanding ? keep_options(budget, own) : STATUS_OK);
    size_t start = own->options.count;
    TRY(keep_option(budget, own, (Sum){&part, 1, state.words}));
    TRY(trials_begin(budget, &own->trials));
    TRY(list_option(budget, own, own->options.items + start));
    own->options.count = start;
    TRY(trials_solve(budget, &own->trials, question == QUESTION_VALUE, answer));
    answer->grounds = grounds_after_search(own->grounds);
    return STATUS_OK;
}

Status pieces_solve(Search *search, Question question, Game *game, State state, Answer *answer) {
    Budget *budget = search->budget;
    if (game->slot.pieces == NULL) {
        TRY(game_check_alive(budget, game));
        game->slot.pieces = budget_allocate_zeroed(budget, 1, sizeof *game->slot.pieces);
    }
    PieceMemo *own = game->slot.pieces;
    if (own == NULL) {
        return STATUS_MEMORY;
    }
    own->trials.expand = expand;
    own->game = game;
    own->search = search;
    game->slot.open_frames++;
    Status status = solve(budget, own, question, state, answer);
    game->slot.open_frames--;
    own->search = NULL;
    bool passed_budget = status == STATUS_MEMORY && !budget->system_refused;
    if (status == STATUS_OK || (status_is_limit(status) && !passed_budget)) {
        return status;
    }
    piece_memo_free(budget, game);
    game->learnt.defies_pieces = true;
    *answer = ANSWER_UNKNOWN;
    return STATUS_OK;
}
