// The interface that every kind of rule implements. Rules never change, and games may share them.
//
// A kind puts this struct first in its own, and finds that again through `game->rules`. Any of the
// functions may run the host's code, which may call the solver: hold no pointer into a table across
// a call. The state must not lie in the list that takes the moves.
#ifndef NIM_GAME_RULES_H
#define NIM_GAME_RULES_H

#include "game/move_list.h"

typedef enum {
    SHAPE_HEAP,
    SHAPE_TUPLE,
    SHAPE_STRING,
    SHAPE_GRAPH,
} Shape;

// A theorem is wanted about states like this one.
typedef struct {
    State state;
    bool is_misere;
    bool of_values; // And not only of outcomes.
    double seconds; // That its search has taken: 0 before it begins, and infinite if it has failed.
} ProofRequest;

typedef enum {
    PROOF_NOT_YET,
    PROOF_FOUND, // The game now has a theory that answers for the state.
    PROOF_NEVER,
    PROOF_AS_BEFORE, // An earlier slice of this question was told PROOF_NOT_YET.
    PROOF_PUT_OFF,   // It is looked for between slices. Ask again afterwards.
    PROOF_HOPELESS,  // None is looked for, and no search could answer either.
} ProofResult;

typedef struct {
    // Appends the state's moves, up to the list's limit.
    Status (*list_moves)(Budget *budget, Game *game, State state, MoveList *list);
    // The others may be NULL.
    // Names one move, to states with the same game tree, or none to leave the state as it is.
    Status (*simplify)(Budget *budget, Game *game, State state, MoveList *list);
    // The Outcome where no move is left.
    Status (*result)(Budget *budget, Game *game, State state, Answer *outcome);
    // 1 where a search must stop, else 0.
    Status (*horizon)(Budget *budget, Game *game, State state, Answer *is_there);
    // Gives the game a Compilation for states of a length, with such programs as can be made; or
    // none yet, if that would take far more than so many seconds.
    Status (*compile)(Budget *budget, Game *game, size_t length, double seconds);
    // Adds theories to the game if its rule is that of a take-and-break code.
    Status (*recognise)(Budget *budget, Game *game);
    // Looks for a theorem, for as long as the request makes worth while.
    Status (*prove)(Budget *budget, Game *game, ProofRequest request, ProofResult *result);
    Shape shape;
    bool unordered;
    bool tests_order; // `unordered` is a user's promise, which solved states are held to.
    bool loopy;
    bool summable;
    bool has_misere;
    bool cancels_pairs; // The states are heads of coins, and two at one place are a tail.
} Rules;

#endif
