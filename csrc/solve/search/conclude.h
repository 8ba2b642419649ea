// A state's answer, from the answers of its moves.
#ifndef NIM_SOLVE_SEARCH_CONCLUDE_H
#define NIM_SOLVE_SEARCH_CONCLUDE_H

#include "solve/search/stack.h"

Status conclude(Stack *stack, Frame *frame, Answer *answer);

#endif
