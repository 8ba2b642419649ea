// The searches that lie between two slices. Their marks stay in the memos, and whoever asks the
// question of one next goes on with it.
#ifndef NIM_SOLVE_SEARCH_PAUSED_H
#define NIM_SOLVE_SEARCH_PAUSED_H

#include "solve/search/stack.h"

typedef struct PausedSearch {
    Stack stack;
    struct PausedSearch *next;
} PausedSearch;

// Takes over the contents of a stack.
Status paused_add(PausedSearch **list, Stack *stack);

// Gives an empty stack the contents of the one for this question, if there is one.
bool paused_take(PausedSearch **list, Stack *stack, Question question, const Game *game,
                 State state);

void paused_drop_of_owner(PausedSearch **list, uint64_t owner);
void paused_drop_of_game(PausedSearch **list, const Game *game);

#endif
