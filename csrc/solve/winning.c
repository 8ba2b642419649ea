#include "solve/winning.h"

#include <inttypes.h>

#include "game/blame.h"
#include "solve/misere_sums.h"
#include "solve/search/tameness.h"

// Among more moves than this, a winning one is looked for only so far.
#define HOPELESS_SIZE (UINT64_C(1) << 30)

enum {
    HOPELESS_MISSES = 1 << 20
};

static Status tameness_of_sum(Search *search, Sum sum, uint64_t *tameness) {
    Answer answer = ANSWER_UNKNOWN;
    TRY(misere_tameness(search, sum, &answer));
    *tameness = answer.value;
    return plan_require(search->budget, answer);
}

static Status add_up_tameness(Search *search, WinningCursor *cursor) {
    Sum sum = cursor->position.sum;
    cursor->total = (Total){0};
    cursor->firm = 0;
    for (size_t index = 0; index < sum.count; index++) {
        uint64_t tameness = 0;
        TRY(tameness_of_sum(search, sum_slice(sum, index, 1), &tameness));
        cursor->total.value ^= tameness_value(tameness);
        cursor->firm += tameness_is_firm(tameness) ? 1 : 0;
    }
    return STATUS_OK;
}

static Status start(Search *search, WinningCursor *cursor) {
    Sum sum = cursor->position.sum;
    Verdict verdict = {0};
    TRY(plan_outcome(search, cursor->position, &verdict));
    TRY(plan_require(search->budget, verdict.answer));
    TRY(sum_find_lone(search->budget, sum, &cursor->lone));
    cursor->outcome = (Outcome)verdict.answer.value;
    bool is_won = cursor->outcome == OUTCOME_N;
    cursor->grounds = verdict.answer.grounds;
    cursor->method = verdict.method;
    if (is_won && verdict.method == METHOD_VALUES) {
        cursor->total = verdict.total;
        if (cursor->wants_one ? cursor->total.sees_sum : cursor->total.is_undecided) {
            cursor->method = METHOD_SEARCH;
        }
    } else if (is_won && verdict.method == METHOD_TAMENESS) {
        TRY(add_up_tameness(search, cursor));
    } else if (is_won && verdict.method == METHOD_QUOTIENT) {
        TRY(misere_heaps(search, sum, &cursor->heaps, &cursor->heaps_game));
        cursor->sum_serial = ++search->solver->last_sum_serial;
    }
    cursor->has_started = true;
    return STATUS_OK;
}

static void add_target(WinningCursor *cursor, uint64_t target, bool lowers) {
    if (lowers || !cursor->only_lowering) {
        cursor->targets[cursor->targets_left++] = target;
    }
}

// Beside a firm component the values must cancel. Otherwise a move may also leave all fickle, and
// then the values must add up to 1.
static Status aim_at_tameness(Search *search, WinningCursor *cursor, Sum component) {
    uint64_t own = 0;
    TRY(tameness_of_sum(search, component, &own));
    uint64_t value = tameness_value(own);
    uint64_t rest = cursor->total.value ^ value;
    bool rest_is_firm = cursor->firm > (tameness_is_firm(own) ? 1U : 0U);
    add_target(cursor, tameness_of(rest, false), rest < value);
    if (rest <= 1) {
        uint64_t fickle = rest_is_firm ? rest : rest ^ 1;
        add_target(cursor, tameness_of(fickle, true), fickle < value);
    }
    return STATUS_OK;
}

static Status find_targets(Search *search, WinningCursor *cursor) {
    Sum component = sum_slice(cursor->position.sum, cursor->index, 1);
    cursor->targets_left = 0;
    if (cursor->method == METHOD_TAMENESS) {
        return aim_at_tameness(search, cursor, component);
    }
    if (cursor->method != METHOD_VALUES) {
        add_target(cursor, OUTCOME_P, true);
        return STATUS_OK;
    }
    TRY(total_of_sum(search, component, &cursor->own));
    if (cursor->own.unvalued == cursor->total.unvalued) {
        uint64_t target = cursor->total.value ^ cursor->own.value;
        add_target(cursor, target, target < cursor->own.value);
    }
    return STATUS_OK;
}

static uint64_t target_of(const WinningCursor *cursor) {
    return cursor->targets[cursor->targets_left - 1];
}

static void start_moves(const Search *search, WinningCursor *cursor) {
    Game *game = cursor->position.sum.parts[cursor->index].game;
    State state = sum_state(cursor->position.sum, cursor->index);
    Goal goal = {state, target_of(cursor), cursor->index, cursor->sum_serial};
    Method method = cursor->method;
    if (method == METHOD_TAMENESS) {
        goal.value = tameness_value(goal.value);
    } else if (method == METHOD_QUOTIENT && game == cursor->heaps_game) {
        goal.state = (State){cursor->heaps.items, cursor->heaps.count};
    } else if (method == METHOD_QUOTIENT) {
        method = METHOD_SEARCH; // The quotient is that of another game.
    }
    cursor_start(search->budget, &cursor->moves, game, state, cursor->position.misere);
    if (!cursor->moves.list.has_repeats) {
        cursor->moves.theory = plan_reach(search, cursor->position, method, cursor->index,
                                          cursor->index == cursor->lone, goal.value);
    }
    cursor->moves.goal = goal;
    cursor->misses = 0;
}

// What the move in hand leaves, in the terms of the targets.
static Status judge(Search *search, WinningCursor *cursor, Answer *answer) {
    Sum move = cursor->moves.move;
    if (cursor->method == METHOD_TAMENESS) {
        return misere_tameness(search, move, answer);
    }
    const Theory *theory = cursor->moves.theory;
    if (theory != NULL && (theory->is_theorem || theory->sum_outcome != NULL)) {
        *answer = ANSWER(target_of(cursor));
        return STATUS_OK;
    }
    if (cursor->method == METHOD_VALUES) {
        Total after = {0};
        TRY(total_of_sum(search, move, &after));
        uint64_t value = after.unvalued == 0 ? after.value : ~target_of(cursor);
        *answer = after.is_undecided ? ANSWER_UNKNOWN : ANSWER(value);
        return STATUS_OK;
    }
    Position after = cursor->position;
    Verdict verdict = {0};
    TRY(sum_buffer_splice(search->budget, &cursor->spliced, after.sum, cursor->index, move));
    after.sum = sum_buffer_view(&cursor->spliced);
    TRY(plan_losing(search, after, &verdict));
    *answer = verdict.answer;
    return STATUS_OK;
}

static Status count_miss(Budget *budget, WinningCursor *cursor) {
    const MoveCursor *moves = &cursor->moves;
    uint64_t size = move_list_size(&moves->list, moves->group);
    if (++cursor->misses < HOPELESS_MISSES || size < HOPELESS_SIZE) {
        return STATUS_OK;
    }
    budget_explain(budget,
                   "%" PRIu64 " moves are too many to try one by one; give the game's theory a "
                   "`reach` that names the winning ones",
                   size);
    blame_state(budget, moves->game, moves->state);
    return STATUS_UNSOLVED;
}

static Status find_move_to_target(Search *search, WinningCursor *cursor, bool *found) {
    Budget *budget = search->budget;
    for (;;) {
        TRY(cursor_peek(budget, &cursor->moves, found));
        if (!*found) {
            return STATUS_OK;
        }
        Answer answer = ANSWER_UNKNOWN;
        TRY(judge(search, cursor, &answer));
        *found = answer.known && answer.value == target_of(cursor);
        if (!cursor->wants_one) {
            TRY(plan_require(budget, answer));
        }
        if (*found && !cursor->wants_one) {
            TRY(cursor_claim(budget, &cursor->moves, found));
        }
        if (*found) {
            cursor->misses = 0;
            return STATUS_OK;
        }
        TRY(count_miss(budget, cursor));
        cursor_pop(&cursor->moves);
        TRY(budget_pause(budget));
    }
}

Status winning_peek(Search *search, WinningCursor *cursor, bool *found) {
    *found = false;
    if (!cursor->has_started) {
        TRY(start(search, cursor));
    }
    for (; cursor->outcome == OUTCOME_N && cursor->index < cursor->position.sum.count;
         cursor->index++) {
        if (!cursor->is_open) {
            TRY(find_targets(search, cursor));
        }
        for (; cursor->targets_left > 0; cursor->targets_left--) {
            if (!cursor->is_open) {
                start_moves(search, cursor);
                cursor->is_open = true;
            }
            TRY(find_move_to_target(search, cursor, found));
            if (*found) {
                return STATUS_OK;
            }
            cursor->is_open = false;
        }
    }
    return STATUS_OK;
}

void winning_rewind(WinningCursor *cursor) {
    cursor->index = 0;
    cursor->is_open = false;
}

void winning_free(Budget *budget, WinningCursor *cursor) {
    ARRAY_FREE(budget, cursor->heaps);
    cursor_free(budget, &cursor->moves);
    sum_buffer_free(budget, &cursor->spliced);
}
