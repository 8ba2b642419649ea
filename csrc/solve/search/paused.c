#include "solve/search/paused.h"

Status paused_add(PausedSearch **list, Stack *stack) {
    Budget *budget = stack->budget;
    PausedSearch *paused = budget_allocate(budget, 1, sizeof *paused);
    if (paused == NULL) {
        return STATUS_MEMORY;
    }
    stack->owner = stack->owner != 0 ? stack->owner : budget_slice_owner(budget);
    *paused = (PausedSearch){*stack, *list};
    *list = paused;
    *stack = (Stack){.budget = budget, .bare = stack->bare};
    return STATUS_OK;
}

static Stack unlink_stack(PausedSearch **link) {
    PausedSearch *paused = *link;
    Stack stack = paused->stack;
    *link = paused->next;
    budget_free(stack.budget, paused, 1, sizeof *paused);
    return stack;
}

bool paused_take(PausedSearch **list, Stack *stack, Question question, const Game *game,
                 State state) {
    for (; *list != NULL; list = &(*list)->next) {
        const Stack *paused = &(*list)->stack;
        if (paused->bare == stack->bare && stack_is_for(paused, question, game, state)) {
            stack_free(stack);
            *stack = unlink_stack(list);
            return true;
        }
    }
    return false;
}

// A finaliser may call this in the middle of other work, so no table is shrunk.
static void drop(PausedSearch **link) {
    Stack stack = unlink_stack(link);
    while (stack.frames.count > 0) {
        stack_abandon_top(&stack);
    }
    stack_free(&stack);
}

void paused_drop_of_owner(PausedSearch **list, uint64_t owner) {
    while (*list != NULL) {
        if ((*list)->stack.owner == owner) {
            drop(list);
        } else {
            list = &(*list)->next;
        }
    }
}

void paused_drop_of_game(PausedSearch **list, const Game *game) {
    while (*list != NULL && game->slot.open_frames > 0) {
        if (stack_has_game(&(*list)->stack, game)) {
            drop(list);
        } else {
            list = &(*list)->next;
        }
    }
}
