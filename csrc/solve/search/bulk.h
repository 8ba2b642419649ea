// How a search gets through bulk forms without visiting each move. Ranges and splits read the
// prefix of solved heaps, and each line keeps the set of its answers. What these do not cover is
// visited like any other move.
#ifndef NIM_SOLVE_SEARCH_BULK_H
#define NIM_SOLVE_SEARCH_BULK_H

#include "solve/search/stack.h"

// Moves the frame's step past what the memo covers. Where the prefix is too short, it sets
// `awaited_heap` instead, and bulk_fill takes that heap's nim-value.
Status bulk_skip(Stack *stack, Frame *frame);
Status bulk_fill(Stack *stack, Frame *frame, Answer answer);

// Takes the answer of the step in hand.
Status bulk_note(Stack *stack, Frame *frame, Answer answer);

// Takes the frame's own answer, which is the next point of its lines.
Status bulk_finish(Stack *stack, const Frame *frame, Answer answer);

#endif
