// What a search says and does when it cannot go on.
#ifndef NIM_SOLVE_SEARCH_FAILURE_H
#define NIM_SOLVE_SEARCH_FAILURE_H

#include "solve/search/search.h"

// Explains that a move leads back to a state that is still open.
Status failure_of_cycle(Search *search, Question question, Game *game, State state);

// Empties the stack and takes back its marks, which would look like cycles to later searches.
void failure_unwind(Search *search, Status status);

#endif
