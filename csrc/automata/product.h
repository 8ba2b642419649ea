// Intersection, union and the like, of two automata in one numeration.
#ifndef NIM_AUTOMATA_PRODUCT_H
#define NIM_AUTOMATA_PRODUCT_H

#include "automata/connective.h"
#include "automata/making.h"

// Neither need be minimal.
Status product(Budget *budget, Making *making, const Automaton *left, const Automaton *right,
               Connective connective, Automaton *result);

#endif
