// Moore's refinement, which merges the states that accept the same words.
#ifndef NIM_AUTOMATA_MINIMISE_H
#define NIM_AUTOMATA_MINIMISE_H

#include "automata/automaton.h"

// Classes are numbered as they first come, so that of the start is 0, and a round that splits none
// gives each its old number.
typedef struct {
    const Automaton *automaton;
    KeyArray *rounds;  // As for `minimise`.
    KeyArray classes;  // Of each state.
    KeyArray refined;  // The same after this round.
    KeyArray images;   // Of each node, with classes in the place of states.
    Interner profiles; // An old class, and the image of a root.
    size_t class_count;
    size_t next_link; // How far this round has come.
    size_t next_state;
    AutomatonDraft quotient;
} Refinement;

// Every state must be reachable. `rounds`, unless NULL, gets a class for each state, once for each
// round: in round k, states have one class when they agree on all words of at most k columns.
Status minimise(Budget *budget, const Automaton *automaton, Automaton *minimal, KeyArray *rounds);

// The same from a zeroed Refinement. After STATUS_PAUSED, the next call goes on.
Status refinement_finish(Budget *budget, Refinement *refinement, const Automaton *automaton,
                         Automaton *minimal);

void refinement_free(Budget *budget, Refinement *refinement);

// The automaton of an atom, on the same tracks.
Status minimise_atom(Budget *budget, const Atom *atom, Automaton *minimal);

#endif
