// The one interface between the solvers and any kind of rules.
#ifndef NIM_GAME_GAME_H
#define NIM_GAME_GAME_H

#include "game/move_list.h"

typedef enum {
    SHAPE_HEAP,
    SHAPE_TUPLE,
    SHAPE_STRING,
} Shape;

// For the player to move. P is 0, as the nim-value of a P-position is.
typedef enum {
    OUTCOME_P,
    OUTCOME_N,
    OUTCOME_D,
} Outcome;

static inline const char *outcome_text(Outcome outcome) {
    static const char *const TEXTS[] = {[OUTCOME_P] = "P", [OUTCOME_N] = "N", [OUTCOME_D] = "D"};
    return TEXTS[outcome];
}

// What rules may be asked. Only CLAUSE_MOVES is needed.
typedef enum {
    // These name moves. An unknown answer means that the clause does not apply to the state.
    CLAUSE_MOVES,
    CLAUSE_SIMPLIFY,
    CLAUSE_REACH,          // To the nim-value in `argument`.
    CLAUSE_MISERE_REACH,   // To a P-position.
    CLAUSE_QUOTIENT_REACH, // The state lists the heaps of a misère sum; heap `argument` moves.
    // These give a number.
    CLAUSE_GRUNDY,
    CLAUSE_MISERE_GRUNDY,
    // These give an Outcome.
    CLAUSE_LOSING,
    CLAUSE_MISERE_LOSING,
    CLAUSE_QUOTIENT_LOSING, // The state lists the heaps of a misère sum.
    CLAUSE_RESULT,
    // These give 1 or 0.
    CLAUSE_FICKLE,
    CLAUSE_HORIZON,
    CLAUSE_COUNT,
} Clause;

typedef struct {
    Clause clause;
    State state; // Must not lie in the list that takes the moves.
    uint64_t argument;
} Query;

typedef struct {
    uint64_t value;
    bool known;
} Answer;

#define ANSWER(number) ((Answer){(uint64_t)(number), true})
#define ANSWER_UNKNOWN ((Answer){0, false})

typedef enum {
    EMPTY_HEAP_UNTRIED,
    EMPTY_HEAP_DEAD,
    EMPTY_HEAP_LIVE,
} EmptyHeap;

struct Game {
    // May run the host's code, which may call the solver: hold no pointer into a table across it.
    Status (*consult)(Game *game, const Query *query, MoveList *list, Answer *answer);
    bool offers[CLAUSE_COUNT];
    bool has_theory; // It offers a clause that can answer for a state.
    Shape shape;
    bool unordered;
    bool loopy;
    bool summable;
    bool has_misere;
    bool finalised; // The host has let it go, so nothing would free what is solved from now on.
    int64_t serial; // No other game of this host has had it.
    const char *identity; // Also the same for a game that is made again from equal arguments.
    const char *name;
    const char *origin; // Where the rule is written, for messages.
    EmptyHeap empty_heap;
    uint64_t live_heaps; // A bit for each small heap that is known to have a move.
    // The rest belongs to the search.
    struct Memos *memos;
    size_t open_frames;
    size_t joint_components;
};

// For the clauses that name no moves. One that is not offered gives an unknown answer.
static inline Status game_ask(Game *game, Clause clause, State state, Answer *answer) {
    *answer = ANSWER_UNKNOWN;
    if (!game->offers[clause]) {
        return STATUS_OK;
    }
    return game->consult(game, &(Query){clause, state, 0}, NULL, answer);
}

// Appends the state's moves, up to the list's limit.
static inline Status game_list_moves(Game *game, State state, MoveList *list) {
    Answer answer = ANSWER_UNKNOWN;
    return game->consult(game, &(Query){CLAUSE_MOVES, state, 0}, list, &answer);
}

Status game_has_moves(Budget *budget, Game *game, State state, bool *has_moves);

// Whether the state is an empty heap with no moves, which counts for nothing in a position.
Status game_is_nothing(Budget *budget, Game *game, State state, bool *is_nothing);

// Whether the solver may leave it out of a sum: it is nothing, and not at the horizon.
Status game_is_negligible(Budget *budget, Game *game, State state, bool *is_negligible);

// Who wins where no move is left.
Status game_result(Game *game, State state, bool misere, Outcome *outcome);

// Appends components with the same game tree: the state itself, unless the game simplifies it.
Status game_simplify(Budget *budget, Game *game, State state, SumBuffer *simplified);

// These refuse a game that was finalised, has no nim-values, or has no misère form.
Status game_check_alive(Budget *budget, const Game *game);
Status game_check_summable(Budget *budget, const Game *game);
Status game_check_misere(Budget *budget, const Game *game);

#endif
