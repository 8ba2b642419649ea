// A game's misère quotient, as a theory of sums of its heaps.
//
// A quotient may cost far more than a search, or far less. So it gets as much work as the searches
// that it could save are estimated to take, up to a bound.
#ifndef NIM_THEORY_QUOTIENT_THEORY_H
#define NIM_THEORY_QUOTIENT_THEORY_H

#include "theory/quotient/growth.h"

#define QUOTIENT_USUAL_WORK 3e9

enum {
    QUOTIENT_COVERS = 5
};

typedef struct {
    Quotient quotient;
    double questions; // How many it has had to leave to the search.
    double dearest;   // The estimated work of the longest of those searches.
} Cover;

// For the moves of one sum: the element of the other heaps, by the element of the heap that moves.
typedef struct {
    uint64_t sum_serial;
    const Quotient *quotient;
    size_t heap_count; // Of the quotient, whose elements change as it grows.
    ElementArray by_element;
} Contexts;

typedef struct {
    Theory theory;
    // The first is of the game alone. Cover k has the Nim heaps below 2^k as well, since their sums
    // give no others. A larger one may be infinite where a smaller is not, as with Kayles.
    Cover covers[QUOTIENT_COVERS];
    Contexts contexts;
    Grounds periodicity; // Of answers, once the periodicity theorem extends the quotient.
    Growth growth;
} QuotientTheory;

// Whether a quotient is being extended, by a call that runs the host's code.
bool quotient_theory_is_busy(const QuotientTheory *own);

// The digits, which may be NULL, must outlast it.
void quotient_theory_init(QuotientTheory *own, const uint8_t *digits, size_t last_digit,
                          Grounds periodicity);

#endif
