// Holds a game to its promise that the order of a tuple's entries does not matter.
#ifndef NIM_GAME_ORDER_TEST_H
#define NIM_GAME_ORDER_TEST_H

#include "game/game.h"

Status order_test_state(Budget *budget, Game *game, State state);

// For each state that is solved. It tests the first ones, and then ever fewer.
static inline Status order_test_if_due(Budget *budget, Game *game, State state) {
    if (!game->rules->tests_order) {
        return STATUS_OK;
    }
    if (game->learnt.states_solved >= game->learnt.next_order_test) {
        TRY(order_test_state(budget, game, state));
    }
    game->learnt.states_solved++;
    return STATUS_OK;
}

#endif
