// What the search of pieces.h keeps for one game.
#ifndef NIM_SOLVE_SEARCH_PIECE_MEMO_H
#define NIM_SOLVE_SEARCH_PIECE_MEMO_H

#include "game/game.h"
#include "game/state_table.h"
#include "game/trials/trials.h"

// An option is kept as its value, its number of pieces, and their numbers.
enum {
    OPTION_VALUE,
    OPTION_COUNT,
    OPTION_PIECES,
};

typedef struct PieceMemo {
    Trials trials;
    struct Search *search; // While it runs.
    Game *game;
    Grounds grounds;
    StateTable pieces;  // The result says where the options of each are.
    StateTable aliases; // And here, where the option is that a short state simplifies to.
    IndexArray sizes;   // Of the pieces.
    IndexArray options; // For each piece that has been expanded: how many, and then those.
    IndexArray simplified;
    bool may_grow[UINT8_MAX + 1]; // A move has been seen to add this byte to a string.
    // The piece whose options are being kept, from `moves`. A slice may end between two of them.
    bool is_expanding;
    StateId expanded;
    size_t first_option;
    size_t next_group;
    // Room to work in.
    IntegerArray state;
    IntegerArray sorted;
    MoveList moves;
    SumBuffer parts;
} PieceMemo;

// Frees the one in a game's slot, if there is one.
void piece_memo_free(Budget *budget, Game *game);

#endif
