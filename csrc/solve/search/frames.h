// The stack of a search: opening a state, listing its moves, and closing it.
#ifndef NIM_SOLVE_SEARCH_FRAMES_H
#define NIM_SOLVE_SEARCH_FRAMES_H

#include "solve/search/search.h"

// After a failure the frame may be on the stack, for failure_unwind to take off.
Status frames_push(Search *search, Question question, Game *game, State state);

// Lists the top frame's moves, and notes the answers that the memo has.
Status frames_expand(Search *search, Frame *frame);

// Keeps the top frame's answer, and takes the frame off.
Status frames_pop(Search *search, Answer answer);

#endif
