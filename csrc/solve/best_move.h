// One winning move, chosen so that following such moves ends the game.
#ifndef NIM_SOLVE_BEST_MOVE_H
#define NIM_SOLVE_BEST_MOVE_H

#include "solve/winning.h"

typedef enum {
    CHOICE_LOWERING, // A lower nim-value is always within reach, so those components go first.
    CHOICE_RAISING,
    CHOICE_QUICKEST, // Where play may go round in cycles.
    CHOICE_MADE,
} ChoiceStage;

typedef struct {
    WinningCursor cursor;
    ChoiceStage stage;
    int64_t least_cost;
    size_t index;     // The number of components while no move wins.
    SumBuffer result; // What the move leaves.
} Choice;

// The position must outlast the choice.
Choice choice_of(Position position);

// After a limit has stopped it, it can be called again.
Status choice_make(Search *search, Choice *choice);

void choice_free(Budget *budget, Choice *choice);

#endif
