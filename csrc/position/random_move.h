// A move drawn uniformly from all the different moves of a sum.
#ifndef NIM_POSITION_RANDOM_MOVE_H
#define NIM_POSITION_RANDOM_MOVE_H

#include "game/game.h"

typedef struct {
    // Draws a number below `count`, which is from 1 to 2^62.
    Status (*draw)(void *source, uint64_t count, uint64_t *drawn);
    void *source;
    double other_tickets; // For moves that the caller draws itself.
} Random;

// Appends what the move leaves to `result`. `index` is `sum.count` when there is no move, or when
// one of the other tickets is drawn.
Status random_move(Budget *budget, Position position, Random random, size_t *index,
                   SumBuffer *result);

#endif
