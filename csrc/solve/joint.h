// All sums of all games, as one game. Misère play and remoteness need it, because there a sum is
// not told by its components' values. Its state is the sorted numbers of a sum's components, less
// those with no moves. Each component's moves are asked of its rule once, and kept.
#ifndef NIM_SOLVE_JOINT_H
#define NIM_SOLVE_JOINT_H

#include "game/game.h"
#include "game/state_table.h"

typedef struct {
    Game *game;        // NULL until the flags below are known.
    size_t first_move; // In `moves`.
    size_t moves_end;
    Grounds grounds; // Of its moves, as the rule gave them.
    bool names_misere;
    bool is_dead;
    bool at_horizon;
    bool is_expanded;
} Component;

typedef struct {
    Game game; // First, so that its rules can find the rest.
    Budget *budget;
    StateTable keys; // A component's state, then its game's serial.
    ARRAY(Component) components;
    IndexArray moves;             // Each is a count, then so many components, sorted.
    struct ComponentRoom *paused; // A list of the expansions that lie between two slices.
    StateTable genera;            // Lists of misère values, for QUESTION_GENUS.
} Joint;

// NULL for any other game.
Joint *joint_of(const Game *game);

Status joint_new(Budget *budget, Joint **joint);

// Accepts NULL.
void joint_free(Joint *joint);

// Replaces the contents of `numbers` by the joint state of a sum.
Status joint_join(Joint *joint, Sum sum, IntegerArray *numbers);

// Replaces the contents of `sum` by the components of a joint state.
Status joint_split(const Joint *joint, State state, SumBuffer *sum);

bool joint_is_loopy(const Joint *joint, State state);

Status joint_check_misere(const Joint *joint, State state);

// Like blame_state, with the newest component.
void joint_blame(const Joint *joint, State state);

#endif
