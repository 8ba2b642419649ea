#include "solve/search/stack.h"

#include "game/blame.h"

enum {
    CYCLE_STATES_SHOWN = 5,
    // A stack this deep hints at a game with no end, and may have filled a table with nothing.
    DEEP_STACK = 1000,
};

#define LOOPY_ADVICE "; if states may repeat, give the game the option loopy = true"

static void append_state(Budget *budget, const Game *game, State state, const char *after) {
    budget_append(budget, "%s%s", blame_state_text(game, state).text, after);
}

static bool frame_is_for(const Stack *stack, const Frame *frame, Question question,
                         const Game *game, State state) {
    return frame->game == game && frame->question == question &&
           state_compare(stack_frame_state(stack, frame), state) == 0;
}

bool stack_is_for(const Stack *stack, Question question, const Game *game, State state) {
    return stack->frames.count > 0 &&
           frame_is_for(stack, &stack->frames.items[0], question, game, state);
}

bool stack_has_game(const Stack *stack, const Game *game) {
    for (size_t index = 0; index < stack->frames.count; index++) {
        if (stack->frames.items[index].game == game) {
            return true;
        }
    }
    return false;
}

bool stack_returns_to(const Stack *stack, Question question, const Game *game, State state) {
    size_t depth = stack->frames.count;
    while ((depth & (depth - 1)) != 0) {
        depth &= depth - 1;
    }
    while (depth > 0 && stack->frames.items[depth - 1].is_alias) {
        depth--;
    }
    return depth > 0 && frame_is_for(stack, &stack->frames.items[depth - 1], question, game, state);
}

static size_t find_open_frame(const Stack *stack, Question question, const Game *game,
                              State state) {
    for (size_t index = stack->frames.count; index-- > 0;) {
        const Frame *frame = &stack->frames.items[index];
        if (!frame->is_alias && frame_is_for(stack, frame, question, game, state)) {
            return index;
        }
    }
    return stack->frames.count;
}

Status stack_refuse_cycle(const Stack *stack, Question question, const Game *game, State state) {
    Budget *budget = stack->budget;
    if (joint_of(game) != NULL) {
        budget_explain(budget, "the rule has a cycle" LOOPY_ADVICE);
        joint_blame(joint_of(game), state);
        return STATUS_RULE;
    }
    size_t first = find_open_frame(stack, question, game, state);
    if (first == stack->frames.count) {
        return BUDGET_FAIL(budget, STATUS_RULE,
                           "the rule makes a cycle: it asks the solver about %s%s, whose answer "
                           "waits for that rule",
                           blame_state_text(game, state).text, game->origin);
    }
    budget_explain(budget, "the rule%s has a cycle: ", game->origin);
    for (size_t index = first; index < stack->frames.count; index++) {
        const Frame *frame = &stack->frames.items[index];
        if (index - first == CYCLE_STATES_SHOWN - 1 && index + 1 < stack->frames.count) {
            budget_append(budget, "... -> ");
            index = stack->frames.count - 2;
        } else if (joint_of(frame->game) == NULL) {
            append_state(budget, frame->game, stack_frame_state(stack, frame), " -> ");
        }
    }
    append_state(budget, game, state, LOOPY_ADVICE);
    return STATUS_RULE;
}

void stack_blame(const Stack *stack) {
    const Frame *top = stack_top(stack);
    if (joint_of(top->game) != NULL) {
        joint_blame(joint_of(top->game), stack_frame_state(stack, top));
    } else {
        blame_state(stack->budget, top->game, stack_frame_state(stack, top));
    }
    if (stack->frames.count > DEEP_STACK) {
        budget_append(stack->budget,
                      "\n  %zu moves deep; a game whose states grow without end needs a horizon",
                      stack->frames.count);
    }
}

void stack_abandon_top(Stack *stack) {
    const Frame *top = stack_top(stack);
    memo_abandon(top->memo, stack_frame_state(stack, top), top->entry);
    stack_pop(stack);
    value_set_free(stack->budget, &stack->marked); // A mex may have been left half done.
}

void stack_unwind(Stack *stack, bool lacks_memory) {
    if (stack->frames.count == 0) {
        return;
    }
    Frame top = *stack_top(stack);
    size_t abandoned = 0;
    size_t first_abandoned = top.memo->table.entries.count;
    while (stack->frames.count > 0) {
        const Frame *frame = stack_top(stack);
        if (frame->memo == top.memo && frame->entry < first_abandoned) {
            first_abandoned = frame->entry;
        }
        abandoned += frame->memo == top.memo && frame->entry != ENTRY_IN_BOX ? 1 : 0;
        stack_abandon_top(stack);
    }
    bool is_idle = top.game->slot.open_frames == 0;
    size_t added = top.memo->table.entries.count - first_abandoned;
    if (is_idle && abandoned > DEEP_STACK && 2 * abandoned > added && abandoned > first_abandoned) {
        memo_truncate(stack->budget, top.memo, first_abandoned);
    }
    if (is_idle && lacks_memory) {
        memo_free_lines(stack->budget, top.memo);
    }
}

void stack_free(Stack *stack) {
    Budget *budget = stack->budget;
    ARRAY_FREE(budget, stack->frames);
    ARRAY_FREE(budget, stack->states);
    move_list_free(budget, &stack->list);
    ARRAY_FREE(budget, stack->results);
    ARRAY_FREE(budget, stack->summaries);
    sum_buffer_free(budget, &stack->step);
    ARRAY_FREE(budget, stack->joined);
    ARRAY_FREE(budget, stack->sorted);
    value_set_free(budget, &stack->marked);
    ARRAY_FREE(budget, stack->sets);
    ARRAY_FREE(budget, stack->split_values);
}
