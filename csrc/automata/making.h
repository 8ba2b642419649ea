// An automaton that is being made from others. The functions that make one may return
// STATUS_PAUSED, and then go on when they are called again with the same arguments.
#ifndef NIM_AUTOMATA_MAKING_H
#define NIM_AUTOMATA_MAKING_H

#include "automata/minimise.h"

// A zeroed one is ready. It serves for one automaton.
typedef struct {
    Interner sources; // What each link is made from: a pair or a set of the others' links.
    KeyArray results; // The link that each source has become.
    KeyArray states;  // The source of each new state.
    AutomatonDraft draft;
    bool is_drafted;
    Refinement refinement;
} Making;

// Minimises the draft, once every state has been added to it.
Status making_finish(Budget *budget, Making *making, Automaton *result);

void making_free(Budget *budget, Making *making);

#endif
