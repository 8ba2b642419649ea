// The solver for any rules without cycles: depth first, on a stack of its own.
//
// A search that time or Ctrl-C stops leaves its stack with the solver. If the next search that
// needs a stack has the same question, it goes on from there. One that is paused keeps its stack
// whatever is searched meanwhile.
#ifndef NIM_SOLVE_SEARCH_SEARCH_H
#define NIM_SOLVE_SEARCH_SEARCH_H

#include "solve/solver.h"

typedef struct Search Search;

// How a search learns what it need not search. An unknown answer leaves the question to it.
typedef struct {
    // The entries of an unordered game's state are sorted.
    Status (*of_state)(Search *search, Question question, Game *game, State state, Answer *answer);
    // For a misère outcome or value, where a move leaves a sum or another game.
    Status (*of_misere_sum)(Search *search, Question question, Sum sum, Answer *answer);
} Shortcuts;

// It serves a run of questions. A rule that calls the solver gets a search of its own.
struct Search {
    Solver *solver;
    Budget *budget;
    const Shortcuts *shortcuts;
    Stack stack;
    Answer answer;
    bool is_running;
    bool has_just_gone_on; // With a stack from before, so it must take a turn before it pauses.
    bool is_between_turns; // The top frame is whole, though the turn has failed.
    // A shortcut has failed on purpose, since it can now take the whole question.
    bool starts_again;
    struct Prospect *prospect; // Set while a theorem may still take the place of the search.
};

// Every search that begins must end.
void search_begin(Search *search, Solver *solver, const Shortcuts *shortcuts, bool bare);
void search_end(Search *search);

// The answer is unknown when it depends on the horizon. STATUS_LOOPY says that the state is beyond
// this method. A shortcut may call this too, and then gets a stack of its own.
Status search_state(Search *search, Question question, Game *game, State state, Answer *answer);

// Solves a sum as one state of the joint game.
Status search_joined(Search *search, Question question, Sum sum, Answer *answer);

#endif
