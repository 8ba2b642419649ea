// Heads of coins, which cancel in pairs: two at one place are a tail.
#ifndef NIM_GAME_PAIRS_H
#define NIM_GAME_PAIRS_H

#include "game/game.h"

// Each such pair leaves the sum, but in a row it becomes two empty heaps with `keeps_places`. A row
// that had components keeps one.
Status pairs_cancel(Budget *budget, SumBuffer *sum, bool keeps_places);

// Refuses a move in a row, from this group on, that turns a coin which is not left of the head.
Status pairs_check_moves(Budget *budget, Game *game, State head, const MoveList *list,
                         size_t first_group);

#endif
