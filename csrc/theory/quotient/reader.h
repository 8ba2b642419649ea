// Copies the options of one heap after another from a game's rules.
#ifndef NIM_THEORY_QUOTIENT_READER_H
#define NIM_THEORY_QUOTIENT_READER_H

#include "game/game.h"
#include "theory/quotient/move_table.h"

// Appends the next heap to the table, unless it lies on the game's horizon or one of its moves
// leaves anything but smaller heaps of the game. The rule must not add to the table meanwhile.
Status reader_add_heap(Budget *budget, MoveTable *table, Game *game, bool *added);

#endif
