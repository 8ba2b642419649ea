// A game: its rules, its theories, and what has been found out about it.
#ifndef NIM_GAME_GAME_H
#define NIM_GAME_GAME_H

#include "game/rules.h"
#include "game/theory.h"

enum {
    GAME_RECOGNISED_THEORIES = 6
};

typedef enum {
    EMPTY_HEAP_UNTRIED,
    EMPTY_HEAP_DEAD,
    EMPTY_HEAP_LIVE,
} EmptyHeap;

// What running the rules has shown. It is zeroed when the game forgets.
typedef struct {
    bool leads_to_loopy; // A move goes into a loopy game.
    bool leads_to_draws; // A move goes into a game that may be drawn.
    bool falls_into_parts;
    bool has_labels;
    bool defies_pieces; // The search of solve/search/pieces.h has given up on it.
    EmptyHeap empty_heap;
    uint64_t live_heaps; // A bit for each small heap that is known to have a move.
    uint64_t states_solved;
    uint64_t next_order_test; // In states solved.
    uint64_t host_calls;      // Of its functions, where no program ran in their place,
    double host_seconds;      // and about how long they took.
    double seconds_tried;     // How long that was when compiling was last put off.
    bool is_compiling;
    bool has_tried_recognising;
    // By convention, and for outcomes or values: a bit for each length of state whose theorem has
    // been found or given up.
    uint32_t settled_proofs[2][2];
    uint32_t easy_states; // Huge ones that needed no theorem.
} Learnt;

// The solver's own place in a game.
typedef struct {
    struct Memos *memos;
    struct PieceMemo *pieces;
    size_t open_frames;
    size_t joint_components;
} SolverSlot;

struct Game {
    const Rules *rules;
    Theory **theories; // The list ends with NULL, and has room for GAME_RECOGNISED_THEORIES more.
    int64_t serial;    // No other game of this host has had it.
    const char *identity; // Also the same for a game that is made again from equal arguments.
    const char *name;
    const char *origin; // Where the rule is written, for messages.
    bool finalised;     // The host has let it go, so nothing would free what is solved from now on.
    Learnt learnt;
    struct Compilations *compiled; // NULL until some have been tried, and when the game forgets.
    SolverSlot slot;
};

typedef struct {
    Sum sum;
    bool misere;
} Position;

static inline bool game_is_loopy(const Game *game) {
    return game->rules->loopy || game->learnt.leads_to_loopy;
}

static inline bool game_may_draw(const Game *game) {
    return game_is_loopy(game) || game->rules->result != NULL || game->learnt.leads_to_draws;
}

// Rules must call this when they name a state of another game.
static inline void game_note_move_into(Game *game, const Game *other) {
    game->learnt.leads_to_loopy |= game_is_loopy(other);
    game->learnt.leads_to_draws |= game_may_draw(other);
}

static inline Status game_list_moves(Budget *budget, Game *game, State state, MoveList *list) {
    return game->rules->list_moves(budget, game, state, list);
}

static inline Status game_is_at_horizon(Budget *budget, Game *game, State state, bool *is_there) {
    Answer answer = ANSWER(0);
    if (game->rules->horizon != NULL) {
        TRY(game->rules->horizon(budget, game, state, &answer));
    }
    *is_there = answer.value != 0;
    return STATUS_OK;
}

Status game_has_moves(Budget *budget, Game *game, State state, bool *has_moves);

// Whether the state is an empty heap with no moves, which counts for nothing in a position.
Status game_is_nothing(Budget *budget, Game *game, State state, bool *is_nothing);

// Whether the solver may leave it out of a sum: it is nothing, and not at the horizon.
Status game_is_negligible(Budget *budget, Game *game, State state, bool *is_negligible);

// Who wins where no move is left.
Status game_result(Budget *budget, Game *game, State state, bool misere, Answer *outcome);

// Appends components with the same game tree: the state itself, unless the game simplifies it.
Status game_simplify(Budget *budget, Game *game, State state, SumBuffer *simplified);

// These refuse a game that was finalised, has no nim-values, or has no misère form.
Status game_check_alive(Budget *budget, const Game *game);
Status game_check_summable(Budget *budget, const Game *game);
Status game_check_misere(Budget *budget, const Game *game);

bool sum_is_loopy(Sum sum);

Status sum_is_over(Budget *budget, Sum sum, bool *is_over);

// Gives the one component that counts, or `sum.count` if there are more or none.
Status sum_find_lone(Budget *budget, Sum sum, size_t *lone);

#endif
