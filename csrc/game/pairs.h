// Heaps that cancel in pairs: two heads at one place of a coin game are a tail.
#ifndef NIM_GAME_PAIRS_H
#define NIM_GAME_PAIRS_H

#include "game/game.h"

// Each such pair becomes two empty heaps with `keeps_places`, and else leaves the sum. A sum that
// had components keeps one.
Status pairs_cancel(Budget *budget, SumBuffer *sum, bool keeps_places);

#endif
