// States as short text, for error messages.
#ifndef NIM_GAME_BLAME_H
#define NIM_GAME_BLAME_H

#include "game/game.h"

enum {
    STATE_TEXT_SIZE = 128
};

typedef struct {
    char text[STATE_TEXT_SIZE];
} StateText;

// Such as `wythoff(3, 4)`. What does not fit becomes "...".
StateText blame_state_text(const Game *game, State state);

// Adds to the budget's message which state was in hand, unless the message says so already.
void blame_state(Budget *budget, const Game *game, State state);

// Adds which position was asked about.
void blame_position(Budget *budget, Sum sum);

// The same, if the status says that its answer depends on the horizon. Gives the status.
Status blame_question(Budget *budget, Sum sum, Status status);

#endif
