// The life of a frame: opening a state, listing its moves, and closing it.
#ifndef NIM_SOLVE_SEARCH_FRAMES_H
#define NIM_SOLVE_SEARCH_FRAMES_H

#include "solve/search/stack.h"

// After a failure the frame may be on the stack, for the caller to abandon.
Status frames_push(Stack *stack, Question question, Game *game, State state);

// Lists the top frame's moves, and notes the answers that the memo has.
Status frames_expand(Stack *stack, Frame *frame);

// Keeps the top frame's answer, and takes the frame off.
Status frames_pop(Stack *stack, Answer answer);

#endif
