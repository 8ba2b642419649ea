// A game's misère quotient, as a theory of sums of its heaps.
//
// A quotient may cost far more than a search, or far less. So it gets as much work as the searches
// that it could save are estimated to take, up to a bound.
#ifndef NIM_THEORY_QUOTIENT_THEORY_H
#define NIM_THEORY_QUOTIENT_THEORY_H

#include "theory/quotient/growth.h"

#define QUOTIENT_USUAL_WORK 3e9

typedef struct {
    Theory theory;
    Quotient quotient;
    Grounds periodicity; // Of answers, once the periodicity theorem extends the quotient.
    Growth growth;
    double questions; // How many it has had to leave to the search.
    double dearest;   // The estimated work of the longest of those searches.
} QuotientTheory;

// The digits, which may be NULL, must outlast it.
void quotient_theory_init(QuotientTheory *own, const uint8_t *digits, size_t last_digit,
                          Grounds periodicity);

#endif
