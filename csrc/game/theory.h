// The interface of all that answers for a game without a search. A game has a list of theories,
// and the first that has an answer gives it.
//
// A theory puts this struct first in its own. Any function may be NULL, and any may run the host's
// code, as those of Rules may. An unknown answer means that the theory does not apply to the state.
#ifndef NIM_GAME_THEORY_H
#define NIM_GAME_THEORY_H

#include "base/period.h"
#include "game/move_list.h"

// A theory of sums takes a state that lists the game's heaps. A negative entry stands for a
// component of another game that plays as a Nim heap.
static inline int64_t sum_entry_of_nim_heap(uint64_t size) {
    return -1 - (int64_t)size;
}

static inline uint64_t sum_entry_nim_heap(int64_t entry) {
    return (uint64_t)(-1 - entry);
}

// The moves that are wanted of a theory.
typedef struct {
    State state;         // For a theory of sums, the list of heaps.
    uint64_t value;      // The nim-value to reach. Under misère play it is 0, for a P-position.
    size_t index;        // For a theory of sums, which heap moves.
    uint64_t sum_serial; // And a number that only goals with this same list share.
} Goal;

// How far to go for values or a period.
typedef struct {
    size_t count;           // Of heaps, from 0. For a period, 0 leaves it to the theory.
    const char *checkpoint; // The path of a file to resume from and to save to, or NULL.
} Extent;

typedef struct Theory Theory;

// The answer's grounds need only say what it rests on beside the theory itself.
typedef Status (*Clause)(Budget *budget, Theory *theory, Game *game, State state, Answer *answer);

struct Theory {
    Clause value;
    Clause losing; // OUTCOME_P, or OUTCOME_N for any other outcome.
    Clause fickle; // Declares the game tame: 1 where the two conventions swap 0 and 1, else 0.
    Clause sum_outcome;
    // Lists the misère values of a sum with 0, 1, 2, ... Nim heaps of 2 added: the first, or with
    // `wants_all` until the last two repeat for ever. The answer says only whether it could.
    Status (*sum_values)(Budget *budget, Theory *theory, Game *game, State heaps, bool wants_all,
                         IntegerArray *values, Answer *answer);
    // Fails where a search of all that can follow a sum plainly cannot fit in memory.
    Status (*refuse_search)(Budget *budget, Theory *theory, Game *game, State heaps);
    // Names every move to the goal, and perhaps other legal moves, or leaves `applies` false. A
    // theory of sums names no others.
    Status (*reach)(Budget *budget, Theory *theory, Game *game, Goal goal, MoveList *list,
                    bool *applies);
    // Gives a new reference to at least so many values.
    Status (*tabulate)(Budget *budget, Theory *theory, Extent extent, Sequence **values);
    // A proof without a theorem was only observed, or assumed.
    Status (*period)(Budget *budget, Theory *theory, Extent extent, Proof *proof);
    void (*forget)(Budget *budget, Theory *theory);
    Grounds grounds;
    bool is_misere;             // It speaks of misère play, and else of normal play.
    bool period_is_of_outcomes; // And not of the values.
    bool is_recognised;         // The compiler has added it, and it goes when the game forgets.
    // It was proved from the rule. It leaves small states to the search, as they were before it
    // came, and its `reach` names just the moves to the goal.
    bool is_theorem;
    int64_t small_entry; // A theorem leaves only states with smaller entries to the search.
    bool follows_rules;  // It computes from the rules alone, so even a bare search may use it.
};

#endif
