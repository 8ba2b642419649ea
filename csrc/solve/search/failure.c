#include "solve/search/failure.h"

#include "game/blame.h"

enum {
    CYCLE_STATES_SHOWN = 5,
    // A stack this deep hints at a game with no end, and may have filled a table with nothing.
    DEEP_STACK = 1000,
};

#define LOOPY_ADVICE "; if states may repeat, give the game the option loopy = true"

// A cycle of sums is a cycle of one component, whose own search prints it.
static Status find_cycle_in_components(Search *search, State state) {
    SumBuffer buffer = {0};
    Search inner;
    search_begin(&inner, search->solver, true);
    Status status = joint_split(search->solver->joint, state, &buffer);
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

static void append_state(Search *search, const Game *game, State state, const char *after) {
    Budget *budget = search->budget;
    budget_explain(budget, "%s%s%s", budget->message, blame_state_text(game, state).text, after);
}

static size_t find_open_frame(const Search *search, Question question, const Game *game,
                              State state) {
    for (size_t index = search->frames.count; index-- > 0;) {
        const Frame *frame = &search->frames.items[index];
        if (frame->game == game && frame->question == question && !frame->is_alias &&
            state_compare(search_frame_state(search, frame), state) == 0) {
            return index;
        }
    }
    return search->frames.count;
}

Status failure_of_cycle(Search *search, Question question, Game *game, State state) {
    Budget *budget = search->budget;
    if (search_is_joint(search, game)) {
        if (question != QUESTION_REMOTENESS || !search->bare) {
            TRY(find_cycle_in_components(search, state));
        }
        budget_explain(budget, "the rule has a cycle" LOOPY_ADVICE);
        joint_blame(search->solver->joint, state);
        return STATUS_REFUSED;
    }
    size_t first = find_open_frame(search, question, game, state);
    if (first == search->frames.count) {
        return BUDGET_FAIL(budget, STATUS_REFUSED,
                           "the rule makes a cycle: it asks the solver about %s%s, whose answer "
                           "waits for that rule",
                           blame_state_text(game, state).text, game->origin);
    }
    budget_explain(budget, "the rule%s has a cycle: ", game->origin);
    for (size_t index = first; index < search->frames.count; index++) {
        const Frame *frame = &search->frames.items[index];
        if (index - first == CYCLE_STATES_SHOWN - 1 && index + 1 < search->frames.count) {
            budget_explain(budget, "%s... -> ", budget->message);
            index = search->frames.count - 2;
        } else if (!search_is_joint(search, frame->game)) {
            append_state(search, frame->game, search_frame_state(search, frame), " -> ");
        }
    }
    append_state(search, game, state, LOOPY_ADVICE);
    return STATUS_REFUSED;
}

static void blame_top(Search *search) {
    Budget *budget = search->budget;
    const Frame *top = search_top(search);
    if (search_is_joint(search, top->game)) {
        joint_blame(search->solver->joint, search_frame_state(search, top));
    } else {
        blame_state(budget, top->game, search_frame_state(search, top));
    }
    if (search->frames.count > DEEP_STACK) {
        budget_explain(budget,
                       "%s\n  %zu moves deep; a game whose states grow without end needs a horizon",
                       budget->message, search->frames.count);
    }
}

void failure_unwind(Search *search, Status status) {
    if (search->frames.count == 0) {
        return;
    }
    if (status == STATUS_MEMORY || status == STATUS_STOPPED) {
        blame_top(search);
    }
    Frame top = *search_top(search);
    size_t abandoned = 0;
    size_t first_abandoned = top.memo->table.entries.count;
    for (; search->frames.count > 0; search->frames.count--) {
        const Frame *frame = search_top(search);
        memo_abandon(frame->memo, frame->entry);
        frame->game->open_frames--;
        if (frame->memo == top.memo && frame->entry < first_abandoned) {
            first_abandoned = frame->entry;
        }
        abandoned += frame->memo == top.memo ? 1 : 0;
    }
    size_t added = top.memo->table.entries.count - first_abandoned;
    if (top.game->open_frames == 0 && abandoned > DEEP_STACK && 2 * abandoned > added &&
        abandoned > first_abandoned) {
        memo_truncate(search->budget, top.memo, first_abandoned);
    }
    if (top.game->open_frames == 0 && status == STATUS_MEMORY) {
        memo_free_lines(search->budget, top.memo);
    }
    search->states.count = 0;
    move_list_reset(&search->list, 0);
    search->results.count = 0;
    search->summaries.count = 0;
    value_set_free(search->budget, &search->marked);
}
