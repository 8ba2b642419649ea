// "There is a number such that ...": drops a track, by the subset construction.
#ifndef NIM_AUTOMATA_PROJECT_H
#define NIM_AUTOMATA_PROJECT_H

#include "automata/making.h"

// That number may be longer than the others, so the result also accepts a word without its leading
// columns of zeros. If the automaton has no such track, that is all that changes.
Status project(Budget *budget, Making *making, const Automaton *automaton, int32_t track,
               Automaton *result);

#endif
