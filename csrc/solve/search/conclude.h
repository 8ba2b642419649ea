// A state's answer, from the answers of its moves.
#ifndef NIM_SOLVE_SEARCH_CONCLUDE_H
#define NIM_SOLVE_SEARCH_CONCLUDE_H

#include "solve/search/search.h"

Status conclude(Search *search, const Frame *frame, Answer *answer);

#endif
