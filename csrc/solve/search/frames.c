#include "solve/search/frames.h"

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

static void cut_list(MoveList *list, const Frame *frame) {
    list->groups.count = frame->first_group;
    list->store.parts.count = frame->first_part;
    list->store.words.count = frame->first_move_word;
}

static void drop_moves_if_many(Search *search, Frame *frame) {
    const MoveList *list = &search->list;
    if (list->store.parts.count > LONG_LIST && !frame->is_alias &&
        list->store.parts.count - frame->first_part > MANY_PARTS &&
        frame->times_dropped < MOST_DROPS) {
        cut_list(&search->list, frame);
        search->results.count = frame->first_result;
        frame->is_dropped = true;
        frame->times_dropped++;
    }
}

// Takes the moves whose answers the memo has off the list. This is the hot loop of most searches,
// and it lets a known P-position settle an outcome before anything new is searched.
static Status use_memo(Search *search, Frame *frame) {
    MoveList *list = &search->list;
    size_t kept = frame->first_group;
    for (size_t index = kept; index < list->groups.count && !frame->is_settled; index++) {
        MoveGroup group = list->groups.items[index];
        uint32_t result = RESULT_ABSENT;
        if (group.form == FORM_SINGLE && group.part_count == 1 &&
            list->store.parts.items[group.first_part].game == frame->game) {
            Part part = list->store.parts.items[group.first_part];
            int64_t *words = list->store.words.items + part.offset;
            if (frame->game->unordered) {
                words_sort(words, part.length);
            }
            result = memo_result(frame->memo, (State){words, part.length});
        }
        if (result < RESULT_UNDECIDED) {
            TRY(search_add_result(search, frame, ANSWER(result)));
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

static Status list_moves(Search *search, Frame *frame) {
    MoveList *list = &search->list;
    list->solved = frame->memo->prefix;
    list->answers = &search->results;
    Status status = game_list_moves(frame->game, search_frame_state(search, frame), list);
    list->solved = NULL;
    size_t answered = search->results.count - frame->first_result;
    frame->has_moves = list->groups.count > frame->first_group || answered > 0;
    for (size_t index = 0; question_stops_early(frame->question) && index < answered; index++) {
        frame->is_settled |= search->results.items[frame->first_result + index] == 0;
    }
    TRY(status);
    return budget_spend(search->budget, (int64_t)answered * WORK_PER_WORD);
}

// Refuses a bulk form that no table could cover, before the moves ahead of it lead ever deeper.
// An outcome may never come to that form, so it is given some depth first.
static Status refuse_hopeless(Search *search, const Frame *frame) {
    if (question_is_outcome(frame->question) && search->frames.count < HOPEFUL_DEPTH) {
        return STATUS_OK;
    }
    for (size_t index = frame->first_group; index < search->list.groups.count; index++) {
        uint64_t size = move_list_size(&search->list, index);
        if (size > search->budget->memory_limit) {
            return move_list_check_size(search->budget, size);
        }
    }
    return STATUS_OK;
}

Status frames_expand(Search *search, Frame *frame) {
    MoveList *list = &search->list;
    search->summaries.count = frame->first_summary;
    frame->group = frame->first_group;
    frame->step = 0;
    frame->parts_left = 0;
    frame->windows_used = 0;
    frame->is_dropped = false;
    frame->has_entered = false;
    frame->awaited_heap = 0;
    TRY(list_moves(search, frame));
    TRY(use_memo(search, frame));
    if (!frame->is_settled) {
        TRY(refuse_hopeless(search, frame));
    }
    if (!question_is_outcome(frame->question)) {
        put_small_moves_first(list, frame->first_group);
    }
    size_t words = list->store.words.count - frame->first_move_word;
    return budget_spend(search->budget, WORK_PER_FRAME + (int64_t)words * WORK_PER_WORD);
}

static Status check_question(const Search *search, Question question, Game *game, State state) {
    if (search_is_joint(search, game)) {
        return question_is_misere(question) ? joint_check_misere(search->solver->joint, state)
                                            : STATUS_OK;
    }
    if (question_is_misere(question)) {
        TRY(game_check_misere(search->budget, game));
    }
    if (question_is_value(question) || question == QUESTION_TAMENESS) {
        TRY(game_check_summable(search->budget, game));
    }
    return STATUS_OK;
}

// Makes the frame an alias if its state simplifies to anything but itself.
static Status try_simplifying(Search *search, Frame *frame) {
    MoveList *list = &search->list;
    State state = search_frame_state(search, frame);
    TRY(game_simplify(search->budget, frame->game, state, &list->store));
    TRY(move_list_close_single(search->budget, list, frame->first_part));
    Sum simplified = move_list_single(list, frame->first_group);
    frame->is_alias = simplified.count != 1 || simplified.parts[0].game != frame->game ||
                      state_compare(sum_state(simplified, 0), state) != 0;
    if (!frame->is_alias) {
        cut_list(list, frame);
    }
    return budget_spend(search->budget, WORK_PER_FRAME);
}

Status frames_push(Search *search, Question question, Game *game, State state) {
    Budget *budget = search->budget;
    TRY(check_question(search, question, game, state));
    Memo *memo = NULL;
    TRY(memo_need(budget, game, question, search->bare, &memo));
    TRY(ARRAY_RESERVE(budget, search->frames, search->frames.count + 1));
    TRY(ARRAY_RESERVE(budget, search->states, search->states.count + state.length + 1));
    state_copy(search->states.items + search->states.count, state);
    bool is_simplified = false;
    if (search->frames.count > 0) {
        is_simplified = search_top(search)->is_alias;
        drop_moves_if_many(search, search_top(search));
    }
    Frame *frame = &search->frames.items[search->frames.count++];
    *frame = (Frame){
        .game = game,
        .memo = memo,
        .first_state_word = search->states.count,
        .state_length = state.length,
        .first_group = search->list.groups.count,
        .first_part = search->list.store.parts.count,
        .first_move_word = search->list.store.words.count,
        .first_result = search->results.count,
        .first_summary = search->summaries.count,
        .group = search->list.groups.count,
        .entry = STATE_NONE,
        .question = question,
    };
    search->states.count += state.length;
    game->open_frames++;
    if (game->offers[CLAUSE_SIMPLIFY] && !is_simplified) {
        TRY(try_simplifying(search, frame));
    }
    // An alias is not marked as open: it may be one of its own parts.
    if (frame->is_alias) {
        return STATUS_OK;
    }
    TRY(memo_open(budget, memo, search_frame_state(search, frame), &frame->entry));
    return frames_expand(search, frame);
}

Status frames_pop(Search *search, Answer answer) {
    Budget *budget = search->budget;
    Frame *frame = search_top(search);
    if (!frame->is_alias || frame->state_length <= LONGEST_KEPT_ALIAS) {
        StateId entry = frame->entry;
        frame->entry = STATE_NONE;
        TRY(memo_record(budget, frame->memo, search_frame_state(search, frame), entry, answer));
    }
    cut_list(&search->list, frame);
    search->states.count = frame->first_state_word;
    search->results.count = frame->first_result;
    search->summaries.count = frame->first_summary;
    search->frames.count--;
    frame->game->open_frames--;
    if (budget->progress.task == NULL) {
        budget->progress.done++;
    }
    return STATUS_OK;
}
