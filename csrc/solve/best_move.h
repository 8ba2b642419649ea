// One winning move, chosen so that following such moves ends the game.
#ifndef NIM_SOLVE_BEST_MOVE_H
#define NIM_SOLVE_BEST_MOVE_H

#include "solve/plan.h"

// Makes `result` hold what the move leaves. `index` is the number of components when none wins.
Status best_move(Search *search, Position position, size_t *index, SumBuffer *result,
                 Grounds *grounds);

#endif
